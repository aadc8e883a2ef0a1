//! Each option, declared once for both the command line and `mutiny.toml`.

use super::report_path::STDOUT;
use super::{Format, Isolation, RunnerKind};
use crate::Shard;
use serde::{Deserialize, Deserializer};
use std::path::{Path, PathBuf};

const MAX_JOBS: usize = 1024;
const MAX_TIMEOUT_SECONDS: f64 = 1e6;

/// Options as a flag or `mutiny.toml` gives them: each may be absent.
#[derive(Debug, Clone, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    /// The test framework [default: the one that the project has]
    #[arg(long)]
    pub runner: Option<RunnerKind>,

    /// Test with this shell command, run in the sandbox; implies `--runner command`
    #[arg(long)]
    pub command: Option<String>,

    /// A folder of tests; may be repeated [default: found in the project]
    #[arg(long, value_name = "DIR")]
    #[serde(deserialize_with = "one_or_many")]
    pub tests: Vec<String>,

    /// Leave out the scripts and folders that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    #[serde(deserialize_with = "one_or_many")]
    pub exclude: Vec<String>,

    /// Operators and groups of them, with commas between [default: default]
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "one_or_many")]
    pub operators: Vec<String>,

    /// Only the lines that changed since this git branch, tag or commit
    #[arg(long, value_name = "REF")]
    pub since: Option<String>,

    /// The filters to apply, with commas between [default: all]
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub filters: Vec<String>,

    /// Also judge the mutants that the filters set aside
    #[arg(long)]
    pub no_filters: bool,
    /// Only part K of N, for `merge` to join with the others
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// The Godot that runs the tests [default: the one that runs Mutiny]
    #[arg(long, value_name = "PROGRAM")]
    pub godot: Option<PathBuf>,

    /// Mutants to judge at once [default: the cores, fewer if memory is short]
    #[arg(long, value_name = "N")]
    pub jobs: Option<usize>,

    /// The time that each mutant may take [default: derived from its tests]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<f64>,

    /// How each mutant gets a Godot of its own [default: fork, where it works]
    #[arg(long)]
    pub isolation: Option<Isolation>,

    /// Where to keep the copies of the project [default: in its data folder]
    #[arg(long, value_name = "DIR")]
    pub sandbox_dir: Option<PathBuf>,

    /// Reuse no saved verdict
    #[arg(long)]
    pub fresh: bool,

    /// Write a mutation-testing-elements report
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = Format::Json.default_file())]
    pub json: Option<PathBuf>,

    /// Write a page that works offline
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = Format::Html.default_file())]
    pub html: Option<PathBuf>,

    /// Write the score and the top survivors, for a job summary or a comment
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = Format::Markdown.default_file())]
    pub markdown: Option<PathBuf>,

    /// Write the survivors as SARIF, for code scanning
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = Format::Sarif.default_file())]
    pub sarif: Option<PathBuf>,

    /// Write the tests' line coverage
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = Format::Lcov.default_file())]
    pub lcov: Option<PathBuf>,

    /// Exit 1 when the score is lower
    #[arg(long, value_name = "PERCENT")]
    pub min_score: Option<f64>,

    /// Exit 1 when more mutants are undetected, not counting those that are accepted
    #[arg(long, value_name = "N")]
    pub max_survivors: Option<usize>,

    /// Do not exit 3 when tests fail unmutated
    #[arg(long)]
    pub allow_failing_tests: bool,
}

impl Settings {
    /// Makes the paths on disk absolute. A bare program name is left for the PATH, as in a shell.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for (_, file) in self.report_paths().filter(|(_, file)| *file != Path::new(STDOUT)) {
            *file = folder.join(&file);
        }
        let is_bare = |program: &Path| program.components().count() == 1 && !folder.join(program).is_file();
        Self {
            godot: self.godot.map(|program| if is_bare(&program) { program } else { folder.join(program) }),
            sandbox_dir: self.sandbox_dir.map(|dir| folder.join(dir)),
            ..self
        }
    }

    /// The reports that are asked for.
    pub fn report_paths(&mut self) -> impl Iterator<Item = (Format, &mut PathBuf)> {
        let paths = [&mut self.json, &mut self.html, &mut self.markdown, &mut self.sarif, &mut self.lcov];
        Format::ALL.into_iter().zip(paths).filter_map(|(format, path)| Some((format, path.as_mut()?)))
    }

    /// Checks the values, and lets a command imply its runner.
    pub(super) fn checked(mut self) -> Result<Self, String> {
        if self.command.is_some() && *self.runner.get_or_insert(RunnerKind::Command) != RunnerKind::Command {
            return Err("`command` goes only with the command runner; drop `runner` or `command`".into());
        }
        if self.command.as_ref().is_some_and(|command| command.trim().is_empty()) {
            return Err("`command` is empty; give the command that runs the tests".into());
        }
        if self.since.as_ref().is_some_and(|since| since.trim().is_empty()) {
            return Err("`since` is empty; name a branch, a tag or a commit".into());
        }
        if self.no_filters && !self.filters.is_empty() {
            return Err("`filters` and `no-filters` contradict each other; drop one".into());
        }
        if let Some(jobs) = self.jobs.filter(|jobs| !(1..=MAX_JOBS).contains(jobs)) {
            return Err(format!("`jobs` is {jobs}; give a number from 1 to {MAX_JOBS}"));
        }
        if let Some(seconds) = self.timeout.filter(|&seconds| !(seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS)) {
            return Err(format!("`timeout` is {seconds}; give seconds above 0 and up to {MAX_TIMEOUT_SECONDS}"));
        }
        if let Some(percent) = self.min_score.filter(|percent| !(0.0..=100.0).contains(percent)) {
            return Err(format!("`min-score` is {percent}; give a percentage from 0 to 100"));
        }
        Ok(self)
    }

    /// Takes from `fallback` what is absent here.
    pub fn or(self, fallback: Self) -> Self {
        let list = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            runner: self.runner.or(fallback.runner),
            command: self.command.or(fallback.command),
            tests: list(self.tests, fallback.tests),
            exclude: list(self.exclude, fallback.exclude),
            operators: list(self.operators, fallback.operators),
            since: self.since.or(fallback.since),
            no_filters: self.no_filters || self.filters.is_empty() && fallback.no_filters,
            filters: list(self.filters, fallback.filters),
            shard: self.shard.or(fallback.shard),
            godot: self.godot.or(fallback.godot),
            jobs: self.jobs.or(fallback.jobs),
            timeout: self.timeout.or(fallback.timeout),
            isolation: self.isolation.or(fallback.isolation),
            sandbox_dir: self.sandbox_dir.or(fallback.sandbox_dir),
            fresh: self.fresh || fallback.fresh,
            json: self.json.or(fallback.json),
            html: self.html.or(fallback.html),
            markdown: self.markdown.or(fallback.markdown),
            sarif: self.sarif.or(fallback.sarif),
            lcov: self.lcov.or(fallback.lcov),
            min_score: self.min_score.or(fallback.min_score),
            max_survivors: self.max_survivors.or(fallback.max_survivors),
            allow_failing_tests: self.allow_failing_tests || fallback.allow_failing_tests,
        }
    }
}

/// As one list with commas, so that an empty one is not taken for an absent one.
fn joined<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(vec![one_or_many(deserializer)?.join(",")])
}

pub fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum Strings {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Strings::deserialize(deserializer)? {
        Strings::One(one) => vec![one],
        Strings::Many(many) => many,
    })
}
