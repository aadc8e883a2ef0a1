use super::advice::OPERATORS;
use super::*;
use crate::sample::{self, marked};
use mutiny_engine::RunnerKind;
use mutiny_engine::results::{Observed, Status};
use mutiny_mutate::Operators;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn the_cause_comes_from_what_the_run_saw() {
    let causes = [
        (Status::NoCoverage, None, Cause::Unreached),
        (Status::Survived, Some(false), Cause::Untried),
        (Status::Survived, Some(true), Cause::Unchecked),
        (Status::Survived, None, Cause::Unknown),
    ];
    let mut script = marked("comparison", "func f(a): return a «>→>=» 0");
    for (status, changes_value, cause) in causes {
        let verdict = &mut script.entries[0].verdict;
        verdict.status = status;
        verdict.observed = changes_value.map(|changes_value| Observed { changes_value, operands: Vec::new() }.into());
        assert_eq!(explain(&script, &script.entries[0]).unwrap().cause, cause);
    }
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
            let script = marked("numeric", &format!("func f(a): return {code}"));
            let start = explain(&script, &script.entries[0]).unwrap().start;
            let a: i32 = start.split("exactly `").nth(1).unwrap()[..1].parse().unwrap();
            assert_ne!(answer(a, 5), answer(a, new), "{code}: {start}");
            assert!(start.ends_with(&format!("returns `{}`.", answer(a, 5))), "{code}: {start}");
        }
    }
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
fn literals_and_constants_cannot_vary() {
    for fixed in ["1_000", "(-1.5)", "0xff", "0b1", "\"a\"", "&'a'", "null", "[]", "MAX_2", "State.IDLE"] {
        assert!(phrases::is_fixed(fixed), "{fixed}");
    }
    for varying in ["a", "Enemy", "_1", "inf", "IDLE.a", "a + B.C", "\"a\" + b", "\"a\" + \"b\""] {
        assert!(!phrases::is_fixed(varying), "{varying}");
    }
}

#[test]
fn code_is_one_short_line_with_no_backtick() {
    assert_eq!([" a`b ", "a\nb"].map(phrases::code), ["`a'b`", "`a...`"]);
    assert_eq!(phrases::code("é".repeat(91)), format!("`{}...`", "é".repeat(90)));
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

#[test]
fn an_entry_of_the_manual_comes_whole_and_on_one_line() {
    let expected = "`break` and `continue` agree on the last item. Put the item that triggers the jump first, and one that \
                    counts after it. It is equivalent where the condition, once true, stays true for every later item.";
    assert_eq!((reference("loop-control").as_deref(), reference("unknown")), (Some(expected), None));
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
