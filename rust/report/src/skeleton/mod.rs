//! The outline of the test that would notice a mutant.

mod draft;
mod framework;
#[cfg(test)]
mod tests;

use crate::{Explainer, change_in_words, printable};
use framework::Framework;
use mutiny_engine::RunnerKind;
use mutiny_engine::results::{Entry, ScriptResults};
use serde::Serialize;

const COMMENT_WIDTH: usize = 90;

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
        let (plan, framework, mutant) = (self.plan(entry)?, Framework::of(runner), &entry.mutant);
        let line = mutant.location.start.line;
        // The id keeps it apart from every other test in the file.
        let name = identifier(&format!("test {} {}", mutant.scope, mutant.id));
        let change = format!("{}:{line}: {}.", printable(path), change_in_words(mutant, plan.case.source));
        let start = plan.start();
        let comments = [&change, &start].into_iter().flat_map(|text| textwrap::wrap(text, COMMENT_WIDTH));
        let mut lines = Vec::from_iter(comments.map(|comment| format!("# {comment}")));
        // Commented out: a guess must neither break the test's file nor run the game with made-up values.
        lines.extend(draft::lines(path, &plan, &framework).iter().map(|code| format!("#{}", printable(code))));
        lines.push(framework.failure.replace("{}", "\"Fill in this test, then remove this line.\""));
        let indent = self.indent();
        let body = String::from_iter(lines.iter().map(|line| format!("{indent}{line}\n")));
        let function = format!("func {name}() -> void:\n{body}");
        Some(TestSkeleton { name, script: format!("extends {}\n\n\n{function}", framework.base), function })
    }
}

/// In snake case, and of ASCII alone.
fn identifier(text: &str) -> String {
    let mut spaced = String::new();
    for (previous, character) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        spaced.extend((previous.is_ascii_lowercase() && character.is_ascii_uppercase()).then_some(' '));
        spaced.push(if character.is_ascii_alphanumeric() { character.to_ascii_lowercase() } else { ' ' });
    }
    Vec::from_iter(spaced.split_whitespace()).join("_")
}
