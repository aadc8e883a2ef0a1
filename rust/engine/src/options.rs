use crate::{Project, Result};
use mutiny_mutate::Operators;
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunnerKind {
    Gut,
    GdUnit4,
    Plain,
    Command,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Isolation {
    Fork,
    Process,
}

/// Options as a flag or `mutiny.toml` gives them: each may be absent.
#[derive(Debug, Clone, Default)]
pub struct Settings {}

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
    pub isolation: Option<Isolation>,
    /// Absolute.
    pub sandbox_dir: Option<PathBuf>,
    pub fresh: bool,
    pub allow_failing_tests: bool,
    /// Absolute paths of the reports that the caller will write. They are no input of a verdict.
    pub report_files: Vec<PathBuf>,
}

impl Options {
    /// Reads the project's `mutiny.toml`; what `flags` sets wins.
    pub fn resolve(_project: &Project, _flags: Settings) -> Result<Self> {
        todo!()
    }
}
