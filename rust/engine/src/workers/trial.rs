//! One run of some tests in one child: what is asked, and what came of it.

use super::watchdog::{Allowance, Caps, Limit};
use crate::protocol::{ScriptError, Summary, TestResult, Window, without_numbers};
use crate::results::TestId;
use crate::sandbox::Changes;
use indexmap::IndexSet;
use std::collections::HashSet;
use std::time::Duration;

/// Fixed, so that two runs give the same verdicts.
pub const SEED: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Start {
    /// A fork of the loaded project, which reloads the subject. Without forks, the same as `Cold`.
    Warm,
    /// A fork from before the autoloads, or a new process, which loads what it needs from disk.
    Cold,
    /// A new process on the real clock.
    RealClock,
    /// The user's command, or the framework's own command line.
    CommandLine,
}

/// What, in a test, ends the trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    Everything,
    /// It fails unmutated, so only a new script error does.
    NewErrors,
    Nothing,
}

#[derive(Debug, Clone, Copy)]
pub struct Planned {
    pub test: TestId,
    pub counts: Counts,
    pub is_paced: bool,
    pub allowance: Allowance,
    /// As [`crate::protocol::Step::gap`].
    pub gap: Option<u32>,
}

impl Planned {
    /// The trial goes on whatever the test does.
    pub fn uncounted(self) -> Self {
        Self { counts: Counts::Nothing, ..self }
    }
}

/// Chooses the tests to run, given those that the child has listed.
pub type Plan<'a> = &'a dyn Fn(&IndexSet<TestId>) -> Vec<Planned>;

pub fn no_tests(_listed: &IndexSet<TestId>) -> Vec<Planned> {
    Vec::new()
}

#[derive(Clone)]
pub struct Trial<'a> {
    /// What the trace calls it.
    pub purpose: &'static str,
    pub start: Start,
    /// Scripts whose text is replaced on disk.
    pub texts: Vec<(&'a str, &'a str)>,
    /// The script to compile first, or to reload.
    pub subject: Option<&'a str>,
    /// What is compiled after the subject.
    pub scripts: &'a [String],
    pub suites: &'a [String],
    pub plan: Plan<'a>,
    pub seed: u32,
    /// The errors of the unmutated project, without their numbers. With `None` no error counts.
    pub known_errors: Option<&'a HashSet<ScriptError>>,
    /// Follow the state that outlives a test, with the statics of these scripts.
    pub observe: Option<&'a [String]>,
    pub ask_loaded: &'a [String],
    /// As [`crate::protocol::Run::scout`].
    pub scout: Option<&'a [String]>,
    pub load_allowance: Allowance,
    pub caps: Caps,
}

impl<'a> Trial<'a> {
    /// A trial of the project as it is, made before its costs are known.
    pub fn unmutated(start: Start, suites: &'a [String], plan: Plan<'a>) -> Self {
        Self {
            purpose: "baseline",
            start,
            texts: Vec::new(),
            subject: None,
            scripts: &[],
            suites,
            plan,
            seed: SEED,
            known_errors: None,
            observe: None,
            ask_loaded: &[],
            scout: None,
            load_allowance: Allowance::FIRST_LOAD,
            caps: Caps::FIRST_RUN,
        }
    }

    /// The subject, then the other scripts.
    pub fn compiled(&self) -> Vec<String> {
        self.subject.map(str::to_owned).into_iter().chain(self.scripts.iter().cloned()).collect()
    }

    pub fn is_new(&self, error: &ScriptError) -> bool {
        self.known_errors.is_some_and(|known| !known.contains(&error.without_numbers()))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum End {
    #[default]
    Finished,
    /// The subject does not compile.
    Rejected(ScriptError),
    Failed(String),
    NewError(ScriptError),
    /// Godot crashed or quit, with the last of its output.
    Stopped(String),
    Exceeded(Limit),
}

impl std::fmt::Display for End {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Finished => write!(out, "the tests ran to their end"),
            Self::Rejected(error) => write!(out, "{}", error.message),
            Self::Failed(message) => write!(out, "{message}"),
            Self::NewError(error) => write!(out, "a script error in {}: {}", error.script, error.message),
            Self::Stopped(_) => write!(out, "Godot crashed or quit"),
            Self::Exceeded(limit) => write!(out, "{limit}"),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    pub cpu: Duration,
    pub wall: Duration,
    pub frames: u64,
}

impl Cost {
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), wall: self.wall.max(other.wall), frames: self.frames.max(other.frames) }
    }
}

#[derive(Debug, Clone)]
pub struct TestRecord {
    pub test: TestId,
    pub result: TestResult,
    pub cost: Cost,
}

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    pub end: End,
    /// How many of the planned tests had begun by the end.
    pub begun: usize,
    /// The test that was running at the end.
    pub culprit: Option<TestId>,
    pub records: Vec<TestRecord>,
    pub errors: IndexSet<ScriptError>,
    /// A window's number is a [`TestId`] here.
    pub hits: Vec<(Window, Vec<u32>)>,
    pub summary: Summary,
    pub load_cost: Cost,
    /// The most that was seen of each.
    pub used: Caps,
}

impl Outcome {
    /// Files outlive a test too. Names often hold a time or a process id.
    pub(super) fn add_files(&mut self, changes: &Changes) {
        for (path, digest) in changes.digests() {
            let sum = self.summary.state.entry(format!("file {}", without_numbers(path))).or_default();
            *sum = sum.wrapping_add(digest);
        }
    }
}
