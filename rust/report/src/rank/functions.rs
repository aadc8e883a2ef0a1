//! Which functions repay testing most, from their code alone.

use super::weight::Weight;
use crate::counted;
use mutiny_engine::results::{Results, Status};
use mutiny_mutate::outline::{Member, MemberKind, Outline};
use serde::Serialize;

/// Of one kind of thing in a function, more than this adds nothing.
const MAX_COUNTED: usize = 6;
const LONG_FUNCTION: usize = 30;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RankedFunction {
    pub path: String,
    pub function: String,
    pub line: u32,
    /// Higher matters more. It orders, and measures nothing.
    pub weight: i32,
    /// Short phrases, the weightiest first.
    pub reasons: Vec<String>,
    /// Less those that are ignored.
    pub mutants: usize,
}

/// The functions that have mutants, the best to begin with first. What `list` returns is enough.
pub fn rank_functions(results: &Results) -> Vec<RankedFunction> {
    let mut functions = Vec::new();
    for (path, script) in &results.scripts {
        let outline = Outline::read(script.source.clone());
        for entries in script.entries.chunk_by(|a, b| a.mutant.scope == b.mutant.scope) {
            let mutants = entries.iter().filter(|entry| entry.verdict.status != Status::Ignored).count();
            let member = outline.member(&entries[0].mutant.scope).filter(|member| member.kind == MemberKind::Function);
            let Some(member) = member.filter(|_| mutants > 0) else { continue };
            let mut weight = weigh(path, member);
            // A quick first test is worth more than a big one.
            weight.add(-(member.makeup.statements as i32 / 8), "");
            weight.add_if(member.makeup.statements > LONG_FUNCTION, -4, "it is long");
            weight.add_if(member.is_static, 4, "static");
            functions.push(RankedFunction {
                path: path.clone(),
                function: member.name.clone(),
                line: member.line,
                weight: weight.total(),
                reasons: weight.reasons(),
                mutants,
            });
        }
    }
    functions.sort_by_key(|function| -function.weight);
    functions
}

pub fn weigh(path: &str, member: &Member) -> Weight {
    let (makeup, name) = (&member.makeup, member.short_name());
    let points = |count: usize, each: i32| count.min(MAX_COUNTED) as i32 * each;
    let mut weight = Weight::default();
    weight.add_if(makeup.returns_value && makeup.side_effects + makeup.glue + makeup.presentation == 0, 20, "pure");
    for (count, noun) in [(makeup.branches, "decision"), (makeup.calculations, "calculation")] {
        weight.add_if(count > 0, points(count, 3), &counted(count, noun));
    }
    weight.add_if(makeup.glue > 0, points(makeup.glue, -4) - 6, "it is glue for nodes, input or files");
    weight.add_if(makeup.presentation > 0, points(makeup.presentation, -5) - 30, "it draws or animates");
    weight.add_if(name.starts_with('_'), -4, "");
    weight.add_if(is_for_developers(path, name), -50, "it serves only developers");
    weight
}

fn is_for_developers(path: &str, function: &str) -> bool {
    const HOOKS: [&str; 4] = ["_to_string", "_get_configuration_warnings", "_get_property_list", "_validate_property"];
    const WORDS: [&str; 8] = ["debug", "debugger", "gizmo", "log", "logger", "dump", "example", "examples"];
    let mut words = [path, function].into_iter().flat_map(|text| text.split(['/', '_', '.']));
    HOOKS.contains(&function) || words.any(|word| WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
