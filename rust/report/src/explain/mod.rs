//! Why a mutant went unnoticed, and the test that would notice it.

use crate::words::{change_in_words, printable};
use mutiny_engine::results::{Entry, ScriptResults, Status};
use mutiny_mutate::outline::{Effect, Outline};
use serde::Serialize;
use std::sync::Arc;

/// Each text is plain sentences on one line, with code between backticks.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explanation {
    /// What the tests miss.
    pub gap: String,
    /// What could ship.
    pub risk: String,
    /// The test to add.
    pub start: String,
    /// Its entry in the manual.
    pub more: String,
}

/// `None` unless the mutant is undetected. It reads the script: for many mutants, keep an [`Explainer`].
pub fn explain(script: &ScriptResults, entry: &Entry) -> Option<Explanation> {
    Explainer::new(script).explain(entry)
}

/// A script that has been read once, to explain and rank its mutants.
pub struct Explainer {
    pub(crate) source: Arc<str>,
    pub(crate) outline: Outline,
}

impl Explainer {
    pub fn new(script: &ScriptResults) -> Self {
        Self { source: script.source.clone(), outline: Outline::read(script.source.clone()) }
    }

    /// `None` unless the mutant is undetected.
    pub fn explain(&self, Entry { mutant, verdict }: &Entry) -> Option<Explanation> {
        let (scope, change) = (printable(&mutant.scope), change_in_words(mutant, &self.source));
        let line = mutant.location.start.line;
        let gap = match verdict.status {
            Status::Survived => format!("The tests that run `{scope}` still pass when {change}."),
            Status::NoCoverage => format!("No test runs line {line} of `{scope}`."),
            _ => return None,
        };
        let check = match self.outline.site(&mutant.span).and_then(|site| self.outline.effect(&site)) {
            Some(Effect::Returns) => "what it returns".into(),
            Some(Effect::Sets(code) | Effect::Emits(code)) => format!("`{}`", printable(code)),
            _ => "what it does".into(),
        };
        Some(Explanation {
            gap,
            risk: format!("A fault on line {line} of `{scope}` would ship unnoticed."),
            start: format!("Run `{scope}` so that it matters whether {change}, and check {check}."),
            more: format!("docs/survivors.md#{}", printable(&mutant.operator)),
        })
    }
}
