//! `rank`: what to test first.

use crate::commands::saved;
use crate::exit::Exit;
use crate::output;
use crate::progress::Progress;
use clap::Args;
use mutiny_engine::{Accepted, Request, Result};
use mutiny_report::terminal;

#[derive(Debug, Args)]
pub struct Rank {
    /// Only these scripts, folders or FILE:FUNCTION
    #[arg(value_name = "PATH")]
    pub paths: Vec<String>,

    /// Rank functions by their code, which needs no run
    #[arg(long)]
    functions: bool,

    /// How many to print in full [default: 5, or 20 functions]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

impl Rank {
    pub fn execute(&self, request: &Request) -> Result<Exit> {
        let list = || Progress::watch(|events| mutiny_engine::list(request, events));
        let (text, nothing) = if self.functions {
            (terminal::function_ranking(&list()?, self.top.unwrap_or(20)), "No function has a mutant.")
        } else {
            let mut results = saved(request)?;
            if results.scripts.is_empty() {
                output::note("`mutiny rank --functions` says where to begin.");
                return Ok(Exit::Done);
            }
            if !self.paths.is_empty() {
                results.keep_scopes_of(&list()?);
            }
            let open = Accepted::load(&request.project)?.left_out_of(&results);
            (
                terminal::ranking(&open, self.top.unwrap_or(5)),
                "No mutant is undetected, other than any that are accepted.",
            )
        };
        if text.is_empty() {
            output::note(nothing);
        }
        output::result(&text)?;
        Ok(Exit::Done)
    }
}
