//! Drives the real editor, with the plugin in `tests/editor`.

use crate::{files, godot};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

const BOTH_PLUGINS: &str = r#"
[editor_plugins]

enabled=PackedStringArray("res://addons/mutiny/plugin.cfg", "res://addons/driver/plugin.cfg")
"#;

/// Turns Mutiny and the driver on in `project`, which must be a copy.
pub fn install(project: &Path) -> Result<()> {
    files::copy_tree(&files::checkout().join("tests/editor"), &project.join("addons/driver"))?;
    let settings = project.join("project.godot");
    Ok(fs_err::write(&settings, fs_err::read_to_string(&settings)? + BOTH_PLUGINS)?)
}

/// An editor with no window, which plays `scenario` (`FILE:FUNCTION`) and quits.
pub fn editor(godot: &Path, project: &Path, home: &Path, scenario: &str) -> Command {
    let mut command = godot::headless(godot, project, home);
    command.args(["--editor", "--", scenario]);
    command
}
