//! Measurements on real projects. Each part can be run alone.

mod breakdown;
mod cold;
mod editor;
mod peer;
mod subject;

use crate::addon::{self, Profile};
use crate::godot;
use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Part {
    /// The time for each mutant, with no sandbox and no saved results
    Cold(cold::Options),
    /// The editor's frame times with 20,000 results
    Editor,
}

/// Runs one part, or each part with its defaults.
pub fn run(chosen: Option<Part>) -> Result<()> {
    let godot = godot::find()?;
    addon::build(Profile::Release)?;
    let parts = chosen.map_or_else(|| vec![Part::Cold(cold::Options::default()), Part::Editor], |part| vec![part]);
    parts.iter().try_for_each(|part| match part {
        Part::Cold(options) => cold::run(options, &godot),
        Part::Editor => editor::run(&godot),
    })
}
