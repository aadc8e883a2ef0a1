//! Measurements on real projects. Each part can be run alone.

mod assets;
mod breakdown;
mod cold;
mod edit;
mod editor;
mod generated;
mod jobs;
mod list;
mod mcp;
mod memory;
mod peer;
mod repeat;
mod scale;
mod subject;
mod usage;

use crate::addon::{self, Profile};
use crate::{godot, real};
use anyhow::Result;
use clap::builder::PossibleValuesParser;
use std::path::Path;

#[derive(clap::Subcommand)]
pub enum Part {
    /// The time for each mutant, with no sandbox and no saved results
    Cold(cold::Options),
    /// Judging a function again after an edit, from the dock, the command line and the MCP server
    Edit(Projects),
    /// A run with nothing changed, against the cold one
    Repeat(Projects),
    /// Two jobs against one
    Jobs,
    /// 20,000 generated mutants against 2,000, and what the run holds as it goes
    Scale,
    /// The controller's memory with all of gen2recomp listed and 2,000 mutants judged
    Large,
    /// A worker's memory, against a plain run of the suite
    Memory(Projects),
    /// Listing gen2recomp's mutants
    List,
    /// Disk and time with 2 GB of assets added
    Assets,
    /// The editor's frame times with 20,000 results
    Editor,
}

#[derive(Default, clap::Args)]
pub struct Projects {
    /// Measure only these projects
    #[arg(value_parser = PossibleValuesParser::new(real::PROJECTS.iter().map(|project| project.name)))]
    names: Vec<String>,
}

impl Projects {
    fn chosen(&self) -> impl Iterator<Item = &'static real::Project> {
        real::PROJECTS
            .iter()
            .filter(|project| self.names.is_empty() || self.names.iter().any(|name| name == project.name))
    }
}

/// Runs one part, or each part with its defaults.
pub fn run(chosen: Option<Part>) -> Result<()> {
    let godot = godot::find()?;
    addon::build(Profile::Release)?;
    let all = Projects::default;
    let each = [
        Part::Cold(cold::Options::default()),
        Part::Edit(all()),
        Part::Repeat(all()),
        Part::Jobs,
        Part::Scale,
        Part::Large,
        Part::Memory(all()),
        Part::List,
        Part::Assets,
        Part::Editor,
    ];
    chosen.map_or_else(|| each.into(), |part| vec![part]).iter().try_for_each(|part| run_part(part, &godot))
}

fn run_part(part: &Part, godot: &Path) -> Result<()> {
    match part {
        Part::Cold(options) => cold::run(options, godot),
        Part::Edit(projects) => projects.chosen().try_for_each(|project| edit::run(project, godot)),
        Part::Repeat(projects) => projects.chosen().try_for_each(|project| repeat::run(project, godot)),
        Part::Jobs => jobs::run(godot),
        Part::Scale => scale::generated(godot),
        Part::Large => scale::large(godot),
        Part::Memory(projects) => projects.chosen().try_for_each(|project| memory::run(project, godot)),
        Part::List => list::run(godot),
        Part::Assets => assets::run(godot),
        Part::Editor => editor::run(godot),
    }
}
