//! Advice on numbers, other values, and deleted statements.

use super::advice::Advice;
use super::case::{Case, Opening, Side};
use super::conditions::matches;
use super::phrases::{callee, code, equals, is, is_fixed, number};
use mutiny_mutate::outline::{Effect, Layer, Statement, root};

/// Such as "`a` is not 0". Nothing, when the operand cannot vary.
pub fn unless_fixed(operand: &str, state: &str) -> Option<String> {
    (!is_fixed(operand)).then(|| format!("{} is {state}", code(operand)))
}

pub fn arithmetic(case: &Case) -> Option<Advice> {
    calculation(case, format!("A formula with {} in place of {}", code(case.replacement), code(case.original)))
}

pub fn compound_assign(case: &Case) -> Option<Advice> {
    calculation(case, "An update in the wrong direction".into())
}

/// An operator gives way to its inverse.
fn calculation(case: &Case, fault: String) -> Option<Advice> {
    let ([left, operator, right], advice) = (case.operation()?, Advice::telling_apart(case, fault));
    Some(if operator.starts_with(['+', '-']) {
        advice.hint(unless_fixed(right, "not 0"))
    } else {
        advice.hint(unless_fixed(left, "not 0").filter(|_| left != right)).hint(unless_fixed(right, "neither 0 nor 1"))
    })
}

pub fn modulo(case: &Case) -> Option<Advice> {
    let [left, _, right] = case.operation()?;
    let need = format!("{} is a multiple of {} other than 0", code(left), code(right));
    Some(Advice::telling_apart(case, format!("A value that does not wrap round at {}", code(right))).need(need))
}

pub fn bitwise(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    let advice = Advice::telling_apart(case, "The wrong operation on bits");
    Some(match operator.trim_end_matches('=') {
        "~" => Advice { gap: format!("No test fails when the `~` before {} is dropped.", code(right)), ..advice },
        "<<" | ">>" => advice.hint(unless_fixed(left, "not 0")).hint(unless_fixed(right, "not 0")),
        "^" => advice.need(format!("{} and {} have a bit in common", code(left), code(right))),
        _ => advice.need(format!("{} and {} have no bit in common, and neither is 0", code(left), code(right))),
    })
}

pub fn power(case: &Case) -> Option<Advice> {
    let [left, _, right] = case.operation()?;
    let advice = Advice::telling_apart(case, format!("A product in place of a power of {}", code(left)));
    Some(advice.hint(unless_fixed(left, "neither 0 nor 2")).hint(unless_fixed(right, "not 1")))
}

pub fn unary_minus(case: &Case) -> Option<Advice> {
    let [.., right] = case.operation()?;
    let gap = format!("No test fails when {} loses its sign.", code(format!("-{right}")));
    Some(Advice::new(gap, "A flipped sign").hint(unless_fixed(right, "not 0")))
}

pub fn numeric(case: &Case) -> Option<Advice> {
    limit(case).or_else(|| Some(compared(case, replaced(case, "A number that is slightly off"))))
}

