//! Advice on numbers, other values, and deleted statements.

use super::advice::Advice;
use super::case::{Case, Opening};
use super::conditions::matches;
use super::phrases::{callee, code, equals, is_fixed, number};
use mutiny_mutate::outline::{Effect, Layer, Operation, Part, Statement};

/// Nothing, when the operand cannot vary.
fn is_not(operand: &str, values: &str) -> Option<String> {
    (!is_fixed(operand)).then(|| format!("{} is not {values}", code(operand)))
}

pub fn arithmetic(case: &Case) -> Option<Advice> {
    let Operation { left, operator, right, .. } = case.operation()?;
    let advice =
        Advice::telling_apart(case, format!("A formula with {} for {}", code(case.replacement), code(operator)));
    Some(match operator.as_str() {
        "+" | "-" => advice.hint(is_not(right, "0")),
        _ => advice.hint(is_not(left, "0").filter(|_| left != right)).hint(is_not(right, "0 or 1")),
    })
}

pub fn modulo(case: &Case) -> Option<Advice> {
    let Operation { left, right, .. } = case.operation()?;
    let need = format!("{} is a multiple of {} other than 0", code(left), code(right));
    Some(Advice::telling_apart(case, format!("A value that does not wrap round at {}", code(right))).need(need))
}

pub fn compound_assign(case: &Case) -> Option<Advice> {
    let Statement::Assignment { target, operator, value } = case.statement() else { return None };
    let gap = format!("No test fails when {} uses {} instead.", code(case.line()), code(case.replacement));
    let advice = Advice::new(gap, "An update in the wrong direction");
    Some(match operator.as_str() {
        "+=" | "-=" => advice.hint(is_not(value, "0")),
        _ => advice.hint(is_not(target, "0")).hint(is_not(value, "0 or 1")),
    })
}

pub fn bitwise(case: &Case) -> Option<Advice> {
    let (left, operator, right) = match (case.operation(), case.statement()) {
        (Some(Operation { left, operator, right, .. }), _) => (left, operator, right),
        (_, Statement::Assignment { target, operator, value }) => (target, operator, value),
        _ => return None,
    };
    let advice = Advice::telling_apart(case, "The wrong operation on bits");
    Some(match operator.trim_end_matches('=') {
        "~" => advice,
        "<<" | ">>" => advice.hint(is_not(left, "0")).hint(is_not(right, "0")),
        "^" => advice.need(format!("{} and {} have a bit in common", code(left), code(right))),
        _ => advice.need(format!("{} and {} have no bit in common, and neither is 0", code(left), code(right))),
    })
}

pub fn power(case: &Case) -> Option<Advice> {
    let Operation { left, right, .. } = case.operation()?;
    let advice = Advice::telling_apart(case, format!("A product in place of a power of {}", code(left)));
    Some(advice.hint(is_not(left, "0 or 2")).hint(is_not(right, "1")))
}

pub fn unary_minus(case: &Case) -> Option<Advice> {
    let Operation { right, .. } = case.operation()?;
    let gap = format!("No test fails when {} loses its sign.", code(format!("-{right}")));
    Some(Advice::new(gap, "A flipped sign").hint(is_not(right, "0")))
}

pub fn numeric(case: &Case) -> Option<Advice> {
    limit(case).or_else(|| Some(replaced(case, "A number that is slightly off")))
}

/// The number is one side of a comparison.
fn limit(case: &Case) -> Option<Advice> {
    let Some(Layer::Operation(Operation { left, operator, right, part })) = case.around().first() else { return None };
    let (old, new) = (case.original, case.replacement.trim_matches(['(', ')']));
    let (low, high) = if number(old)? < number(new)? { (old, new) } else { (new, old) };
    let (other, mirrored) = if *part == Part::Left { (right, true) } else { (left, false) };
    let (value, truth) = match (operator.as_str(), mirrored) {
        ("==" | "!=", _) => (old, operator == "=="),
        (">", false) | ("<", true) => (high, high != old),
        ("<=", false) | (">=", true) => (high, high == old),
        (">=", false) | ("<=", true) => (low, low == old),
        ("<", false) | (">", true) => (low, low != old),
        _ => return None,
    };
    let gap =
        format!("No test fails when the {} that {} is compared with becomes {}.", code(old), code(other), code(new));
    let is_count =
        ["size()", "length()", "count()"].iter().any(|end| other.ends_with(end)) || other.starts_with("len(");
    let mut seen = case.entry.verdict.observed.iter().flat_map(|it| &it.operands).flat_map(|it| &it.values);
    // A float that is worked out is hard to hit exactly.
    let is_range = !matches!(operator.as_str(), "==" | "!=") && (old.contains('.') || seen.any(|it| it.contains('.')));
    let need = if is_range {
        format!("{} is between {} and {}", code(other), code(low), code(high))
    } else {
        equals(other, value)
    };
    Some(Advice {
        reach: 1,
        lacking: Some(if is_range { format!("between {low} and {high}") } else { value.into() }),
        doubt: (is_count && value.starts_with('-')).then(|| format!("{} is never negative", code(other))),
        ..Advice::new(gap, "A limit that is off by one").need(need).truth(truth)
    })
}

