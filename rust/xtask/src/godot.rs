//! Finds Godot, or gets it.

use crate::{files, shell};
use anyhow::{Context, Result, bail};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// `$GODOT`, then `godot` on the PATH, then Debian's build.
pub fn find() -> Result<PathBuf> {
    if let Some(named) = env::var_os("GODOT").filter(|name| !name.is_empty()) {
        return which::which(&named).with_context(|| format!("$GODOT is {}, which is no program", named.display()));
    }
    if let Ok(found) = which::which("godot") {
        return Ok(found);
    }
    if !Path::new("/etc/debian_version").exists() {
        bail!(
            "found no Godot. Download 4.3 or later from https://godotengine.org/download, \
             then set GODOT to its program or put it on the PATH as `godot`"
        );
    }
    let mut unpack = Command::new(files::checkout().join("tools/debian-godot"));
    let path = shell::read(unpack.stderr(Stdio::inherit()))
        .context("cannot unpack Debian's Godot; set GODOT to one from https://godotengine.org/download")?;
    Ok(path.trim().into())
}

/// Keeps what `command` saves (`user://`, editor settings, caches) in `home`.
pub fn move_home<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    let folders = [("XDG_DATA_HOME", "data"), ("XDG_CONFIG_HOME", "config"), ("XDG_CACHE_HOME", "cache")];
    command.envs(folders.map(|(variable, folder)| (variable, home.join(folder))));
    command.env("APPDATA", home.join("data"));
    if cfg!(target_os = "macos") {
        command.env("HOME", home);
    }
    command
}

/// Godot with no window, on `project`.
pub fn headless(godot: &Path, project: &Path, home: &Path) -> Command {
    let mut command = Command::new(godot);
    move_home(&mut command, home).arg("--headless").arg("--path").arg(project);
    command
}

pub fn import(godot: &Path, project: &Path, home: &Path) -> Result<()> {
    shell::read(headless(godot, project, home).arg("--import")).map(drop)
}
