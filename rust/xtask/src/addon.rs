//! Builds the addon, and puts it into projects.

use crate::{files, shell};
use anyhow::{Context, Result, ensure};
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where the addon is in the checkout, and in a project.
pub const DIR: &str = "addons/mutiny";

#[derive(Clone, Copy)]
pub enum Profile {
    Dev,
    Release,
}

/// Builds the library and puts it into the checkout's addon.
pub fn build(profile: Profile) -> Result<()> {
    let (name, folder) = match profile {
        Profile::Dev => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    // The whole workspace has the features that the tests use, so nothing is built twice.
    // `--lib` leaves this program alone: Windows cannot replace it while it runs.
    shell::run(&mut shell::cargo(&["build", "--workspace", "--lib", "--profile", name]))?;

    let library = library_in(files::checkout())?;
    let built = files::target_dir()?.join(folder).join(library.file_name().context("the library has no name")?);
    fs_err::create_dir_all(library.parent().context("the library has no folder")?)?;
    // Writing in place would crash a Godot that has the old library loaded.
    let staged = library.with_extension("new");
    fs_err::copy(built, &staged)?;
    Ok(fs_err::rename(staged, library)?)
}

/// The library of each platform, relative to `bin`, as the addon in `project` names them.
pub fn libraries(project: &Path) -> Result<Vec<String>> {
    let manifest = fs_err::read_to_string(project.join(DIR).join("bin/mutiny.gdextension"))?;
    let (_, section) = manifest.split_once("[libraries]").context("mutiny.gdextension names no library")?;
    Ok(section.split('"').skip(1).step_by(2).map(String::from).collect())
}

/// Where the addon in `project` keeps this platform's library.
pub fn library_in(project: &Path) -> Result<PathBuf> {
    let platform = format!("{OS}-{ARCH}/");
    let path = libraries(project)?.into_iter().find(|path| path.starts_with(&platform));
    let path = path.with_context(|| format!("mutiny.gdextension names no library for {OS} on {ARCH}"))?;
    Ok(project.join(DIR).join("bin").join(path))
}

pub fn require_project(project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project; name the folder that holds project.godot",
        project.display()
    );
    Ok(())
}

/// Copies the addon, as it was last built, into `project`. Files of an older copy that it lacks are kept.
pub fn install(project: &Path) -> Result<()> {
    let (source, installed) = (files::checkout().join(DIR), project.join(DIR));
    ensure!(library_in(files::checkout())?.is_file(), "the library is not built; run `cargo xtask build`");
    if installed.exists() {
        ensure!(
            fs_err::canonicalize(&installed)? != fs_err::canonicalize(&source)?,
            "{} is a link to this checkout's addon; remove the link first",
            installed.display()
        );
    }
    // An open editor may have the old library loaded: unlink it, and do not write over it.
    if let Some(old) = library_in(project).ok().filter(|old| old.exists()) {
        fs_err::remove_file(old)?;
    }
    files::copy_tree(&source, &installed)?;
    fs_err::copy(files::checkout().join("LICENSE"), installed.join("LICENSE"))?;
    Ok(())
}

/// The launcher of the addon in `project`, started from that project.
pub fn launcher(project: &Path, godot: &Path) -> Command {
    let name = if cfg!(windows) { "mutiny.cmd" } else { "mutiny" };
    let mut command = Command::new(project.join(DIR).join(name));
    command.current_dir(project).env("GODOT", godot);
    command
}
