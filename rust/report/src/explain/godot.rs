//! Advice on the faults that are Godot's own.

use super::advice::Advice;
use super::case::{Case, Opening};
use super::phrases::code;
use super::values::{deletion, unless_fixed};
use mutiny_mutate::outline::{Effect, Statement, root};

pub fn signal_emit(case: &Case) -> Option<Advice> {
    // A resource's `emit_changed()` is a plain call.
    let Statement::Emission { signal, arguments } = case.statement() else { return deletion(case) };
    let signal = code(signal);
    let with = if arguments.is_empty() { String::new() } else { format!(", with {}", code(arguments.join(", "))) };
    let advice = Advice::new(format!("No test fails when {signal} is not emitted here."), "A signal that stays silent");
    let advice = advice.consequence(format!("whatever listens to {signal} would not hear from {}", case.subject()));
    Some(advice.check(format!("that {signal} is emitted{with}")))
}

pub fn signal_connect(case: &Case) -> Option<Advice> {
    let Statement::Call(call) = case.statement() else { return None };
    let (signal, handler) = match call.arguments.as_slice() {
        [name, handler, ..] if name.ends_with(['"', '\'']) || call.receiver.is_empty() => {
            (name.trim_matches(['&', '"', '\'']), handler)
        }
        [handler, ..] => (call.receiver.as_str(), handler),
        [] => return None,
    };
    let (signal, handler) = (code(signal), if root(handler) == "func" { "its lambda".into() } else { code(handler) });
    Some(if call.method == "disconnect" {
        Advice::new(format!("No test fails when {signal} stays connected to {handler}."), "A connection that stays")
            .consequence(format!("{handler} would go on running"))
            .check(format!("that emitting {signal} no longer runs {handler}"))
    } else {
        Advice::new(format!("No test fails when {signal} is not connected to {handler}."), "A missing connection")
            .consequence(format!("{handler} would never run"))
            .check(format!("that emitting {signal} then has the effect of {handler}"))
    })
}

pub fn awaiting(case: &Case) -> Option<Advice> {
    let awaited = code(case.line().split_once("await ")?.1);
    let later = case.site.as_ref().and_then(|site| case.outline.effect_after(site));
    let gap = format!("No test fails when {} does not wait for {awaited}.", case.subject());
    let check = match later {
        None | Some(Effect::Returns) => format!("that it does not finish until {awaited} is over"),
        _ => format!(
            "{} before {awaited} is over, and again after",
            case.visible(later.as_ref()).replace(" afterwards", "")
        ),
    };
    Some(Advice::new(gap, "A missing `await`").consequence("the code below it would run too soon").check(check))
}

pub fn super_call(case: &Case) -> Option<Advice> {
    let base = case.outline.base.as_ref().filter(|_| case.member().is_some_and(|member| member.class().is_none()));
    let base = base.map_or("the base class".into(), code);
    let advice =
        Advice::new(format!("No test fails when {} is dropped.", code(case.line())), "A forgotten `super` call");
    let advice = advice.consequence(format!("{base} would not do its part of {}", case.subject()));
    Some(advice.check(format!("something that only {base} does in {}", case.subject())))
}

pub fn queue_free(case: &Case) -> Option<Advice> {
    let Statement::Call(call) = case.statement() else { return None };
    let node = if call.receiver.is_empty() { "the node".into() } else { code(&call.receiver) };
    let advice = Advice::new(format!("No test fails when {node} is not freed."), "A leak");
    let advice = advice.consequence(format!("{node} would stay in the game"));
    Some(advice.check(format!("that `is_queued_for_deletion()` is true for {node}")))
}

pub fn deferred(case: &Case) -> Option<Advice> {
    let gap = format!("No test fails when {} happens at once.", code(case.line()));
    let advice = Advice::new(gap, "A call that comes too early");
    let advice =
        advice.consequence(format!("it would run in the middle of {}, when Godot may forbid it", case.subject()));
    Some(advice.check("that the deferred work is not done yet, and that it is done a frame later"))
}

pub fn delta(case: &Case) -> Option<Advice> {
    let name = code(root(case.original.trim_start_matches(|it: char| it.is_whitespace() || "*\\".contains(it))));
    let gap = format!("No test fails when {} ignores {name}.", code(case.line()));
    let advice = Advice::new(gap, "A speed that depends on the frame rate");
    Some(advice.need(format!("{name} is neither 0 nor 1, say 0.25")))
}

pub fn normalized(case: &Case) -> Option<Advice> {
    let vector = code(&case.call()?.receiver);
    let gap = format!("No test fails when {vector} is not normalized.");
    let advice = Advice::new(gap, "A vector of the wrong length, as in faster diagonal movement,");
    Some(advice.need(format!("the length of {vector} is neither 0 nor 1")))
}

pub fn axis(case: &Case) -> Option<Advice> {
    let need = format!("the `x` and `y` of {} differ", code(case.owner()?));
    Some(Advice::telling_apart(case, "A mix-up of two axes").need(need))
}

pub fn direction(case: &Case) -> Option<Advice> {
    let gap = format!("No test fails when {} points the other way.", code(&case.in_full()[0]));
    let scale = case.side().filter(|side| side.operator == "*").and_then(|side| unless_fixed(side.other, "not 0"));
    let check = format!("{}, with its sign", case.visible(case.effect.as_ref()));
    Some(Advice::new(gap, "A reversed direction").hint(scale).check(check))
}

pub fn position(case: &Case) -> Option<Advice> {
    let need = format!("{} has a parent that is moved and turned", case.owner().map_or("the node".into(), code));
    Some(Advice::telling_apart(case, "A mix-up of local and global space").need(need))
}

pub fn instance_valid(case: &Case) -> Option<Advice> {
    let object = code(case.call()?.arguments.first()?);
    let advice =
        Advice::new(format!("No test fails when {object} is taken to be still alive."), "A use of a freed object");
    let advice = advice.consequence(format!("{} would fail once {object} is gone", case.subject()));
    Some(advice.need(format!("{object} has been freed")).truth(false))
}

pub fn setter(case: &Case) -> Option<Advice> {
    let of = if case.opening() == Opening::Set { "of " } else { "" };
    let gap = format!("No test fails when the setter {of}{} does nothing.", case.subject());
    let mut effects = case.outline.all_effects(case.site.as_ref()?);
    effects.retain(|effect| matches!(effect, Effect::Sets(_) | Effect::Emits { .. }));
    let checks = Vec::from_iter(effects.iter().map(|effect| case.visible(Some(effect))));
    let advice = Advice::new(gap, "A setter that does nothing").consequence("a new value would be lost");
    Some(match super::distinct(checks).as_slice() {
        [] => advice,
        [first, .., last] => advice.check(format!("{first} and {last}")),
        [only] => advice.check(only),
    })
}
