use super::{Results, Suite, Verdict};
use crate::lock::Lock;
use crate::targets::Target;
use crate::{Project, Result};
use std::sync::Arc;

/// The saved results, open for writing.
pub struct Journal {}

impl Journal {
    pub fn open(_project: &Project, _lock: &Lock) -> Result<Self> {
        todo!()
    }

    pub fn saved(&self) -> &Results {
        todo!()
    }

    /// Brings the saved results in line with the targets and rewrites the file in one step.
    /// A chosen mutant keeps its verdict when `reusable` says so, and else becomes Pending (or
    /// Ignored, by its comment). Another saved mutant of the same script moves to its new place and
    /// keeps its verdict, unless its scope was edited: then it is Pending. Scripts that are gone
    /// from the project are dropped.
    pub fn plan(&mut self, _targets: &[Target], _reusable: impl Fn(&Verdict) -> bool) -> Result<()> {
        todo!()
    }

    /// Drops a script that turned out to be one that Godot rejects.
    pub fn forget(&mut self, _path: &str) -> Result<()> {
        todo!()
    }

    pub fn record_suite(&mut self, _suite: Arc<Suite>) -> Result<()> {
        todo!()
    }

    pub fn record(&mut self, _path: &str, _id: &str, _verdict: Verdict) -> Result<()> {
        todo!()
    }

    /// The saved results of the targets' chosen mutants alone.
    pub fn results_of(&self, _targets: &[Target]) -> Results {
        todo!()
    }
}
