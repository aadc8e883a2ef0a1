//! What a command is asked to do: flags, `mutiny.toml` and defaults, joined and checked.

mod config_file;
mod init;
mod report_format;
mod report_path;
mod settings;
#[cfg(test)]
mod tests;

pub use init::init;
pub use report_format::Format;
pub use report_path::Destination;
pub use settings::{Settings, one_or_many};

use crate::{Accepted, Error, Project, Result, Shard};
use clap::ValueEnum;
use mutiny_mutate::{Filters, Operators};
use serde::Deserialize;
use std::path::PathBuf;
use std::time::Duration;

/// Everything that a command needs to know.
#[derive(Debug, Clone)]
pub struct Request {
    pub host: Host,
    pub project: Project,
    pub selection: Selection,
    pub options: Options,
}

/// Where the Mutiny that is running lives. Both paths are absolute.
#[derive(Debug, Clone)]
pub struct Host {
    /// The `addons/mutiny` folder, which need not be in the project.
    pub addon_dir: PathBuf,
    /// The Godot program that loaded the library.
    pub godot: PathBuf,
    pub standby: crate::Standby,
}

/// Which mutants a command is about.
#[derive(Debug, Clone)]
pub enum Selection {
    /// Files, folders and `FILE:FUNCTION`s. With none: the project, less tests and `addons/`.
    Paths(Vec<String>),
    /// These saved mutants, judged again.
    Ids(Vec<String>),
    /// The saved mutants that are undetected, judged again.
    Undetected,
    /// The saved mutants that have this status, judged again.
    Status(crate::results::Status),
    /// These edits, whose verdicts are not saved.
    Proposed(Vec<crate::Proposal>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum RunnerKind {
    Gut,
    GdUnit4,
    Plain,
    Command,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lower")]
pub enum Isolation {
    Fork,
    Process,
}

/// Options after flags, `mutiny.toml` and defaults are joined. `None` and empty mean "work it out".
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub runner: Option<RunnerKind>,
    pub command: Option<String>,
    /// Existing folders, relative to the project, with forward slashes and no `res://`.
    pub tests: Vec<String>,
    pub godot: Option<PathBuf>,
    pub jobs: Option<usize>,
    pub timeout: Option<Duration>,
    pub exclude: Vec<String>,
    pub operators: Operators,
    /// A git ref. Of [`Selection::Paths`], only the lines that changed since its merge base count.
    pub since: Option<String>,
    pub filters: Filters,
    /// Of [`Selection::Paths`], only this share of the mutants counts.
    pub shard: Option<Shard>,
    pub isolation: Option<Isolation>,
    /// Absolute.
    pub sandbox_dir: Option<PathBuf>,
    pub fresh: bool,
    pub allow_failing_tests: bool,
    /// Absolute paths of what Mutiny writes for the user. They are no input of a verdict.
    pub report_files: Vec<PathBuf>,
    pub reports: Vec<(Format, Destination)>,
    /// In percent.
    pub min_score: Option<f64>,
    pub max_survivors: Option<usize>,
}

impl Options {
    /// Reads the project's `mutiny.toml`; what `flags` sets wins. Paths on disk in `flags` are
    /// absolute: see [`Settings::relative_to`].
    pub fn resolve(project: &Project, flags: Settings) -> Result<Self> {
        let mut settings = flags.checked().map_err(Error::Usage)?.or(config_file::read(project)?);
        let is_command_runner = settings.runner == Some(RunnerKind::Command);
        if is_command_runner && settings.command.is_none() {
            return Err(Error::Usage("the command runner needs a command; give one with --command".into()));
        }
        let reports = report_path::destinations(project, &mut settings)?;
        let named = reports.iter().filter_map(|(_, destination)| destination.file()).map(PathBuf::from);
        let usual = Format::ALL.map(|format| project.root().join(format.default_file()));
        Ok(Self {
            runner: settings.runner,
            command: settings.command.filter(|_| is_command_runner),
            tests: settings.tests.iter().map(|typed| test_folder(project, typed)).collect::<Result<_>>()?,
            godot: settings.godot,
            jobs: settings.jobs,
            timeout: settings.timeout.map(Duration::from_secs_f64),
            exclude: settings.exclude,
            operators: chosen(&settings.operators)?,
            since: settings.since,
            filters: if settings.no_filters { Filters::NONE } else { chosen(&settings.filters)? },
            shard: settings.shard,
            isolation: settings.isolation,
            sandbox_dir: settings.sandbox_dir,
            fresh: settings.fresh,
            allow_failing_tests: settings.allow_failing_tests,
            report_files: named.chain(usual).chain([Accepted::path(project)]).collect(),
            reports,
            min_score: settings.min_score,
            max_survivors: settings.max_survivors,
        })
    }

    /// Whether a report takes stdout, so that nothing else may.
    pub fn reports_to_stdout(&self) -> bool {
        self.reports.iter().any(|(_, destination)| *destination == Destination::Stdout)
    }
}

fn test_folder(project: &Project, typed: &str) -> Result<String> {
    let folder = project.locate(typed).map_err(|error| Error::Usage(format!("the test folder {error}")))?;
    if !project.root().join(&folder).is_dir() {
        return Err(Error::Usage(format!(
            "`tests` takes folders, and {typed} is a file; name the folder that holds it"
        )));
    }
    Ok(folder)
}

/// Operators or filters, by their names.
fn chosen<T: Default + std::str::FromStr<Err: std::fmt::Display>>(lists: &[String]) -> Result<T> {
    if lists.is_empty() {
        return Ok(T::default());
    }
    lists.join(",").parse().map_err(|unknown| Error::Usage(format!("{unknown}")))
}
