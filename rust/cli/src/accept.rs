//! The `accept` command.

use crate::exit::Exit;
use crate::output;
use mutiny_engine::{Accepted, Outdated, Project, Result};
use mutiny_report::{counted, printable};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true).args(["ids", "all", "prune"]))]
pub struct Accept {
    /// The survivors' ids, as `run` and `results` print them
    #[arg(value_name = "ID")]
    ids: Vec<String>,

    /// Every saved mutant that is undetected and not yet accepted
    #[arg(long)]
    all: bool,

    /// Why they may stay
    #[arg(long, value_name = "TEXT", required_unless_present = "prune", conflicts_with = "prune")]
    reason: Option<String>,

    /// Remove the entries that no longer apply
    #[arg(long)]
    prune: bool,
}

impl Accept {
    pub fn execute(&self, project: &Project) -> Result<Exit> {
        let Some(reason) = &self.reason else { return prune(project) };
        let added =
            if self.all { Accepted::add_all(project, reason) } else { Accepted::add(project, &self.ids, reason) };
        output::result(&match added? {
            0 => "No survivor is left to accept.\n".into(),
            count => format!("Accepted {}. Commit {}.\n", counted(count, "survivor"), Accepted::FILE),
        })?;
        Ok(Exit::Done)
    }
}

fn prune(project: &Project) -> Result<Exit> {
    let removed = Accepted::prune(project)?;
    if removed.is_empty() {
        output::note("Every entry still applies.");
    }
    for entry in &removed {
        output::result(&format!("Removed {}\n", printable(&described(entry))))?;
    }
    Ok(Exit::Done)
}

pub fn note_outdated(outdated: &[Outdated]) {
    const SHOWN: usize = 5;
    if !outdated.is_empty() {
        let count = counted(outdated.len(), "accepted survivor");
        output::note(&format!("No longer applies: {count}, which `mutiny accept --prune` removes."));
        outdated.iter().take(SHOWN).for_each(|entry| output::note(&format!("  {}", described(entry))));
    }
}

fn described(Outdated { path, id, why }: &Outdated) -> String {
    format!("{id} of {path}: {why}")
}
