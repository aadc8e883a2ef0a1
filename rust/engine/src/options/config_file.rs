//! Reads `mutiny.toml`. It comes with the project, which may be a stranger's.

use super::report_path::{self, STDOUT};
use super::settings::Settings;
use crate::{Error, Project, Result, paths, spelling};
use clap::Args;
use std::path::{Path, PathBuf};

pub const NAME: &str = "mutiny.toml";

pub fn read(project: &Project) -> Result<Settings> {
    let path = project.root().join(NAME);
    if !path.is_file() {
        return Ok(Settings::default());
    }
    let settings = parse(&fs_err::read(path)?).and_then(|settings| confined(settings, project.root()));
    settings.map_err(|problem| Error::Usage(format!("{NAME}: {}", problem.trim_end())))
}

pub fn parse(bytes: &[u8]) -> Result<Settings, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8; save it as UTF-8")?;
    let table: toml::Table = toml::from_str(text).map_err(|error| error.to_string())?;
    let flags = Settings::augment_args(clap::Command::default());
    let known: Vec<&str> = flags.get_arguments().filter_map(clap::Arg::get_long).collect();
    for (key, value) in table.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
        if value.is_table() {
            return Err(format!("unknown section `[{key}]`; put the keys at the top of the file, in no section"));
        }
        if let Some(nearest) = spelling::nearest(key, known.iter().copied()) {
            return Err(format!("unknown key `{key}`; did you mean `{nearest}`?"));
        }
    }
    toml::from_str::<Settings>(text).map_err(|error| error.to_string())?.checked()
}

/// Makes the paths absolute, and refuses those that would write where the user has not agreed to.
fn confined(mut settings: Settings, root: &Path) -> Result<Settings, String> {
    if let Some(dir) = &mut settings.sandbox_dir {
        *dir = inside(root, "sandbox-dir", dir)?;
    }
    for (format, file) in settings.report_paths().filter(|(_, file)| *file != Path::new(STDOUT)) {
        let key = format.key();
        *file = inside(root, key, file)?;
        if report_path::holds_other_data(file, format) {
            return Err(format!(
                "`{key}` would overwrite {}, which is not a report; name another file",
                file.display()
            ));
        }
    }
    Ok(settings.relative_to(root))
}

fn inside(root: &Path, key: &str, typed: &Path) -> Result<PathBuf, String> {
    let path = root.join(paths::untyped(&typed.to_string_lossy()));
    match paths::resolve(&path).ok().and_then(|real| paths::below(root, &real)) {
        Some(below) if !below.split('/').any(|name| name.eq_ignore_ascii_case(".git")) => Ok(path),
        _ => Err(format!(
            "`{key}` leads outside the project's own files ({}); name a path inside the project, or pass --{key}",
            typed.display()
        )),
    }
}
