//! Lints all GDScript and checks its format.

use crate::{files, python, shell};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use walkdir::{DirEntry, WalkDir};

const VERSION: &str = "4.5.0";

/// Folders of these names hold scripts that are odd on purpose, such as one that Godot rejects.
const ODD_DIRS: [&str; 2] = ["odd", "fixtures"];

pub fn check() -> Result<()> {
    let (programs, scripts) = (python::install("gdtoolkit", VERSION)?, scripts()?);
    let tool = |name: &str| {
        let mut command = Command::new(programs.join(name));
        command.current_dir(files::checkout()).args(&scripts);
        command
    };
    shell::run(&mut tool("gdlint"))?;
    shell::run(tool("gdformat").arg("--check"))
}

fn scripts() -> Result<Vec<PathBuf>> {
    let root = files::checkout();
    let generated = [root.join("target"), root.join(crate::demo::DIR).join("addons")];
    let is_checked = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || ODD_DIRS.contains(&&*name) || generated.contains(&entry.path().into()))
    };
    let mut scripts = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_checked) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "gd") {
            scripts.push(path.strip_prefix(root)?.to_owned());
        }
    }
    Ok(scripts)
}
