//! Advice on calls of Godot's built-in functions.

use super::advice::Advice;
use super::case::Case;
use super::conditions::untyped;
use super::phrases::{callee, code, exceeds, listed};
use mutiny_mutate::outline::{Call, Effect};

/// What a call works on: its receiver, or else its first argument.
fn operand(call: &Call) -> Option<&String> {
    if call.receiver.is_empty() { call.arguments.first() } else { Some(&call.receiver) }
}

pub fn min_max(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let values =
        Vec::from_iter([&call.receiver].into_iter().chain(&call.arguments).filter(|it| !it.is_empty()).map(code));
    let (need, mut ends) = match &values[..] {
        [items] => (format!("{items} holds different values"), ["smallest", "largest"]),
        _ => (format!("{} differ", listed(&values)), ["smaller", "larger"]),
    };
    if call.method.starts_with("min") {
        ends.reverse();
    }
    let [wrong, right] = ends;
    let gap = format!("No test fails when {} takes the {wrong} of {}, not the {right}.", callee(call), listed(&values));
    Some(Advice::new(gap, "A limit that works the wrong way").need(need))
}

pub fn rounding(case: &Case) -> Option<Advice> {
    let value = code(operand(case.call()?)?);
    let gap = format!("No test fails when {value} is rounded the other way.");
    Some(Advice::new(gap, "Rounding in the wrong direction").need(format!("{value} is not a whole number")))
}

pub fn clamp_abs(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let value = operand(call)?;
    let gap = format!("No test fails when {} goes without its {}.", code(value), code(format!("{}()", call.method)));
    Some(match (untyped(&call.method), call.arguments.as_slice()) {
        ("clamp", [.., low, high]) => {
            let fault = format!("A value outside the range from {} to {}", code(low), code(high));
            Advice::new(gap, fault).need(format!("{}, or less than {}", exceeds(value, high), code(low)))
        }
        _ => Advice::new(gap, "A value that keeps its minus sign").need(format!("{} is negative", code(value))),
    })
}

pub fn any_all(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let gap = format!("No test tells `any()` from `all()` on {}.", code(&call.receiver));
    let need = format!("some items of {} meet the condition and some do not", code(&call.receiver));
    Some(Advice::new(gap, "A mix-up of \"one\" and \"every\"").need(need).truth(call.method == "any"))
}

pub fn front_back(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let items = code(&call.receiver);
    let advice = Advice::new(format!("No test fails when {} works on the other end.", callee(call)), "The wrong order");
    Some(match (call.arguments.is_empty(), &case.effect) {
        (true, _) => advice.need(format!("the first and the last item of {items} differ")),
        (false, effect) => {
            let seen = if let Some(Effect::Sets(seen)) = effect { code(seen) } else { "the result".into() };
            advice.need(format!("{items} holds another item already")).check(format!("the order of {seen}"))
        }
    })
}

pub fn prefix_suffix(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let (text, piece) = (code(&call.receiver), code(call.arguments.first()?));
    let is_prefix = matches!(call.method.as_str(), "begins_with" | "trim_prefix");
    let (this, other) = if is_prefix { ("begins", "end") } else { ("ends", "begin") };
    let gap = format!("No test fails when {} looks at the other end of {text}.", code(format!("{}()", call.method)));
    let need = format!("{text} {this} with {piece} and does not {other} with it");
    let advice = Advice::new(gap, "A match at the wrong end of a text").need(need);
    Some(if call.method.ends_with("_with") { advice.truth(true) } else { advice })
}

pub fn duplicate(case: &Case) -> Option<Advice> {
    let call = case.call()?;
    let original = code(&call.receiver);
    let is_shallow = case.replacement.contains("duplicate") || !case.original.contains("duplicate");
    let (how, part) = if is_shallow { ("copied shallowly", "something nested in ") } else { ("not copied", "") };
    let advice = Advice::new(format!("No test fails when {original} is {how}."), "Data that is shared by mistake");
    let advice = advice.consequence(format!("a change to {part}the copy would reach {original} too"));
    Some(advice.check(format!("that {original} stays as it was after {part}the copy is changed")))
}
