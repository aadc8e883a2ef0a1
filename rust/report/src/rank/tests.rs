use super::*;
use crate::{change_in_brief, sample};
use Status::{Ignored, Killed, NoCoverage, Survived};

/// The changes of each group, in the order of the ranking.
fn groups(results: &Results) -> Vec<String> {
    let source = &results.scripts["a.gd"].source;
    let change = |id: &String| change_in_brief(&results.find(id).unwrap().1.mutant, source).replace("  ", "");
    rank(results).iter().map(|group| Vec::from_iter(group.ids.iter().map(change)).join(", ")).collect()
}

fn weights(results: &Results) -> Vec<i32> {
    rank(results).iter().map(|group| group.weight).collect()
}

#[test]
fn survivors_share_a_place_when_one_test_serves_them() {
    let cases: &[(&str, &str, &[&str])] = &[
        // One input, in one statement or in several.
        ("comparison,numeric", "return a > 0", &[">→>=, 0→-1", "0→1"]),
        ("classic", "x += a\n\tx -= b", &["+=→-=, -=→+=, drop x += a, drop x -= b"]),
        // Other checks, other branches, other doubts.
        ("classic", "x = a\n\ty = a", &["drop x = a", "drop y = a"]),
        ("classic", "if a: x = a\n\telse: x = b", &["drop x = a", "drop x = b"]),
        ("comparison,numeric", "if x > 0: x = 0", &["0→1", "0→-1", "0→1, 0→-1", ">→>="]),
        ("duplicate,arithmetic", "return a.duplicate() + b", &["+→-", "drop .duplicate()"]),
        // The test that asks more leads, but only in its own statement.
        ("modulo,arithmetic", "return a % b + c", &["%→*, %→/, +→-"]),
        ("modulo,arithmetic", "x = a % b\n\tx = a + b", &["%→*, %→/", "+→-"]),
        ("arithmetic", "return a + b * c", &["*→/, +→-"]),
        ("arithmetic", "return 1 * 2 + b", &["+→-, *→/"]),
        // A forced condition needs only a test in which it gives the other answer.
        ("comparison,condition", "if a > b: x = a", &[">→>=, a > b→true", "a > b→false"]),
        ("numeric,condition", "if a == 1.5: x = a", &["1.5→1.6, 1.5→1.4, a == 1.5→false", "a == 1.5→true"]),
        ("min-max,condition", "if min(a, b): x = a", &["min→max", "min(a, b)→true", "min(a, b)→false"]),
        ("comparison,condition", "return a if a > b else b", &[">→>=", "a > b→true", "a > b→false"]),
    ];
    for (operators, body, expected) in cases {
        let results = sample::results_of(operators, &format!("func f(a, b):\n\t{body}\n"), Survived);
        assert_eq!(groups(&results), *expected, "{body}");
    }
}

#[test]
fn unreached_mutants_share_a_place_in_one_block_or_in_a_function_that_no_test_calls() {
    const SOURCE: &str = "func f(a):\n\tif a:\n\t\tx = a\n\t\ty = a\n\telse: x = b\n\tz = a\n";
    let groups = |statuses| groups(&sample::mixed(SOURCE, statuses));
    assert_eq!(groups(&[NoCoverage]), ["drop x = a, drop y = a, drop x = b, drop z = a"]);
    assert_eq!(groups(&[NoCoverage, NoCoverage, NoCoverage, Killed]), ["drop x = a, drop y = a", "drop x = b"]);
    assert_eq!(groups(&[NoCoverage, Killed, NoCoverage, Survived]), ["drop z = a", "drop x = a", "drop x = b"]);
    assert_eq!(groups(&[NoCoverage, Ignored, NoCoverage, Survived]), ["drop z = a", "drop x = a", "drop x = b"]);
}

#[test]
fn a_group_has_one_function_and_one_status() {
    let results = sample::results("func f(a): x = a\nfunc g(a): x = b\n", NoCoverage);
    assert_eq!(groups(&results), ["drop x = a", "drop x = b"]);
    for statuses in [[Survived, NoCoverage], [NoCoverage, Survived]] {
        assert_eq!(groups(&sample::mixed("func f(a):\n\tx = a\n\tx = b\n", &statuses)).len(), 2);
    }
}

#[test]
fn the_weightiest_of_unreached_mutants_leads_whatever_it_asks() {
    let results = sample::results("func f(a):\n\tprint(a > b)\n\tx = a\n", NoCoverage);
    assert_eq!(groups(&results), ["drop x = a, >→>=, drop print(a > b)"]);
}

#[test]
fn an_accepted_mutant_has_a_place_of_its_own_at_the_end() {
    for status in [Survived, NoCoverage] {
        let mut results = sample::results("func f(a):\n\tx = a\n\tx = b\n", status);
        sample::verdicts(&mut results).next().unwrap().reason = Some("Accepted: for now".into());
        assert_eq!(groups(&results), ["drop x = b", "drop x = a"]);
    }
}

