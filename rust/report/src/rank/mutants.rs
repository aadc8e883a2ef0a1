//! How much one undetected mutant is likely to matter.

use super::weight::Weight;
use crate::Cause;
use crate::explain::{Plan, is_jump};
use mutiny_mutate::outline::{Effect, Layer, Statement};

/// `function` is the weight of the code that holds it.
pub fn weigh(plan: &Plan, function: &Weight) -> Weight {
    let case = &plan.case;
    let mut weight = function.clone();
    weight.add(plan.operator_points(), "");
    match plan.cause {
        Cause::Unreached => weight.add(0, "no test reaches it"),
        Cause::Unchecked => weight.add(26, "the value changed and every test passed"),
        Cause::Untried | Cause::Unknown => weight.add(20, "it looks tested"),
    }
    match &case.effect {
        _ if case.is_declaration() => {}
        Some(Effect::Returns) => weight.add(10, "it decides what is returned"),
        Some(Effect::Sets(_)) => weight.add(10, "it changes state"),
        Some(Effect::Emits { .. }) => weight.add(10, "it decides a signal"),
        Some(Effect::Calls(_)) => weight.add(4, ""),
        Some(Effect::Reports(_)) => weight.add(-30, "it only affects a message"),
        None => weight.add(-10, "nothing visible depends on it"),
    }
    let is_number = case.entry.mutant.operator == "numeric";
    if plan.is_about_a_limit() && has_tolerance(case.line()) {
        weight.add(-20, "the limit is only a tolerance");
    } else if plan.is_about_a_limit() {
        weight.add(if is_number { 10 } else { 4 }, "it is at a boundary");
    } else if case.member().is_some_and(|member| member.is_exported) && case.is_declaration() {
        weight.add(-20, "it is a default for the inspector");
    } else if is_number && (case.is_declaration() || case.original.contains('.')) {
        weight.add(-8, "it is a value to tune");
    }
    let is_fallback = |layer: &Layer| matches!(layer, Layer::Call { call, argument: Some(1) } if call.method == "get");
    weight.add_if(case.around().first().is_some_and(is_fallback), -12, "it is a fallback value");
    weight.add_if(is_defensive(plan), -16, "it is a safety check, which other code may repeat");
    weight.add_if(plan.doubt().is_some(), -50, "it may change nothing");
    weight.add_if(case.entry.verdict.is_marked_accepted(), -200, "it is accepted");
    weight
}

fn has_tolerance(code: &str) -> bool {
    let code = code.to_lowercase();
    ["0.000", "epsilon", "tolerance", "1e-"].iter().any(|sign| code.contains(sign))
}

/// An early way out for what is missing or empty.
fn is_defensive(plan: &Plan) -> bool {
    let asks_for_nothing =
        |code: &str| ["null", "is_empty()", "is_instance_valid", "== 0", "<= 0"].iter().any(|it| code.contains(it));
    match plan.case.statement() {
        Statement::If { condition } => {
            asks_for_nothing(condition) && plan.case.block().last().is_some_and(|last| is_jump(last))
        }
        statement => statement.is_jump() && plan.guards.last().is_some_and(|guard| asks_for_nothing(guard)),
    }
}
