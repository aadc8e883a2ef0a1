//! What to test first.

mod functions;
mod mutants;
#[cfg(test)]
mod tests;
mod weight;

pub use functions::{RankedFunction, rank_functions};

use crate::explain::Plan;
use crate::{Cause, Explainer};
use mutiny_engine::results::{Entry, Results, ScriptResults, Status};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use weight::Weight;

/// What each further group of one function loses, so that no function fills the top alone.
const REPEAT_COST: i32 = 5;
/// A mutant may join one of this many groups, which bounds the work in a huge function.
const MAX_CANDIDATES: usize = 200;

/// Survivors that one test is likely to kill, or mutants that one test would reach.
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
    /// Never empty, and all of one status. The explanation of the first is the one to follow.
    pub ids: Vec<String>,
}

/// All the undetected mutants, the likeliest to matter first.
pub fn rank(results: &Results) -> Vec<RankedGroup> {
    let has_undetected = |script: &ScriptResults| script.entries.iter().any(|it| it.verdict.status.is_undetected());
    let scripts = results.scripts.iter().filter(|(_, script)| has_undetected(script));
    let mut groups = Vec::from_iter(scripts.flat_map(|(path, script)| Explainer::new(script).rank(path, script)));
    groups.sort_by_key(|group| -group.weight);
    groups
}

struct Candidate<'a> {
    plan: Plan<'a>,
    weight: Weight,
    conditions: BTreeSet<String>,
    check: String,
}

impl Explainer {
    /// The groups of one script, function by function.
    pub fn rank(&self, path: &str, script: &ScriptResults) -> Vec<RankedGroup> {
        let functions = script.entries.chunk_by(|a, b| a.mutant.scope == b.mutant.scope);
        functions.flat_map(|entries| self.rank_function(path, entries)).collect()
    }

    /// The groups of one function, the weightiest first. `entries` are all of its own, and not empty.
    pub fn rank_function(&self, path: &str, entries: &[Entry]) -> Vec<RankedGroup> {
        let count = |has: fn(Status) -> bool| entries.iter().filter(|entry| has(entry.verdict.status)).count();
        let (detected, undetected) = (count(Status::is_detected), count(Status::is_undetected));
        let is_reached = detected + count(|status| status == Status::Survived) != 0;
        let member = self.outline.member(&entries[0].mutant.scope);
        let mut function = member.map(|member| functions::weigh(path, member).inherited()).unwrap_or_default();
        function.add_if(detected >= 2 * undetected, 6, "the rest of its function is well tested");

        let mut candidates =
            Vec::from_iter(entries.iter().filter_map(|entry| self.plan(entry)).map(|plan| Candidate {
                weight: mutants::weigh(&plan, &function),
                conditions: plan.guards.iter().chain(&plan.needs).cloned().collect(),
                check: plan.check_key(),
                plan,
            }));
        // The most demanding test leads, because it serves the others too.
        candidates.sort_by_key(|it| {
            let demands = if it.plan.cause == Cause::Unreached { (0, 0) } else { it.plan.demands() };
            (Reverse(demands), -it.weight.total())
        });
        let mut groups: Vec<Vec<Candidate>> = Vec::new();
        for candidate in candidates {
            let mut open = groups.iter_mut().rev().take(MAX_CANDIDATES);
            match open.find(|group| group[0].serves(&candidate, is_reached)) {
                Some(group) => group.push(candidate),
                None => groups.push(vec![candidate]),
            }
        }
        let mut groups = Vec::from_iter(groups.iter().map(|group| ranked(path, group)));
        groups.sort_by_key(|group| -group.weight);
        (0..).zip(&mut groups).for_each(|(place, group)| group.weight -= REPEAT_COST * place.min(6));
        groups
    }
}

impl Candidate<'_> {
    /// Whether the test for this one is likely to do for the other. `is_reached` is said of their function.
    fn serves(&self, other: &Self, is_reached: bool) -> bool {
        let (own, its) = (&self.plan, &other.plan);
        if own.case.entry.verdict.is_marked_accepted() != its.case.entry.verdict.is_marked_accepted() {
            return false;
        }
        if own.cause == Cause::Unreached || its.cause == Cause::Unreached {
            return own.cause == its.cause && (own.guards == its.guards || !is_reached);
        }
        let statement = |plan: &Plan| plan.case.site.as_ref().map(|site| site.offset);
        let has_its_answer = its.needs_only_an_answer() && own.statement_truth() == its.statement_truth();
        let asks_enough = self.conditions == other.conditions
            || statement(own) == statement(its) && (self.conditions.is_superset(&other.conditions) || has_its_answer);
        asks_enough && self.check == other.check && own.doubt() == its.doubt()
    }
}

fn ranked(path: &str, group: &[Candidate]) -> RankedGroup {
    let lead = &group[0].plan.case.entry.mutant;
    let mut weight = group[0].weight.clone();
    weight.add(2 * group[1..].len().min(4) as i32, "");
    RankedGroup {
        path: path.into(),
        function: lead.scope.to_string(),
        line: lead.location.start.line,
        weight: weight.total(),
        reasons: weight.reasons(),
        ids: group.iter().map(|member| member.plan.case.entry.mutant.id.to_string()).collect(),
    }
}
