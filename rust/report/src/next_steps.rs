//! The explanation and the rank of each undetected mutant, for reports that hold them all.

use crate::{Explainer, Explanation, rank};
use mutiny_engine::results::{Entry, Results};
use serde::Serialize;
use std::collections::HashMap;

#[derive(Serialize)]
pub struct NextStep {
    explanation: Explanation,
    rank: Rank,
}

impl NextStep {
    pub fn place(&self) -> usize {
        self.rank.place
    }

    pub fn explanation_in_lines(&self) -> String {
        let Explanation { gap, risk, start, .. } = &self.explanation;
        format!("Gap: {gap}\nRisk: {risk}\nStart: {start}")
    }
}

#[derive(Serialize)]
struct Rank {
    /// From 1. The mutants of a group share it.
    place: usize,
    reasons: Vec<String>,
}

/// By id.
pub fn next_steps(results: &Results) -> HashMap<&str, NextStep> {
    let groups = rank(results);
    let places =
        (1..).zip(&groups).flat_map(|(place, group)| group.ids.iter().map(move |id| (id.as_str(), (place, group))));
    let places: HashMap<_, _> = places.collect();
    let mut steps = HashMap::new();
    for script in results.scripts.values() {
        let mut explainer = None;
        steps.extend(script.entries.iter().filter_map(|entry @ Entry { mutant, .. }| {
            let &(place, group) = places.get(mutant.id.as_str())?;
            let explanation = explainer.get_or_insert_with(|| Explainer::new(script)).explain(entry)?;
            Some((mutant.id.as_str(), NextStep { explanation, rank: Rank { place, reasons: group.reasons.clone() } }))
        }));
    }
    steps
}
