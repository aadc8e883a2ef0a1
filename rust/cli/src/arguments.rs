//! The grammar of the command line.

use crate::accept::Accept;
use crate::rank::Rank;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use mutiny_engine::{Format, Selection, Settings};
use std::ffi::OsString;
use std::path::PathBuf;

/// Mutation testing for GDScript: changes your code a step at a time, and shows what no test notices.
#[derive(Debug, Parser)]
#[command(name = "mutiny", bin_name = "mutiny", version, no_binary_name = true)]
#[command(after_help = "A report's FILE may be `-` for stdout, or left out for a name such as mutiny-report.html.
mutiny.toml in the project can hold the same options; a flag wins.")]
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
    /// Say what to test first
    Rank(Rank),
    /// Explain one saved mutant
    Show {
        /// The mutant's id, as `run` and `results` print it
        id: String,
        /// Print only a test script to start from
        #[arg(long)]
        test: bool,
    },
    /// Judge saved mutants again
    Rerun {
        /// The mutants' ids [default: all that are undetected]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Record known survivors, which --max-survivors then does not count
    Accept(Accept),
    /// Join the JSON reports of a run's shards
    Merge {
        /// The report of each shard
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Write a mutiny.toml from what the project has
    Init,
    /// Say what a run would use, and what is missing
    Doctor,
    /// Remove the sandbox and the saved results
    Clean,
    /// Ask a model for plausible bugs, and save them as mutants for later runs
    Suggest(crate::suggest::Arguments),
    /// Serve a coding agent by the Model Context Protocol, on stdin and stdout
    Mcp,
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
        let mut arguments = Self::from_arg_matches(&grammar.try_get_matches_from_mut(words)?)?;
        match arguments.unkept_promise() {
            Some(message) => Err(grammar.error(ErrorKind::ArgumentConflict, message)),
            None => Ok(arguments),
        }
    }

    /// A script can pass the same options to every command, but must not wait in vain for a report or a gate.
    fn unkept_promise(&mut self) -> Option<String> {
        let (is_run, is_list) = (matches!(self.command, Command::Run(_)), matches!(self.command, Command::List(_)));
        let reports =
            is_run || matches!(self.command, Command::Rerun { .. } | Command::Results | Command::Merge { .. });
        let mut formats = self.settings.report_paths().map(|(format, _)| format);
        if let Some(format) = formats.find(|&format| !(reports || is_list && format == Format::Json)) {
            let also = if format == Format::Json { "list, " } else { "" };
            return Some(format!("--{} goes with run, rerun, {also}results and merge", format.key()));
        }
        drop(formats);
        let Settings { since, shard, min_score, max_survivors, .. } = &self.settings;
        if (since.is_some() || shard.is_some()) && !is_run && !is_list {
            return Some("--since and --shard go with run and list".into());
        }
        let has_gate = min_score.is_some() || max_survivors.is_some();
        (has_gate && !reports && !matches!(self.command, Command::Score))
            .then(|| "--min-score and --max-survivors go with run, rerun, results, merge and score".into())
    }
}

impl Command {
    pub fn selection(&self) -> Selection {
        match self {
            Self::Run(Paths { paths }) | Self::List(Paths { paths }) => Selection::Paths(paths.clone()),
            Self::Rank(rank) => Selection::Paths(rank.paths.clone()),
            Self::Suggest(suggest) => Selection::Paths(suggest.paths.clone()),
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
    fn a_bare_report_flag_picks_a_name() {
        let Settings { json, html, .. } = read("run src --json --jobs 2 --html").unwrap().settings;
        assert_eq!((json, html), (Some("mutiny-report.json".into()), Some("mutiny-report.html".into())));
    }

    #[test]
    fn a_report_or_a_gate_is_never_silently_dropped() {
        let gates = ["list --min-score 1", "doctor --max-survivors 0", "results --shard 1/2"];
        for line in ["score --json -", "clean --json a.json", "list --html"].into_iter().chain(gates) {
            assert_eq!(read(line).unwrap_err().kind(), ErrorKind::ArgumentConflict, "{line}");
        }
        assert!(read("score --min-score 1 --jobs 2").is_ok());
    }
}
