//! Where a report may go: never onto the user's work.

use super::{Format, Settings};
use crate::{Error, Project, Result, paths};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub const STDOUT: &str = "-";

const GODOT_EXTENSIONS: &str = "gd cs gdshader gdshaderinc glsl tscn scn escn tres res godot cfg import uid \
                                gdextension gdignore remap translation theme material pck toml";
const GODOT_FILES: [&str; 2] = [".gutconfig.json", "gdunitrunner.json"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    /// Absolute, with links resolved.
    File(PathBuf),
}

pub fn destinations(project: &Project, settings: &mut Settings) -> Result<Vec<(Format, Destination)>> {
    let mut reports: Vec<(Format, Destination)> = Vec::new();
    for (format, path) in settings.report_paths() {
        let destination = Destination::new(project, path, format)?;
        if let Some((other, _)) = reports.iter().find(|(_, taken)| *taken == destination) {
            let (other, key, path) = (other.key(), format.key(), path.display());
            return Err(Error::Usage(format!("`{other}` and `{key}` both go to {path}; give each a file of its own")));
        }
        reports.push((format, destination));
    }
    Ok(reports)
}

impl Destination {
    fn new(project: &Project, path: &Path, format: Format) -> Result<Self> {
        if path == Path::new(STDOUT) {
            return Ok(Self::Stdout);
        }
        let refuse = |what: &str| {
            Err(Error::Usage(format!(
                "cannot write a report to {}: it is {what}; name a file such as {}, or `-` for stdout",
                path.display(),
                format.default_file()
            )))
        };
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return refuse("a folder");
        }
        if path.iter().any(|name| name == "res:") {
            return refuse("a path as Godot spells it");
        }
        if path.exists() && !path.is_file() {
            return refuse("not an ordinary file");
        }
        let Ok(real) = paths::resolve(&std::path::absolute(path)?) else { return refuse("a broken link") };
        if is_godot_file(path) || is_godot_file(&real) {
            return refuse("a script or another Godot file");
        }
        if real.starts_with(project.state_dir()) {
            return refuse("in Mutiny's own folder");
        }
        if real.ancestors().skip(1).any(Path::is_file) {
            return refuse("below a file");
        }
        Ok(Self::File(real))
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path),
        }
    }
}

fn is_godot_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // Windows drops these from the end of a name.
    let name = name.trim_end_matches(['.', ' ']);
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    GODOT_FILES.contains(&name)
        || GODOT_EXTENSIONS.split(' ').any(|known| Some(known) == extension)
        // FILE:FUNCTION, which on Windows would name a stream of the script.
        || name.contains(".gd:")
        || path.with_added_extension("import").is_file()
}

/// Whether there is a file here that is neither empty nor an earlier report.
pub fn holds_other_data(path: &Path, format: Format) -> bool {
    let start = || -> io::Result<String> {
        let mut bytes = Vec::new();
        fs_err::File::open(path)?.take(64).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    path.is_file() && !start().is_ok_and(|start| start.is_empty() || start.contains(format.mark()))
}
