//! Loads and reloads scripts and assets. Errors reach the engine as any script error does.

use godot::classes::{FileAccess, GDScript, Os, ResourceLoader, ThemeDb};
use godot::global::Error;
use godot::prelude::*;

/// Each fork copies the page tables of all that its parent holds.
const MEMORY_FOR_ASSETS: u64 = 64 << 20;
/// Tests seldom change these, unlike a scene's own resources.
const PLAIN_ASSETS: [&str; 3] = ["Texture", "AudioStream", "Font"];

pub fn reload(paths: &[String]) {
    for path in paths {
        let Some(mut script) = loaded_script(path) else {
            ResourceLoader::singleton().load(&resource_path(path));
            continue;
        };
        let text = FileAccess::get_file_as_string(&resource_path(path));
        let has_no_state =
            paths.len() == 1 && has_only_instance_state(&script.get_source_code().to_string(), &text.to_string());
        script.set_source_code(&text);
        // Keeping state has Godot analyse the script twice. It refuses to drop that of live instances.
        if !has_no_state || script.reload() == Error::ERR_ALREADY_IN_USE {
            script.reload_ex().keep_state(true).done();
        }
    }
}

/// No statics or inner classes to keep, and no exported default to update.
fn has_only_instance_state(old: &str, new: &str) -> bool {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let starts_member = |line: &&str| line.starts_with(|first: char| first.is_alphabetic() || first == '@');
    let edited_member = old.lines().take(same + 1).filter(starts_member).last().unwrap_or_default();
    let declares_state = |line: &str| {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        words.clone().any(|word| word == "class") || words.any(|word| word == "static") && words.next() == Some("var")
    };
    (old == new || ["func ", "static func "].iter().any(|start| edited_member.starts_with(start)))
        && !old.lines().any(declares_state)
        && !old.contains("_static_init")
}

/// Godot keeps a script once it is compiled, and an asset while something holds it.
pub fn preload(scripts: &[String], assets: &[String]) {
    let mut loader = ResourceLoader::singleton();
    for path in scripts {
        loader.load(&resource_path(path));
    }
    let limit = Os::singleton().get_static_memory_usage() + MEMORY_FOR_ASSETS;
    for path in assets.iter().take_while(|_| Os::singleton().get_static_memory_usage() < limit) {
        let import = FileAccess::get_file_as_string(&resource_path(&format!("{path}.import"))).to_string();
        let kind = import.lines().find_map(|line| line.strip_prefix("type=")).unwrap_or_default();
        if PLAIN_ASSETS.iter().any(|plain| kind.contains(plain)) {
            std::mem::forget(loader.load(&resource_path(path)));
        }
    }
    // The first Control unpacks the default font.
    if let Some(font) = ThemeDb::singleton().get_fallback_font() {
        font.get_string_size("Mutiny");
    }
}

pub fn loaded_script(path: &str) -> Option<Gd<GDScript>> {
    let path = resource_path(path);
    let mut loader = ResourceLoader::singleton();
    loader.has_cached(&path).then(|| loader.load(&path)?.try_cast().ok())?
}

pub fn resource_path(path: &str) -> GString {
    GString::from(&format!("res://{path}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn state_is_dropped_only_where_there_is_none_to_keep() {
        let script = "@export var a = [\n\t1]\nstatic func f():\n# A class of its own\n\treturn 2\n";
        let edited = |script: &str, old| has_only_instance_state(script, &script.replace(old, "7"));
        assert!(edited(script, "2") && has_only_instance_state(script, script));
        assert!(!edited(script, "1"));
        for member in ["static var b", "@abstract class B: pass", "static func _static_init(): pass"] {
            assert!(!edited(&format!("{script}{member}"), "2"), "{member}");
        }
    }
}
