//! Why a mutant went unnoticed, and the test that would notice it.

mod advice;
mod calls;
mod case;
mod conditions;
mod godot;
mod logic;
mod observed;
mod phrases;
mod plan;
mod reference;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use case::Opening;
pub(crate) use phrases::is_jump;
pub(crate) use plan::Plan;
pub use reference::reference;

use case::Case;
use mutiny_engine::results::{Entry, ScriptResults};
use mutiny_mutate::outline::Outline;
use serde::Serialize;
use std::collections::HashSet;
use std::sync::Arc;

/// Each text is plain sentences on one line, with code between backticks.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explanation {
    pub cause: Cause,
    /// What the tests miss.
    pub gap: String,
    /// What could ship.
    pub risk: String,
    /// The test to add.
    pub start: String,
    /// Its entry in the manual.
    pub more: String,
}

/// Why no test noticed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// No test runs the code.
    Unreached,
    /// No test gave it a value that matters.
    Untried,
    /// The value changed, and no test checked it.
    Unchecked,
    /// One of the last two: the run watched no values here.
    Unknown,
}

impl Explanation {
    /// Each text with its label, in reading order.
    pub fn parts(&self) -> [(&'static str, &str); 4] {
        [("gap", &self.gap), ("risk", &self.risk), ("start", &self.start), ("more", &self.more)]
    }
}

/// `None` unless the mutant is undetected. It reads the script: for many mutants, keep an [`Explainer`].
pub fn explain(script: &ScriptResults, entry: &Entry) -> Option<Explanation> {
    Explainer::new(script).explain(entry)
}

/// A script that has been read once, to explain and rank its mutants.
pub struct Explainer {
    source: Arc<str>,
    pub(crate) outline: Outline,
}

impl Explainer {
    pub fn new(script: &ScriptResults) -> Self {
        Self { source: script.source.clone(), outline: Outline::read(script.source.clone()) }
    }

    /// `None` unless the mutant is undetected.
    pub fn explain(&self, entry: &Entry) -> Option<Explanation> {
        Some(self.plan(entry)?.explanation())
    }

    /// Tabs, unless the script has spaces: Godot rejects a mixture.
    pub(crate) fn indent(&self) -> &str {
        let lines = self
            .source
            .lines()
            .filter_map(|line| line.find(|it| !matches!(it, ' ' | '\t')).map(|at| line.split_at(at)));
        let mut indents = lines.filter(|(_, code)| !code.starts_with('#')).map(|(indent, _)| indent);
        indents.find(|indent| !indent.is_empty()).filter(|indent| !indent.contains('\t')).unwrap_or("\t")
    }

    pub(crate) fn plan<'a>(&'a self, entry: &'a Entry) -> Option<Plan<'a>> {
        entry.verdict.status.is_undetected().then(|| Plan::new(Case::new(&self.outline, &self.source, entry)))
    }
}

/// The first of each, in order.
fn distinct(mut texts: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.retain(|text| seen.insert(text.clone()));
    texts
}
