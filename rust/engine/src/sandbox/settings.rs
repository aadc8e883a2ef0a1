//! The edits that the sandbox makes to its copy of the project settings. A later line wins, so
//! each is added at the end.

use crate::Project;

const LOGGING: &str = "file_logging/enable_file_logging";

pub fn files_of(project: &Project) -> Vec<String> {
    let custom = project.setting("application/config/project_settings_override");
    let custom = custom.and_then(|path| path.strip_prefix("res://"));
    ["project.godot", "override.cfg"].into_iter().chain(custom).map(str::to_owned).collect()
}

/// Forks share one log file, which would grow for as long as the run lasts.
pub fn without_file_logging(settings: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(settings);
    let keys = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    let features = keys.filter_map(|key| key.trim_start_matches("debug/").strip_prefix(LOGGING));
    let lines: String =
        ["", ".pc"].into_iter().chain(features).map(|feature| format!("{LOGGING}{feature}=false\n")).collect();
    [settings, b"\n[debug]\n\n", lines.as_bytes()].concat()
}

pub fn without_editor_plugins(settings: &[u8]) -> Vec<u8> {
    [settings, b"\n[editor_plugins]\n\nenabled=PackedStringArray()\n"].concat()
}