pub fn constant(case: &Case) -> Option<Advice> {
    Some(replaced(case, "A flag with the wrong value"))
}

pub fn enum_member(case: &Case) -> Option<Advice> {
    let advice = replaced(case, format!("A mix-up of {} and {}", code(case.original), code(case.replacement)));
    Some(compared(case, advice))
}

pub fn emptied(case: &Case) -> Option<Advice> {
    Some(compared(case, replaced(case, format!("The loss of {}", code(case.original)))))
}

/// Adds what it takes where the value is one side of `==`, `!=` or `in`.
fn compared(case: &Case, advice: Advice) -> Advice {
    let Some(Layer::Operation(Operation { left, operator, right, part })) = case.around().first() else {
        return advice;
    };
    let (other, own) = if *part == Part::Left { (right, left) } else { (left, right) };
    let advice = match operator.as_str() {
        "==" | "!=" => advice.need(equals(other, own)).truth(operator == "=="),
        "in" | "not in" => advice.need(format!("{} is in {}", code(left), code(right))).truth(operator == "in"),
        _ => return advice,
    };
    Advice { reach: 1, ..advice }
}

/// One value stands for another. It is named by the part that it plays.
pub fn replaced(case: &Case, fault: impl Into<String>) -> Advice {
    let (old, new) = (code(case.original), code(case.replacement));
    let is_whole = |value: &str| value == case.original || is_fixed(value) && value.ends_with(case.original);
    let saying = |change: String| Advice::new(format!("No test fails when {change}."), fault);
    if let Some(constant) = case.constant.filter(|_| !matches!(case.around().first(), Some(Layer::Entry { .. }))) {
        return saying(format!("{} has {new} for {old}", code(&constant.name)));
    }
    match (case.around().first(), case.statement()) {
        (_, Statement::Signature) => saying(format!("a default of {} is {new}, not {old}", case.subject())),
        (_, Statement::Arm { pattern }) => {
            let subject = case.site.as_ref().and_then(|site| case.outline.subject(site)).unwrap_or_default();
            saying(format!("the arm for {old} matches {new} instead")).need(matches(subject, pattern)).truth(true)
        }
        (Some(Layer::Call { call, .. }), _) if call.method == "range" => {
            saying(format!("`range()` gets {new} for {old}"))
                .need("the first and the last turn of the loop both matter")
        }
        (Some(Layer::Call { call, .. }), _) => saying(format!("{} gets {new} for {old}", callee(call))),
        (Some(Layer::Index { collection }), _) => {
            let hint = number(case.original).map(|_| format!("{} holds several different items", code(collection)));
            saying(format!("{} is indexed with {new}, not {old}", code(collection))).hint(hint)
        }
        (Some(Layer::Entry { key }), _) => saying(format!("the entry {} is {new}, not {old}", code(key))),
        (Some(Layer::Operation(Operation { left, operator, right, part })), _) => {
            let (before, after) = case.both_forms();
            let other = if *part == Part::Left { right } else { left };
            saying(format!("{before} becomes {after}"))
                .hint(is_not(other, "0").filter(|_| operator == "*" || operator == "/"))
        }
        (None, Statement::Return { value }) if is_whole(value) => {
            saying(format!("{} returns {new} here, not {old}", case.subject()))
                .check(format!("that it returns {}", code(value)))
        }
        (None, Statement::Declaration { name, value }) if is_whole(value) => {
            let advice = saying(format!("{} starts as {new}, not {old}", code(name)));
            let is_reassigned = case.site.as_ref().is_some_and(|site| case.outline.is_reassigned(site));
            match case.is_declaration() {
                true => advice.check(format!("that {} is {}, before anything sets it", code(name), code(value))),
                false if is_reassigned => advice.need(format!("nothing sets {} again", code(name))),
                false => advice,
            }
        }
        (None, Statement::Assignment { target, operator, value }) if is_whole(value) && operator == "=" => {
            assigned(case, saying(format!("{} is set to {new}, not {old}", code(target))))
        }
        _ => saying(format!("{} has {new} for {old}", code(case.line()))),
    }
}