#[test]
fn companions_raise_a_group_and_earlier_groups_of_its_function_lower_it() {
    let weights = |body: String| weights(&sample::results(&format!("func f(a):\n{body}"), Survived));
    assert_eq!([1, 2, 4, 5, 6].map(|count| weights("\tx = a\n".repeat(count))[0]), [40, 42, 46, 48, 48]);
    assert_eq!(weights((0..8).map(|number| format!("\tx{number} = a\n")).collect()), [40, 35, 30, 25, 20, 15, 10, 10]);
}

#[test]
fn a_function_is_well_tested_when_two_in_three_are_detected() {
    let is_well_tested = |killed: usize, survived: usize| {
        let source = format!("func f(a):\n{}", "\tx = a\n".repeat(killed + survived));
        let results = sample::mixed(&source, &[vec![Killed; killed], vec![Survived; survived]].concat());
        rank(&results)[0].reasons.contains(&"the rest of its function is well tested".into())
    };
    assert_eq!([is_well_tested(2, 1), is_well_tested(6, 3), is_well_tested(5, 3)], [true, true, false]);
}

#[test]
fn a_rule_comes_before_a_tuning_value_a_message_and_an_equivalent() {
    let source = "func say(a):\n\tif a > b: print(a)\nfunc cap(a):\n\tif x < a: x = a\nvar speed = 2.5\n\
                  func can_pay(a) -> bool:\n\treturn coins >= a\n";
    let order = groups(&sample::results(source, Survived));
    let place = |change: &str| order.iter().position(|first| first.starts_with(change)).unwrap();
    assert_eq!(place(">=→>"), 0);
    assert!(place("2.5→2.6") < place(">→>=") && place("2.5→2.6") < place("<→<="), "{order:?}");
}

#[test]
fn each_undetected_mutant_is_ranked_once() {
    let results = sample::mixed(include_str!("../../../../demo_project/src/battle.gd"), &Status::ALL);
    let undetected = results.entries().filter(|(_, entry)| entry.verdict.status.is_undetected());
    let mut expected = Vec::from_iter(undetected.map(|(_, entry)| entry.mutant.id.clone()));
    let mut ranked = Vec::from_iter(rank(&results).into_iter().flat_map(|group| group.ids));
    expected.sort();
    ranked.sort();
    assert!(ranked.len() > 4);
    assert_eq!(ranked, expected);
}

#[test]
fn pure_functions_come_first_and_drawing_last() {
    let source = "func _draw():\n\tif a > b: draw_line(a + b, a - b, Color.RED)\nfunc _ready():\n\t$A.b.start(c)\n\
                  func hurt(a):\n\tif a > 0: health -= a\nfunc price(a):\n\tvar b = a * 2\n\treturn b if a > 1 else a\n";
    let functions = rank_functions(&sample::results(source, Status::Pending));
    assert_eq!(Vec::from_iter(functions.iter().map(|it| it.function.as_str())), ["price", "hurt", "_ready", "_draw"]);
}

#[test]
fn a_function_is_weighed_by_what_it_is_made_of() {
    let cases = [
        ("func f(a): x = a".into(), 0, ""),
        ("func f(a): return a".into(), 20, "pure"),
        ("func f(a):\n\tx = a\n\treturn a".into(), 0, ""),
        ("static func f(a): return a".into(), 24, "pure, static"),
        ("func _f(a): x = a".into(), -4, ""),
        ("func f(a): return a * a if a > b else a".into(), 29, "pure, 2 calculations, 1 decision"),
        (format!("func f(a): x = a{}", " + a".repeat(7)), 18, "7 calculations"),
        ("func f(a): return $A.b + $B.b".into(), -11, "1 calculation, but it is glue for nodes, input or files"),
        ("func f(a): return Color(a)".into(), -35, "it draws or animates"),
        ("func f(a): return [$A, Color(a)]".into(), -45, "it is glue for nodes, input or files, it draws or animates"),
        ("func _to_string(): x = a".into(), -54, "it serves only developers"),
        ("func show_Debug_view(): x = a".into(), -50, "it serves only developers"),
        ("func dialog(): x = a".into(), 0, ""),
        (format!("func f(a):{}", "\n\tx = a".repeat(30)), -3, ""),
        (format!("func f(a):{}", "\n\tx = a".repeat(31)), -7, "it is long"),
    ];
    for (source, weight, reasons) in cases {
        let function = &rank_functions(&sample::results(&source, Status::Pending))[0];
        assert_eq!((function.weight, function.reasons.join(", ")), (weight, reasons.into()), "{source}");
    }
}

#[test]
fn only_functions_with_mutants_that_count_are_ranked() {
    let results =
        sample::mixed("var v = true\nfunc f(): x = a\nfunc g(): x = true\n", &[Killed, Ignored, Ignored, Killed]);
    let ranked = rank_functions(&results);
    assert_eq!(Vec::from_iter(ranked.iter().map(|it| (&*it.function, it.line, it.mutants))), [("g", 3, 1)]);
}
