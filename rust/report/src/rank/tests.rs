use super::*;
use crate::{change_in_brief, sample};

/// The changes of each group, in the order of the ranking.
fn groups(source: &str, status: Status) -> Vec<Vec<String>> {
    let results = sample::results(source, status);
    let change = |id: &String| change_in_brief(&results.find(id).unwrap().1.mutant, source).replace("  ", "");
    rank(&results).iter().map(|group| group.ids.iter().map(change).collect()).collect()
}

#[test]
fn mutants_that_one_input_kills_share_a_place() {
    let groups = groups("func f(a) -> bool:\n\treturn a > 0\n", Status::Survived);
    assert_eq!(groups, [vec![">→>=", "0→-1"], vec!["0→1"]]);
}

#[test]
fn mutants_that_need_other_checks_or_other_branches_do_not() {
    assert_eq!(groups("func f(a):\n\tx = a\n\ty = a\n", Status::Survived).len(), 2);
    assert_eq!(groups("func f(a):\n\tif a: x = a\n\telse: x = b\n", Status::Survived).len(), 2);
}

#[test]
fn a_function_that_no_test_calls_takes_one_place() {
    let source = "func f(a):\n\tif a > 1: x = a\n\ty = a\nfunc g(a):\n\tx = a\n";
    assert_eq!(Vec::from_iter(groups(source, Status::NoCoverage).iter().map(Vec::len)), [5, 1]);
}

#[test]
fn a_rule_comes_before_a_tuning_value_a_message_and_an_equivalent() {
    let source = "func say(a):\n\tif a > b: print(a)\nfunc cap(a):\n\tif x < a: x = a\nvar speed = 2.5\n\
                  func can_pay(a) -> bool:\n\treturn coins >= a\n";
    let order = Vec::from_iter(groups(source, Status::Survived).into_iter().map(|group| group[0].clone()));
    let place = |change: &str| order.iter().position(|first| first == change).unwrap();
    assert_eq!(place(">=→>"), 0);
    assert!(place("2.5→2.6") < place(">→>=") && place("2.5→2.6") < place("<→<="), "{order:?}");
}

#[test]
fn each_undetected_mutant_is_ranked_once() {
    let mut results = sample::results(include_str!("../../../../demo_project/src/battle.gd"), Status::Survived);
    let entries = &mut results.scripts.get_mut("a.gd").unwrap().entries;
    entries.iter_mut().zip(Status::ALL.iter().cycle()).for_each(|(entry, status)| entry.verdict.status = *status);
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
    assert_eq!(functions[0].reasons, ["pure", "2 calculations", "1 decision"]);
}
