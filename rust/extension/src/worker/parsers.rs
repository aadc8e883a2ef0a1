//! Godot parses a script again for each one that uses it, unless something holds on to its parser.

use godot::classes::{DirAccess, Engine, GDScript, ProjectSettings};
use godot::prelude::*;

const HOLDER: &str = "user://mutiny_parsers.gd";

/// Keeps the parsers of the scripts in these folders for good, and compiles none of them.
pub fn keep(folders: &[GString]) -> std::io::Result<()> {
    let in_folder = |folder: &GString| {
        let files =
            if DirAccess::dir_exists_absolute(folder) { DirAccess::get_files_at(folder) } else { Default::default() };
        Vec::from_iter(files.as_slice().iter().filter(|file| file.ends_with(".gd")).map(|file| folder.path_join(file)))
    };
    // A parser holds those of its classes' bases, so the one that names its own script is never freed.
    let held = std::iter::once(HOLDER.into()).chain(folders.iter().flat_map(in_folder));
    let classes = held.enumerate().map(|(number, path)| format!("class Held{number} extends \"{path}\": pass\n"));
    let file = ProjectSettings::singleton().globalize_path(HOLDER).to_string();
    std::fs::write(&file, String::from_iter(classes))?;

    // The missing class stops Godot before it compiles what it has parsed.
    let mut user = GDScript::new_gd();
    user.set_source_code(&format!("extends \"{HOLDER}\"\nclass Stop extends NoSuchClass: pass\n"));
    let mut engine = Engine::singleton();
    engine.set_print_error_messages(false);
    user.reload();
    engine.set_print_error_messages(true);
    std::fs::remove_file(file)
}
