//! Verdicts, and the journal that keeps them between runs.

mod absorb;
mod follow;
mod format;
mod journal;
#[cfg(test)]
mod tests;

pub use follow::Placement;
pub(crate) use follow::fingerprints;
pub(crate) use journal::Journal;

use crate::{Error, Project, Result};
use mutiny_mutate::{Mutant, Scope};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    Killed,
    Timeout,
    Survived,
    NoCoverage,
    CompileError,
    RuntimeError,
    Ignored,
    #[default]
    Pending,
}

impl Status {
    pub const ALL: [Self; 8] = [
        Self::Killed,
        Self::Timeout,
        Self::Survived,
        Self::NoCoverage,
        Self::CompileError,
        Self::RuntimeError,
        Self::Ignored,
        Self::Pending,
    ];

    pub fn is_detected(self) -> bool {
        matches!(self, Self::Killed | Self::Timeout)
    }

    pub fn is_undetected(self) -> bool {
        matches!(self, Self::Survived | Self::NoCoverage)
    }
}

/// A place in [`Suite::tests`].
pub type TestId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub status: Status,
    pub reason: Option<String>,
    /// Shared by neighbours, since it can name thousands.
    pub covered_by: Arc<[TestId]>,
    pub killed_by: Option<TestId>,
    /// The mutated code takes effect while scripts load.
    pub is_static: bool,
    /// The random seed of the run that detected it.
    pub seed: Option<u32>,
    /// A fingerprint of all that the verdict depended on. It is reused only while this is the same.
    pub inputs: String,
    /// Only for a survivor, and only where values can be watched.
    pub observed: Option<Box<Observed>>,
}

/// What the unmutated tests made of the expression that a mutant changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    /// Whether the mutant would ever have given the expression another value.
    pub changes_value: bool,
    /// Those that are not literals, left to right.
    pub operands: Vec<Operand>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Operand {
    pub code: String,
    /// A few of its distinct values, as GDScript spells them.
    pub values: Vec<String>,
    pub has_more: bool,
}

impl Verdict {
    /// Pending, or Ignored when a comment or a filter says so.
    fn before_judging(mutant: &Mutant) -> Self {
        let status = if mutant.ignored.is_some() { Status::Ignored } else { Status::Pending };
        Self { status, reason: mutant.ignored.clone(), ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Test {
    /// Relative to the project. Empty for the one test of the `command` runner.
    pub file: String,
    /// `test_hit`, `TestInner.test_hit` or `test_hit:2`: unique in the file.
    pub name: String,
}

/// A test whose failures count for nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SetAside {
    pub test: TestId,
    pub is_flaky: bool,
    /// What the framework said, perhaps nothing.
    pub message: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Suite {
    /// Only ever appended to, so that saved verdicts keep their meaning.
    pub tests: Vec<Test>,
    /// As of the latest baseline.
    pub set_aside: Vec<SetAside>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub mutant: Arc<Mutant>,
    pub verdict: Verdict,
}

impl Entry {
    pub(crate) fn unjudged(mutant: Arc<Mutant>) -> Self {
        Self { verdict: Verdict::before_judging(&mutant), mutant }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScriptResults {
    /// The text that the mutants' spans refer to.
    pub source: Arc<str>,
    pub scopes: Vec<Scope>,
    /// In source order.
    pub entries: Vec<Entry>,
    /// Each line that starts a statement, ascending, with how many tests ran it. Empty when not measured.
    pub lines: Vec<(u32, u32)>,
}

impl ScriptResults {
    /// Whether the file holds the text that was judged.
    pub fn is_of(&self, file: &std::path::Path) -> bool {
        fs_err::read(file).is_ok_and(|now| now == self.source.as_bytes())
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Results {
    pub suite: Arc<Suite>,
    /// By path relative to the project, with forward slashes.
    pub scripts: BTreeMap<String, ScriptResults>,
}

impl Results {
    /// The project's saved results: empty when there are none. Works during a run.
    pub fn load(project: &Project) -> Result<Self> {
        let path = Self::path(project);
        match fs_err::read(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => format::read(&bytes?).map_err(|problem| Error::Setup(format!("{} {problem}", path.display()))),
        }
    }

    /// As the file of saved results holds them.
    pub(crate) fn to_saved(&self) -> String {
        format::whole_file(self)
    }

    /// The error continues a sentence that starts with the file's path.
    pub(crate) fn from_saved(bytes: &[u8]) -> Result<Self, String> {
        format::read(bytes)
    }

    /// The file that [`Results::load`] reads, for those who watch it.
    pub fn path(project: &Project) -> std::path::PathBuf {
        project.state_dir().join("results.jsonl")
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.scripts.iter().flat_map(|(path, script)| script.entries.iter().map(move |entry| (path.as_str(), entry)))
    }

    /// The mutant with this id, and its script's path.
    pub fn find(&self, id: &str) -> Result<(&str, &Entry)> {
        self.entries().find(|(_, entry)| entry.mutant.id == id).ok_or_else(|| {
            Error::Usage(format!("no saved mutant has the id `{id}`; `mutiny run` and `mutiny results` print the ids"))
        })
    }

    /// Drops the mutants of each function that has none in `chosen`.
    pub fn keep_scopes_of(&mut self, chosen: &Self) {
        let scopes = BTreeSet::from_iter(chosen.entries().map(|(path, entry)| (path, entry.mutant.scope.as_str())));
        for (path, script) in &mut self.scripts {
            script.entries.retain(|entry| scopes.contains(&(path.as_str(), entry.mutant.scope.as_str())));
        }
    }

    /// A note for each script that is no longer the text that was judged.
    pub fn outdated(&self, project: &Project) -> Vec<String> {
        let is_outdated = |(path, script): &(&String, &ScriptResults)| !script.is_of(&project.root().join(path));
        self.scripts
            .iter()
            .filter(is_outdated)
            .map(|(path, _)| format!("{path} has changed since it was judged."))
            .collect()
    }

    pub fn tally(&self) -> Tally {
        self.entries().map(|(_, entry)| entry.verdict.status).collect()
    }
}

/// How many mutants have each status.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally(BTreeMap<Status, usize>);

impl FromIterator<Status> for Tally {
    fn from_iter<I: IntoIterator<Item = Status>>(statuses: I) -> Self {
        let mut counts = BTreeMap::new();
        for status in statuses {
            *counts.entry(status).or_default() += 1;
        }
        Self(counts)
    }
}

impl Tally {
    pub fn count(&self, status: Status) -> usize {
        self.0.get(&status).copied().unwrap_or(0)
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    pub fn detected(&self) -> usize {
        self.count(Status::Killed) + self.count(Status::Timeout)
    }

    pub fn undetected(&self) -> usize {
        self.count(Status::Survived) + self.count(Status::NoCoverage)
    }

    /// In percent. `None` while a mutant is Pending, and when none counts.
    pub fn score(&self) -> Option<f64> {
        let counted = self.detected() + self.undetected();
        (counted > 0 && self.count(Status::Pending) == 0).then(|| 100.0 * self.detected() as f64 / counted as f64)
    }
}
