//! Compiles the addon and the demo as a project with the strictest typing rules would.

use crate::{addon, demo, files, godot, shell};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::Path;

const STRICT_SETTINGS: &str = r#"
[debug]

gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={"res://addons": 1}
gdscript/warnings/untyped_declaration=2
gdscript/warnings/unsafe_property_access=2
gdscript/warnings/unsafe_method_access=2
gdscript/warnings/unsafe_cast=2
gdscript/warnings/unsafe_call_argument=2

[editor_plugins]

enabled=PackedStringArray()
"#;

pub fn check(godot: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (project, home) = (scratch.path().join("project"), scratch.path().join("home"));
    files::copy_tree_without(&files::checkout().join(demo::DIR), &project, &[".godot", "addons", "test"])?;
    addon::install(&project)?;
    let mut settings = fs_err::OpenOptions::new().append(true).open(project.join("project.godot"))?;
    settings.write_all(STRICT_SETTINGS.as_bytes())?;
    godot::import(godot, &project, &home)?;

    let compiler = files::checkout().join("tools/compile_scripts.gd");
    let mut compile = godot::headless(godot, &project, &home);
    // After a script error in the compiler itself, Godot would idle for ever, or else exit 0.
    compile.args(["--quit-after", "1", "-s"]).arg(compiler).args(["--", "res://addons/mutiny", "res://src"]);
    let said = shell::read(&mut compile)?;
    ensure!(said.contains("0 scripts rejected"), "the scripts were not compiled:\n{said}");
    Ok(())
}