/// Names the value to expect, where the statement sets what a test can see.
fn assigned(case: &Case, advice: Advice) -> Advice {
    match (case.statement(), &case.effect) {
        (Statement::Assignment { target, operator, value }, Some(Effect::Sets(seen)))
            if target == seen && operator == "=" =>
        {
            advice.check(format!("that {} is {} afterwards", code(target), code(value)))
        }
        _ => advice,
    }
}

pub fn return_value(case: &Case) -> Option<Advice> {
    let Statement::Return { value } = case.statement() else { return None };
    let empty = case.replacement.strip_prefix("return ").unwrap_or(case.replacement);
    let gap = format!("No test fails when {} returns {} in place of {}.", case.subject(), code(empty), code(value));
    let advice = Advice::new(gap, "A result that is thrown away");
    Some(match empty.parse::<bool>() {
        _ if is_fixed(value) => advice.check(format!("that it returns {}", code(value))),
        Ok(empty) => advice.need(super::phrases::is(value, !empty)).truth(!empty),
        Err(_) => advice.need(format!("{} is not {}", code(value), code(empty))),
    })
}

pub fn deletion(case: &Case) -> Option<Advice> {
    let gap = format!("No test fails when {} is removed.", code(case.line()));
    Some(match case.statement() {
        Statement::Return { value } => deleted_return(case, value, gap),
        Statement::Assignment { target, operator, value } => {
            let hint = match operator.as_str() {
                "=" if case.opening() == Opening::New => is_not(value, &format!("the default of {}", code(target))),
                "=" if !is_fixed(value) => Some(format!("{} holds another value beforehand", code(target))),
                "=" => Some(format!("{} is not {} already", code(target), code(value))),
                "+=" | "-=" => is_not(value, "0"),
                _ => is_not(value, "1"),
            };
            let advice = Advice::new(gap, "A lost update").hint(hint);
            assigned(case, advice.consequence(format!("{} would keep its old value", code(target))))
        }
        Statement::Emission { .. } => super::godot::signal_emit(case)?,
        Statement::Call(call) => match call.method.as_str() {
            "queue_free" => super::godot::queue_free(case)?,
            "connect" => super::godot::signal_connect(case)?,
            method => {
                let items = code(&call.receiver);
                let hint = match method {
                    "clear" => Some(format!("{items} is not empty beforehand")),
                    "erase" => call.arguments.first().map(|item| format!("{items} holds {}", code(item))),
                    "sort" | "sort_custom" => Some(format!("{items} is out of order beforehand")),
                    _ => None,
                };
                let advice = Advice::new(gap, format!("A forgotten call of {}", callee(call))).hint(hint);
                match &case.effect {
                    Some(Effect::Calls(_)) if !call.receiver.is_empty() => {
                        advice.consequence(format!("{} would leave {items} as it was", case.subject()))
                    }
                    Some(Effect::Calls(_)) => advice.consequence(format!("{} would skip that step", case.subject())),
                    _ => advice,
                }
            }
        },
        _ => return None,
    })
}

fn deleted_return(case: &Case, value: &str, gap: String) -> Advice {
    let skipped = case.site.as_ref().and_then(|site| case.outline.effect_after(site));
    let advice = Advice::new(gap, "A missing `return`");
    let advice = match &skipped {
        Some(_) => advice.consequence(format!("{} would carry on where it must stop", case.subject())),
        None => advice,
    };
    match (&skipped, value) {
        (None, "" | "null") => Advice { doubt: Some("nothing that a test can see comes after it".into()), ..advice },
        (Some(Effect::Sets(target)), "") => advice
            .hint([format!("the code below would change {}", code(target))])
            .check(format!("that {} stays as it was", code(target))),
        (Some(Effect::Emits { signal, .. }), "") => advice.check(format!("that {} is not emitted", code(signal))),
        (Some(Effect::Calls(call) | Effect::Reports(call)), "") => {
            advice.check(format!("that {} is not called", callee(call)))
        }
        (None, _) => advice.hint(is_not(value, "null")),
        _ if is_fixed(value) => advice
            .hint(["the code below would give another result".into()])
            .check(format!("that it returns {}", code(value))),
        _ => advice.hint(["the code below would give another result".into()]),
    }
}
