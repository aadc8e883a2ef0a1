//! Shows Mutiny at work on `demo_project`.

use crate::addon::{self, Profile};
use crate::{files, godot, shell};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

pub const DIR: &str = "demo_project";

pub fn run(options: &[String]) -> Result<()> {
    let godot = godot::find()?;
    shell::run(addon::launcher(&with_addon()?, &godot).arg("run").args(options))
}

pub fn open_editor() -> Result<()> {
    let godot = godot::find()?;
    shell::run(Command::new(godot).arg("--editor").arg("--path").arg(with_addon()?))
}

fn with_addon() -> Result<PathBuf> {
    let project = files::checkout().join(DIR);
    addon::build(Profile::Dev)?;
    addon::install(&project)?;
    Ok(project)
}
