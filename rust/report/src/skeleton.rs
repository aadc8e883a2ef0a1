//! The outline of the test that would notice a mutant.

use crate::Explainer;
use mutiny_engine::RunnerKind;
use mutiny_engine::results::{Entry, ScriptResults};
use serde::Serialize;

/// A test that compiles, and fails until it is filled in.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TestSkeleton {
    pub name: String,
    /// To paste into a test script.
    pub function: String,
    /// The same as a test script of its own.
    pub script: String,
}

/// `None` unless the mutant is undetected. [`mutiny_engine::runner_of`] finds the project's runner.
pub fn test_skeleton(path: &str, script: &ScriptResults, entry: &Entry, runner: RunnerKind) -> Option<TestSkeleton> {
    Explainer::new(script).test_skeleton(path, entry, runner)
}

impl Explainer {
    pub fn test_skeleton(&self, path: &str, entry: &Entry, runner: RunnerKind) -> Option<TestSkeleton> {
        let start = self.explain(entry)?.start;
        let (base, failure) = match runner {
            RunnerKind::Gut => ("GutTest", "fail_test("),
            RunnerKind::GdUnit4 => ("GdUnitTestSuite", "fail("),
            RunnerKind::Plain | RunnerKind::Command => ("RefCounted", "assert(false, "),
        };
        let name = format!("test_{}", entry.mutant.id.replace(|character: char| !character.is_alphanumeric(), "_"));
        let path = crate::printable(path);
        let function = format!("func {name}() -> void:\n\t# {path}: {start}\n\t{failure}\"Not written yet\")\n");
        Some(TestSkeleton { name, script: format!("extends {base}\n\n\n{function}"), function })
    }
}
