//! The grammar of the command line.

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use mutiny_engine::{Selection, Settings};
use std::ffi::OsString;
use std::path::PathBuf;

/// Mutation testing for GDScript: changes your code a step at a time, and shows what no test notices.
#[derive(Debug, Parser)]
#[command(name = "mutiny", bin_name = "mutiny", version, no_binary_name = true)]
#[command(after_help = "mutiny.toml in the project can hold the same options; a flag wins.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// The Godot project [default: the one that holds the addon]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,

    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Judge mutants by running the tests
    Run(Paths),
    /// List mutants, and run nothing
    List(Paths),
    /// Report the saved results
    Results,
    /// Print the saved score
    Score,
    /// Explain one saved mutant
    Show {
        /// The mutant's id, as `run` and `results` print it
        id: String,
    },
    /// Judge saved mutants again
    Rerun {
        /// The mutants' ids [default: all that are undetected]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Say what a run would use, and what is missing
    Doctor,
    /// Remove the sandbox and the saved results
    Clean,
}

#[derive(Debug, Args)]
pub struct Paths {
    /// Scripts, folders or FILE:FUNCTION, relative to the project [default: all but tests and addons]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
}

impl Arguments {
    /// Options may come before or after the command. The error may also be the help or the version.
    pub fn read(words: &[OsString]) -> Result<Self, clap::Error> {
        let mut grammar = Self::command().mut_args(|option| option.global(true));
        let arguments = Self::from_arg_matches(&grammar.try_get_matches_from_mut(words)?)?;
        match arguments.unkept_promise() {
            Some(message) => Err(grammar.error(ErrorKind::ArgumentConflict, message)),
            None => Ok(arguments),
        }
    }

    /// A script can pass the same options to every command, but must not wait in vain for a report or a gate.
    fn unkept_promise(&self) -> Option<&'static str> {
        let Settings { json, min_score, max_survivors, .. } = &self.settings;
        let reports = matches!(self.command, Command::Run(_) | Command::Rerun { .. } | Command::Results);
        if json.is_some() && !reports && !matches!(self.command, Command::List(_)) {
            return Some("--json goes with run, rerun, list and results");
        }
        if self.settings.since.is_some() && !matches!(self.command, Command::Run(_) | Command::List(_)) {
            return Some("--since goes with run and list");
        }
        let has_gate = min_score.is_some() || max_survivors.is_some();
        (has_gate && !reports && !matches!(self.command, Command::Score))
            .then_some("--min-score and --max-survivors go with run, rerun, results and score")
    }
}

impl Command {
    pub fn selection(&self) -> Selection {
        match self {
            Self::Run(Paths { paths }) | Self::List(Paths { paths }) => Selection::Paths(paths.clone()),
            Self::Rerun { ids } if ids.is_empty() => Selection::Undetected,
            Self::Rerun { ids } => Selection::Ids(ids.clone()),
            _ => Selection::Paths(Vec::new()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Arguments, clap::Error> {
        Arguments::read(&Vec::from_iter(line.split(' ').map(OsString::from)))
    }

    #[test]
    fn options_go_on_either_side_of_the_command() {
        let arguments = read("--jobs 2 run src --command make --json - lib").unwrap();
        assert_eq!((arguments.settings.jobs, arguments.settings.command), (Some(2), Some("make".into())));
        assert!(matches!(arguments.command.selection(), Selection::Paths(paths) if paths == ["src", "lib"]));
    }

    #[test]
    fn a_report_or_a_gate_is_never_silently_dropped() {
        for line in ["score --json -", "clean --json a.json", "list --min-score 1", "doctor --max-survivors 0"] {
            assert_eq!(read(line).unwrap_err().kind(), ErrorKind::ArgumentConflict, "{line}");
        }
        assert!(read("score --min-score 1 --jobs 2").is_ok());
    }
}