/// The number is one side of a comparison.
fn limit(case: &Case) -> Option<Advice> {
    let Side { operator, other, is_left, .. } = case.side().filter(|side| !side.own.starts_with('['))?;
    let (old, new) = (case.original, case.replacement.trim_matches(['(', ')']));
    let (low, high) = if number(old)?.total_cmp(&number(new)?).is_lt() { (old, new) } else { (new, old) };
    let (value, truth) = match (operator, is_left) {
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
    let is_range = !matches!(operator, "==" | "!=") && (old.contains('.') || seen.any(|it| it.contains('.')));
    let (need, lacking, fault) = if is_range {
        let need = format!("{} is between {} and {}", code(other), code(low), code(high));
        (need, format!("between {low} and {high}"), "A limit that is slightly off")
    } else {
        (equals(other, value), value.into(), "A limit that is off by one")
    };
    Some(Advice {
        lacking: Some(lacking),
        doubt: (is_count && value.starts_with('-')).then(|| format!("{} is never negative", code(other))),
        ..Advice::new(gap, fault).need(need).truth(truth).reach(1)
    })
}

pub fn constant(case: &Case) -> Option<Advice> {
    Some(replaced(case, "A flag with the wrong value"))
}

pub fn enum_member(case: &Case) -> Option<Advice> {
    Some(compared(case, replaced(case, format!("A mix-up of {}", case.in_full().map(code).join(" and ")))))
}

pub fn emptied(case: &Case) -> Option<Advice> {
    Some(compared(case, replaced(case, format!("The loss of {}", code(case.original)))))
}

/// Adds what it takes where the value is one side of `==`, `!=` or `in`, or is in an array there.
fn compared(case: &Case, advice: Advice) -> Advice {
    let Some(Side { own, operator, other, is_left }) = case.side() else { return advice };
    let [value, _] = case.in_full();
    let need = match operator {
        "==" | "!=" => equals(other, own),
        "in" | "not in" if is_left => format!("{} is in {}", code(own), code(other)),
        "in" | "not in" if own.starts_with('[') && own != value => equals(other, &value),
        "in" | "not in" => format!("{} is in {}", code(other), code(own)),
        _ => return advice,
    };
    advice.need(need).truth(matches!(operator, "==" | "in")).reach(1)
}

/// One value stands for another. It is named by the part that it plays.
fn replaced(case: &Case, fault: impl Into<String>) -> Advice {
    let [original, replacement] = case.in_full();
    let (old, new) = (code(&original), code(replacement));
    let saying = |change: String| Advice::new(format!("No test fails when {change}."), fault);
    if let Some(constant) = case.constant.filter(|_| !matches!(case.around().first(), Some(Layer::Entry { .. }))) {
        return saying(format!("{old} becomes {new} in {}", code(&constant.name)));
    }
    match (case.around().first(), case.statement()) {
        (_, Statement::Signature) => saying(format!("a default argument of {} is {new}, not {old}", case.subject())),
        (_, Statement::Arm { pattern }) => {
            let subject = case.site.as_ref().and_then(|site| case.outline.subject(site)).unwrap_or_default();
            saying(format!("the arm for {old} matches {new} instead")).need(matches(subject, pattern)).truth(true)
        }
        (Some(Layer::Call { call, .. }), _) => {
            let advice = saying(format!("{} gets {new} in place of {old}", callee(call)));
            if call.method == "range" {
                advice.need("the first and the last turn of the loop both matter")
            } else {
                advice
            }
        }
        (Some(Layer::Index { collection }), _) => {
            let hint = number(case.original).map(|_| format!("{} holds several different items", code(collection)));
            saying(format!("{} is indexed with {new}, not {old}", code(collection))).hint(hint)
        }
        (Some(Layer::Entry { key }), _) => saying(format!("the entry {} is {new}, not {old}", code(key))),
        (Some(Layer::Operation(_)), _) if case.both_forms()[0] != old => {
            let factor = case.side().filter(|side| matches!(side.operator, "*" | "/"));
            saying(case.both_forms().join(" becomes ")).hint(factor.and_then(|side| unless_fixed(side.other, "not 0")))
        }
        (None, Statement::Return { value }) if *value == original => {
            saying(format!("{} returns {new} here, not {old}", case.subject()))
                .check(format!("that it returns {}", code(value)))
        }
        (None, Statement::Declaration { name, value }) if *value == original => {
            let advice = saying(format!("{} starts as {new}, not {old}", code(name)));
            let is_reassigned = case.site.as_ref().is_some_and(|site| case.outline.is_reassigned(site));
            match case.is_declaration() {
                true => advice.check(format!("that {} is {}, before anything sets it", code(name), code(value))),
                false if is_reassigned => advice.need(format!("nothing sets {} again", code(name))),
                false => advice,
            }
        }
        (None, Statement::Assignment { target, operator, value }) if *value == original && operator == "=" => {
            assigned(case, saying(format!("{} is set to {new}, not {old}", code(target))))
        }
        _ => saying(format!("{old} becomes {new} in {}", code(case.line()))),
    }
}

/// Names the value to expect, where the statement sets what a test can see.
fn assigned(case: &Case, advice: Advice) -> Advice {
    match (case.statement(), &case.effect) {
        (Statement::Assignment { target, operator, value }, Some(Effect::Sets(seen)))
            if target == seen && operator == "=" && !mentions(value, root(target)) =>
        {
            advice.check(format!("that {} is {} afterwards", code(target), code(value)))
        }
        _ => advice,
    }
}

fn mentions(code: &str, name: &str) -> bool {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
}

pub fn return_value(case: &Case) -> Option<Advice> {
    let Statement::Return { value } = case.statement() else { return None };
    let empty = case.replacement;
    let gap = format!("No test fails when {} returns {} in place of {}.", case.subject(), code(empty), code(value));
    let advice = Advice::new(gap, "A result that is thrown away");
    Some(match empty {
        _ if is_fixed(value) => advice.check(format!("that it returns {}", code(value))),
        "false" => advice.need(is(value, true)).truth(true),
        _ => advice.need(format!("{} is not {}", code(value), code(empty))),
    })
}

pub fn deletion(case: &Case) -> Option<Advice> {
    let gap = format!("No test fails when {} is removed.", code(case.line()));
    Some(match case.statement() {
        Statement::Return { value } => deleted_return(case, value, gap),
        Statement::Assignment { target, operator, value } => {
            let hint = match operator.as_str() {
                "=" if case.opening() == Opening::New => {
                    unless_fixed(value, &format!("not the default of {}", code(target)))
                }
                "=" if !is_fixed(value) => Some(format!("{} holds another value beforehand", code(target))),
                "=" => Some(format!("{} is not {} already", code(target), code(value))),
                "*=" | "/=" | "**=" => unless_fixed(value, "not 1"),
                "%=" | "&=" => None,
                _ => unless_fixed(value, "not 0"),
            };
            let advice = Advice::new(gap, "A lost update").hint(hint);
            assigned(case, advice.consequence(format!("{} would keep its old value", code(target))))
        }
        Statement::Emission { .. } => super::godot::signal_emit(case)?,
        Statement::Call(call) => match call.method.as_str() {
            "queue_free" => super::godot::queue_free(case)?,
            "connect" | "disconnect" => super::godot::signal_connect(case)?,
            method => {
                let items = code(&call.receiver);
                let hint = match method {
                    "clear" => Some(format!("{items} is not empty beforehand")),
                    "erase" => call.arguments.first().map(|item| format!("{items} holds {}", code(item))),
                    "sort" | "sort_custom" => Some(format!("{items} is out of order beforehand")),
                    _ => None,
                };
                let advice = Advice::new(gap, format!("A forgotten call to {}", callee(call))).hint(hint);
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
    let is_in_loop = case.site.as_ref().is_some_and(|site| case.outline.loop_around(site).is_some());
    let mut advice = Advice::new(gap, "A missing `return`");
    if skipped.is_some() || is_in_loop {
        advice = advice.consequence(format!("{} would carry on where it must stop", case.subject()));
    }
    match (&skipped, value) {
        (None, "" | "null") if is_in_loop => advice.need("a later turn of the loop would change the result"),
        (None, "" | "null") => Advice { doubt: Some("nothing that a test can see comes after it".into()), ..advice },
        (Some(Effect::Sets(target)), "") => advice
            .hint([format!("the code below would change {}", code(target))])
            .check(format!("that {} stays as it was", code(target))),
        (Some(Effect::Emits { signal, .. }), "") => advice.check(format!("that {} is not emitted", code(signal))),
        (Some(Effect::Calls(call) | Effect::Reports(call)), "") => {
            advice.check(format!("that {} is not called", callee(call)))
        }
        (None, _) => advice.hint(unless_fixed(value, "not null")),
        _ if is_fixed(value) => advice
            .hint(["the code below would give another result".into()])
            .check(format!("that it returns {}", code(value))),
        _ => advice.hint(["the code below would give another result".into()]),
    }
}
