//! What must hold for a change to run, and for its value to reach the end of its statement.

use super::case::{Case, Side};
use super::phrases::{code, exceeds, is};
use mutiny_mutate::outline::{Call, Guard, Layer, Operation, Part, Statement};

/// More would bury the advice. The innermost are kept.
const MAX_GUARDS: usize = 3;

/// What the blocks around it ask for, outermost first.
pub fn to_run(case: &Case) -> Vec<String> {
    let Some(site) = &case.site else { return Vec::new() };
    let guards = case.outline.guards(site);
    let phrases = guards.iter().filter_map(|guard| match guard {
        Guard::Condition { code: "true", .. } | Guard::NotEmpty { .. } => None,
        Guard::Condition { code, holds } => Some(is(code, *holds)),
        Guard::Matches { subject, pattern } => Some(matches(subject, pattern)),
    });
    let mut phrases = Vec::from_iter(phrases);
    phrases.split_off(phrases.len().saturating_sub(MAX_GUARDS))
}

/// What the innermost loop around it asks for.
pub fn to_loop(case: &Case) -> Option<String> {
    case.outline.guards(case.site.as_ref()?).iter().rev().find_map(|guard| match guard {
        Guard::NotEmpty { items } if items.starts_with("range(") => Some(format!("the loop over {} runs", code(items))),
        Guard::NotEmpty { items } => Some(format!("{} is not empty", code(items))),
        _ => None,
    })
}

pub fn matches(subject: &str, pattern: &str) -> String {
    match pattern {
        "_" => format!("{} matches no other arm", code(subject)),
        _ => format!("{} matches {}", code(subject), code(pattern)),
    }
}

/// What keeps the rest of the statement from hiding it.
/// The first `reach` expressions around it are already seen to.
pub fn to_show(case: &Case, reach: usize) -> Vec<String> {
    let unmasking = |layer: &Layer| match layer {
        Layer::Operation(Operation { left, operator, right, .. }) => match operator.as_str() {
            "==" | "!=" => (right != "null").then(|| code(format!("{left} == {right}"))),
            "<" | "<=" | ">" | ">=" => Some(format!("{} is close to {}", code(left), code(right))),
            _ => Some(is(Side::of(layer)?.other, connective(operator)?)),
        },
        Layer::Choice { condition, part: Part::Left, .. } => Some(is(condition, true)),
        Layer::Choice { condition, part: Part::Right, .. } => Some(is(condition, false)),
        Layer::Call { call, argument: Some(place) } => {
            to_be_left_out(case, call, *place).or_else(|| to_be_chosen(call, *place))
        }
        _ => None,
    };
    case.around().iter().skip(reach).filter_map(unmasking).collect()
}

/// Whether it is `and`. `None` unless it is that or `or`.
pub fn connective(operator: &str) -> Option<bool> {
    match operator {
        "and" | "&&" => Some(true),
        "or" | "||" => Some(false),
        _ => None,
    }
}

/// A signature reads as a call, whose arguments hold the defaults.
fn to_be_left_out(case: &Case, call: &Call, place: usize) -> Option<String> {
    let function =
        case.member().filter(|it| *case.statement() == Statement::Signature && it.short_name() == call.method)?;
    Some(format!("{} is left out", code(&function.parameters.get(place)?.name)))
}

/// What makes a call that chooses among its arguments give this one.
fn to_be_chosen(Call { receiver, method, arguments }: &Call, place: usize) -> Option<String> {
    match (untyped(method), arguments.as_slice(), place) {
        ("max", [first, second], 0) | ("min", [first, second], 1) => Some(exceeds(first, second)),
        ("max", [first, second], 1) | ("min", [first, second], 0) => Some(exceeds(second, first)),
        ("clamp", [value, low, high], 0) => {
            Some(format!("{} is between {} and {}", code(value), code(low), code(high)))
        }
        ("clamp", [value, low, _], 1) => Some(exceeds(low, value)),
        ("clamp", [value, _, high], 2) => Some(exceeds(value, high)),
        _ if receiver.is_empty() => None,
        ("get" | "get_meta", [key, ..], 0) => Some(format!("{} has {}", code(receiver), code(key))),
        ("get" | "get_meta", [key, _], 1) => Some(format!("{} lacks {}", code(receiver), code(key))),
        _ => None,
    }
}

/// `max` for `maxi` and `maxf`, and so on.
pub fn untyped(function: &str) -> &str {
    function
        .strip_suffix(['i', 'f'])
        .filter(|stem| matches!(*stem, "min" | "max" | "clamp" | "abs"))
        .unwrap_or(function)
}
