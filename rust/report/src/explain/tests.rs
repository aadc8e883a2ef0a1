use super::advice::OPERATORS;
use super::*;
use crate::sample::{self, marked};
use mutiny_engine::RunnerKind;
use mutiny_engine::results::{Observed, Operand, Status};
use mutiny_mutate::Operators;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn explained(operator: &str, source: &str, edit: impl Fn(&mut Entry)) -> Explanation {
    let mut script = marked(operator, source);
    edit(&mut script.entries[0]);
    explain(&script, &script.entries[0]).unwrap()
}

/// `body` is that of `f(a, b)`, and may go on with other members.
fn start(operator: &str, body: &str) -> String {
    explained(operator, &format!("func f(a, b):\n\t{body}\n"), |_| {}).start
}

fn gap_after(changes_value: bool, operands: &[(&str, &[&str], bool)], operator: &str, value: &str) -> (Cause, String) {
    let operand = |&(code, values, has_more): &(&str, &[&str], bool)| Operand {
        code: code.into(),
        values: values.iter().map(|&value| value.into()).collect(),
        has_more,
    };
    let observed = Observed { changes_value, operands: operands.iter().map(operand).collect() };
    let source = format!("func f():\n\treturn {value}\n");
    let Explanation { cause, gap, .. } =
        explained(operator, &source, |it| it.verdict.observed = Some(observed.clone()));
    (cause, gap)
}

#[test]
fn each_part_has_the_mutants_own_names() {
    let explanation = explained("comparison", "func is_alive():\n\treturn health «>→>=» 0\n", |_| {});
    let expected = [
        ("gap", "No test tells `health > 0` from `health >= 0`, which differ only when `health` is exactly `0`."),
        ("risk", "A limit that is off by one could ship: `is_alive()` would return the wrong result."),
        ("start", "Call `is_alive()` where `health` is exactly `0`. Check that it returns `false`."),
        ("more", "docs/survivors.md#comparison"),
    ];
    assert_eq!((explanation.cause, explanation.parts()), (Cause::Unknown, expected));
}

#[test]
fn what_the_run_saw_tells_the_two_causes_apart() {
    let (cause, gap) = gap_after(false, &[("health", &["3", "10", "25"], false)], "comparison", "health «>→>=» 0");
    assert_eq!(cause, Cause::Untried);
    assert!(gap.starts_with("`health` was 3, 10 and 25 here, never 0. No test gave it a value"), "{gap}");

    let (cause, gap) = gap_after(true, &[("health", &["0", "3"], true)], "comparison", "health «>→>=» 0");
    assert_eq!(cause, Cause::Unchecked);
    assert!(gap.starts_with("`health` was 0, 3 and others here. ") && gap.contains("no test checked"), "{gap}");
}

#[test]
fn never_names_the_value_that_matters() {
    let gap = |operands, operator, value| gap_after(false, operands, operator, value).1;
    assert!(gap(&[("a", &["5"], false)], "numeric", "a > «0→1»").starts_with("`a` was always 5 here, never 1."));
    let both = [("a", &["1"][..], false), ("b", &["2", "3"], false)];
    assert!(
        gap(&both, "comparison", "a «<→<=» b").starts_with("`a` was always 1 here, and `b` was 2 and 3, never equal.")
    );
    let one = [("a", &["false"][..], false), ("b", &[], false)];
    assert!(
        gap(&one, "boolean", "a «and→or» b").starts_with("`a` was always false here, and `b` was never looked at.")
    );
}

/// The value that *start* asks for must be one at which the two forms differ, and the answer the original's.
#[test]
fn a_moved_limit_is_tested_where_it_matters() {
    let holds = |left: i32, operator, right: i32| match operator {
        ">" => left > right,
        ">=" => left >= right,
        "<" => left < right,
        "<=" => left <= right,
        "==" => left == right,
        _ => left != right,
    };
    for operator in [">", ">=", "<", "<=", "==", "!="] {
        for (new, is_mirrored) in [(4, false), (6, false), (4, true), (6, true)] {
            let answer = |a, limit| if is_mirrored { holds(limit, operator, a) } else { holds(a, operator, limit) };
            let code =
                if is_mirrored { format!("«5→{new}» {operator} a") } else { format!("a {operator} «5→{new}»") };
            let start = start("numeric", &format!("return {code}"));
            let a: i32 = start.split("exactly `").nth(1).unwrap()[..1].parse().unwrap();
            assert_ne!(answer(a, 5), answer(a, new), "{code}: {start}");
            assert!(start.ends_with(&format!("returns `{}`.", answer(a, 5))), "{code}: {start}");
        }
    }
}

#[test]
fn start_says_what_reaches_the_change_and_what_lets_it_show() {
    let cases = [
        ("return not (a «>→>=» b and c)", "where `a` is exactly `b` and `c` is true. Check that it returns `true`."),
        ("return not a + 1 «>→>=» b * 2", "where `a + 1` is exactly `b * 2`. Check that it returns `true`."),
        (
            "if a: pass\n\telif b: pass\n\telse: x = a «<→<=» 1",
            "where `a` is false, `b` is false and `a` is exactly `1`. Check `x` afterwards.",
        ),
        (
            "match b:\n\t\tA:\n\t\t\tif 1 «<→<=» a: died.emit()",
            "where `b` matches `A` and `a` is exactly `1`. It should skip `died.emit()`: check whether `died` is emitted.",
        ),
        (
            "var c = a «>→>=» b\n\tprint(c)\n\t_g(c)\nfunc _g(c): x = c",
            "where `a` is exactly `b`. Check `x` afterwards.",
        ),
        ("if a.any(func(c): return c «>→>=» b) and b: x = a", "where `c` is exactly `b`. Check `x` afterwards."),
        ("x = a.filter(func(c): return c «>→>=» b)", "where `c` is exactly `b`. Check `x` afterwards."),
    ];
    for (body, expected) in cases {
        assert_eq!(start("comparison", body), format!("Call `f()` {expected}"));
    }
    assert!(start("arithmetic", "x = maxi(a «-→+» b, 1)").contains("`a - b` is more than `1` and `b` is not 0"));
    assert!(start("arithmetic", "return a != b «-→+» 1").contains("where `a == b - 1`."));
    assert!(
        start("numeric", "return a < «0.5→0.6»").ends_with("between `0.5` and `0.6`. Check that it returns `false`.")
    );
    assert!(start("numeric", "x = maxi(a, «1→2»)").contains("`a` is less than `1`"));
    assert!(start("numeric", "x = a.get('k', «1→2»)").contains("`a` lacks `'k'`"));
}

