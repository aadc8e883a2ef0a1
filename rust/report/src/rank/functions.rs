//! Which functions repay testing most, from their code alone.

use super::Weight;
use crate::counted;
use mutiny_engine::results::Results;
use mutiny_mutate::outline::{Member, MemberKind, Outline};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RankedFunction {
    pub path: String,
    pub function: String,
    pub line: u32,
    /// Higher matters more. It orders, and measures nothing.
    pub weight: i32,
    /// Short phrases, the weightiest first.
    pub reasons: Vec<String>,
    pub mutants: usize,
}

/// The functions that have mutants, the best to begin with first. What `list` returns is enough.
pub fn rank_functions(results: &Results) -> Vec<RankedFunction> {
    let mut functions = Vec::new();
    for (path, script) in &results.scripts {
        let outline = Outline::read(script.source.clone());
        for entries in script.entries.chunk_by(|a, b| a.mutant.scope == b.mutant.scope) {
            let member = outline.member(&entries[0].mutant.scope).filter(|member| member.kind == MemberKind::Function);
            let Some(member) = member else { continue };
            let weight = weigh(member);
            functions.push(RankedFunction {
                path: path.clone(),
                function: member.name.clone(),
                line: member.line,
                weight: weight.total(),
                reasons: weight.reasons(),
                mutants: entries.len(),
            });
        }
    }
    functions.sort_by_key(|function| -function.weight);
    functions
}

pub(super) fn weigh(Member { makeup, .. }: &Member) -> Weight {
    let mut weight = Weight::default();
    if makeup.returns_value && makeup.side_effects + makeup.glue + makeup.presentation == 0 {
        weight.add(20, "pure");
    }
    let counts = [
        (makeup.branches, 3, "decision"),
        (makeup.calculations, 3, "calculation"),
        (makeup.glue, -3, "engine call"),
        (makeup.presentation, -6, "drawing call"),
    ];
    for (count, points, noun) in counts.into_iter().filter(|(count, ..)| *count > 0) {
        weight.add(points * count.min(5) as i32, counted(count, noun));
    }
    weight
}
