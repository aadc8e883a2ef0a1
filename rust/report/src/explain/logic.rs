//! Advice on conditions and jumps.

use super::advice::Advice;
use super::case::Case;
use super::conditions::{connective, matches};
use super::phrases::{code, equals, exceeds, is, is_fixed, number};
use mutiny_mutate::outline::{Layer, Statement};

pub fn comparison(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    if matches!(operator, "==" | "!=") {
        return Some(inverted(case, &format!("{left} {operator} {right}")));
    }
    let ([old, new], boundary) = (case.both_forms(), equals(left, right));
    let gap = format!("No test tells {old} from {new}, which differ only when {boundary}.");
    let copies = [format!("{left} = {right}"), format!("{right} = {left}")];
    let is_clamp = matches!(case.block()[..], [only] if copies.iter().any(|copy| copy == only));
    Some(Advice {
        lacking: Some(number(left).map_or(right, |_| left).into()),
        doubt: is_clamp.then(|| "at the limit the branch sets the value that is there already".into()),
        ..Advice::new(gap, "A limit that is off by one").need(boundary).truth(operator.ends_with('='))
    })
}

/// The condition always gives the opposite answer, so either answer would do.
fn inverted(case: &Case, condition: &str) -> Advice {
    let gap = format!("No test fails when {} gives the opposite answer.", code(condition));
    let advice = Advice::new(gap, "An inverted condition");
    match case.statement() {
        Statement::Return { .. } => advice,
        _ => advice.hint([format!("{} is true in one test and false in another", code(condition))]),
    }
}

pub fn negation(case: &Case) -> Option<Advice> {
    let [.., right] = case.operation()?;
    let gap = format!("No test fails when the {} before {} is dropped.", code(case.original), code(right));
    Some(Advice { gap, ..inverted(case, right) })
}

pub fn boolean(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    let is_and = connective(operator)?;
    let gap = format!(
        "No test tells {} from {} between {} and {}: they differ only when one side is true and the other false.",
        code(operator),
        code(case.replacement),
        code(left),
        code(right)
    );
    let fault = if is_and { "A condition that asks for too little" } else { "A condition that asks for too much" };
    // The left side often guards the right, so it is the right that decides.
    Some(Advice::new(gap, fault).need(is(left, is_and)).need(is(right, !is_and)).truth(!is_and))
}

pub fn forced(case: &Case) -> Option<Advice> {
    let forced: bool = case.replacement.parse().ok()?;
    let gap = format!("No test fails when {} is taken to be always {forced}.", code(case.original));
    let fault = format!("A branch that is {} taken", if forced { "always" } else { "never" });
    Some(Advice::new(gap, fault).need(is(case.original, !forced)).truth(!forced))
}

pub fn reversal(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    let holding = if operator.starts_with('>') { exceeds(left, right) } else { exceeds(right, left) };
    Some(Advice::telling_apart(case, "A comparison the wrong way round").need(holding).truth(true))
}

pub fn membership(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    let gap = format!("No test depends on whether {} is in {}.", code(left), code(right));
    Some(Advice { gap, ..inverted(case, &format!("{left} {operator} {right}")) })
}

pub fn type_test(case: &Case) -> Option<Advice> {
    let [left, operator, right] = case.operation()?;
    let gap = format!("No test depends on whether {} is of type {}.", code(left), code(right));
    Some(Advice {
        gap,
        fault: "An inverted test of a type".into(),
        ..inverted(case, &format!("{left} {operator} {right}"))
    })
}

pub fn ternary(case: &Case) -> Option<Advice> {
    let Layer::Choice { yes, condition, no, .. } = case.layers().first()? else { return None };
    let gap = format!("No test fails when {} and {} change places.", code(yes), code(no));
    let advice = Advice::new(gap, format!("The wrong choice for {}", code(condition))).need(is(condition, true));
    let can_agree = !(is_fixed(yes) && is_fixed(no));
    Some(advice.hint(can_agree.then(|| format!("{} differs from {}", code(yes), code(no)))))
}

pub fn loop_control(case: &Case) -> Option<Advice> {
    let (the_loop, later) = match case.outline.loop_around(case.site.as_ref()?)? {
        Statement::For { variable, items } => {
            (format!("the loop over {}", code(items)), format!("a later {}", code(variable)))
        }
        _ => ("the loop".into(), "a later turn of the loop".into()),
    };
    let (gap, fault) = match case.original {
        "break" => {
            (format!("No test fails when {the_loop} goes on after this `break`."), "A loop that runs on too long")
        }
        _ => (format!("No test fails when {the_loop} stops at this `continue`."), "A loop that stops too soon"),
    };
    Some(Advice::new(gap, fault).need(format!("{later} would change the result")))
}

pub fn match_arm(case: &Case) -> Option<Advice> {
    let site = case.site.as_ref()?;
    let (subject, Statement::Arm { pattern }) = (case.outline.subject(site)?, site.statement) else { return None };
    let gap = format!("No test fails when {} loses its {} arm.", code(format!("match {subject}")), code(pattern));
    Some(Advice::new(gap, format!("A forgotten case, {},", code(pattern))).need(matches(subject, pattern)).truth(true))
}