#[test]
fn a_comparison_that_must_fail_is_turned_round() {
    let phrases =
        ["a < f(b)", "not a == b", "f(a < b)", "'a < b' in c", "not a < b or c"].map(|it| phrases::is(it, false));
    assert_eq!(
        phrases,
        ["`a >= f(b)`", "`a == b`", "`f(a < b)` is false", "`'a < b' in c` is false", "`a < b` and `c` is false"]
    );
}

#[test]
fn a_constant_is_tested_where_it_is_used() {
    let source = "const ROOM = «3→4»\nfunc add():\n\tif items.size() >= ROOM:\n\t\treturn false\n";
    let start = explained("numeric", source, |_| {}).start;
    assert!(start.starts_with("Call `add()` where `items.size()` is exactly `3` and the code below"), "{start}");
    assert!(start.contains("`ROOM`"), "{start}");
}

#[test]
fn other_members_open_in_their_own_way() {
    let start = |source| explained("numeric", source, |_| {}).start;
    assert!(start("class_name A extends B\nvar x = «1→2»").starts_with("Make a new `A`. Check that `x` is `1`"));
    assert!(start("var x:\n\tset(y): x = y + «1→2»").starts_with("Set `x` to a new value"));
    assert!(start("func _ready(): x = «1→2»").starts_with("Add a new instance to the tree"));
    assert!(start("func f(a, b: int = «1→2») -> int: return b").starts_with("Call `f()` where `b` is left out"));
}

#[test]
fn unreached_code_says_how_to_get_there() {
    let source = "func f(a):\n\tif a: return 1\n\treturn «2→3»\n";
    let Explanation { cause, gap, start, .. } =
        explained("numeric", source, |it| it.verdict.status = Status::NoCoverage);
    assert_eq!((cause, gap.as_str()), (Cause::Unreached, "No test runs `return 2` in `f()`."));
    assert_eq!(start, "Call `f()` where `a` is false. Check that it returns `2`.");
}

#[test]
fn a_clamp_is_suspected_of_being_equivalent() {
    assert!(start("comparison", "if x «>→>=» b:\n\t\tx = b").contains("There may be no such test"));
    assert!(!start("comparison", "if x «>→>=» b:\n\t\tx = b\n\t\tbest = a").contains("There may be no such test"));
}

#[test]
fn only_the_undetected_are_explained() {
    let results = sample::results("var a = true", Status::Killed);
    assert_eq!(explain(&results.scripts["a.gd"], &results.scripts["a.gd"].entries[0]), None);
}

#[test]
fn every_operator_has_advice_and_an_entry_in_the_manual() {
    for name in "all".parse::<Operators>().unwrap().to_string().split(',') {
        assert!(OPERATORS.iter().any(|(known, ..)| *known == name), "{name}");
    }
    for (name, ..) in OPERATORS {
        assert!(reference(name).is_some_and(|entry| entry.ends_with('.')), "{name}");
    }
}

const TANGLE: &str = "\u{feff}class_name É\r\nconst K = {a = [1, -2],\r\n 'b': 3}\nvar v: int = K.a[0]:\n\tset(w): v = w if w > 0 else -w\n\
    static func f(a, b := 2) -> bool:\n\tfor c in a.filter(func(d): return not d in b): # é\n\t\tif c >= maxi(b, 1) or '\x1b\n' is String: \
    break\n\t\telif c: s.emit(c)\n\tmatch b:\n\t\t1, 2 when a: await g(a).h.connect(i)\n\treturn a ** 2 % b\n";

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Saved results may hold any span under any operator, in a script that was cut anywhere.
    #[test]
    fn any_change_gets_one_printable_line_for_each_part(
        cuts in prop::array::uniform3(0..=TANGLE.len()),
        row in 0..OPERATORS.len(),
        replacement in "(|true|0|>=|pass|\n\x07)",
    ) {
        let mut cuts = cuts.map(|cut| TANGLE.floor_char_boundary(cut));
        cuts.sort();
        let [start, end, length] = [cuts[0], TANGLE.floor_char_boundary(cuts[1].min(cuts[0] + 9)), cuts[2]];
        let source = format!("{}«{}→{replacement}»{}", &TANGLE[..start], &TANGLE[start..end], &TANGLE[end..length]);
        let script = marked(OPERATORS[row].0, &source);
        let explainer = Explainer::new(&script);
        for (_, text) in explainer.explain(&script.entries[0]).unwrap().parts() {
            prop_assert!(!text.is_empty() && crate::printable(text) == text, "{text:?}");
        }
        let skeleton = explainer.test_skeleton("a\n.gd", &script.entries[0], RunnerKind::Gut).unwrap().function;
        prop_assert_eq!(skeleton.lines().filter(|line| !line.trim_start().starts_with('#')).count(), 2, "{}", skeleton);
        prop_assert_eq!(explainer.rank("a.gd", &script).len(), 1);
    }
}
