//! The command `suggest`.

use crate::exit::Exit;
use crate::output;
use crate::progress::Progress;
use mutiny_engine::{Cancel, Request, Result};
use mutiny_report::printable;
use mutiny_suggest::ModelSettings;

#[derive(Debug, clap::Args)]
#[group(id = "suggest")]
pub struct Arguments {
    /// Scripts, folders or FILE:FUNCTION, relative to the project
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<String>,

    /// Print what would be sent, and send nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    model: ModelSettings,
}

pub fn execute(Arguments { dry_run, model, .. }: &Arguments, request: &Request, cancel: &Cancel) -> Result<Exit> {
    let text = if *dry_run {
        Progress::watch(|events| mutiny_suggest::preview(request, model, events))?
    } else {
        let tally = Progress::watch(|events| mutiny_suggest::suggest(request, model, cancel, events))?;
        format!("In all: {tally}\n{}", tally.saved().unwrap_or_default())
    };
    output::result(&text.lines().map(|line| printable(line) + "\n").collect::<String>())?;
    Ok(Exit::Done)
}
