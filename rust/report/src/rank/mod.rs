//! What to test first.

mod functions;

pub use functions::{RankedFunction, rank_functions};

use crate::Explainer;
use mutiny_engine::results::{Entry, Results, ScriptResults, Status};
use serde::Serialize;

/// Undetected mutants that one test is likely to kill.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RankedGroup {
    pub path: String,
    pub function: String,
    /// That of the first id.
    pub line: u32,
    /// Higher matters more. It orders, and measures nothing.
    pub weight: i32,
    /// Short phrases, the weightiest first.
    pub reasons: Vec<String>,
    /// Never empty. The explanation of the first is the one to follow.
    pub ids: Vec<String>,
}

/// All the undetected mutants, the likeliest to matter first.
pub fn rank(results: &Results) -> Vec<RankedGroup> {
    let scripts = results.scripts.iter().filter(|(_, script)| script.entries.iter().any(is_undetected));
    let mut groups = Vec::from_iter(scripts.flat_map(|(path, script)| Explainer::new(script).rank(path, script)));
    groups.sort_by_key(|group| -group.weight);
    groups
}

fn is_undetected(entry: &Entry) -> bool {
    entry.verdict.status.is_undetected()
}

impl Explainer {
    /// The groups of one script, in source order.
    pub fn rank(&self, path: &str, script: &ScriptResults) -> Vec<RankedGroup> {
        let undetected = Vec::from_iter(script.entries.iter().filter(|entry| is_undetected(entry)));
        let lines = undetected.chunk_by(|a, b| a.mutant.location.start.line == b.mutant.location.start.line);
        let group = |entries: &[&Entry]| {
            let Entry { mutant, verdict } = entries[0];
            let mut weight = self.outline.member(&mutant.scope).map(functions::weigh).unwrap_or_default();
            if verdict.status == Status::Survived {
                weight.add(20, "tests run it, so it looks tested");
            }
            RankedGroup {
                path: path.into(),
                function: mutant.scope.clone(),
                line: mutant.location.start.line,
                weight: weight.total(),
                reasons: weight.reasons(),
                ids: entries.iter().map(|entry| entry.mutant.id.clone()).collect(),
            }
        };
        lines.map(group).collect()
    }
}

/// Points, each with its reason.
#[derive(Default)]
struct Weight(Vec<(i32, String)>);

impl Weight {
    fn add(&mut self, points: i32, reason: impl Into<String>) {
        self.0.push((points, reason.into()));
    }

    fn total(&self) -> i32 {
        self.0.iter().map(|(points, _)| points).sum()
    }

    fn reasons(mut self) -> Vec<String> {
        self.0.sort_by_key(|(points, _)| -points.abs());
        self.0.into_iter().map(|(_, reason)| reason).collect()
    }
}
