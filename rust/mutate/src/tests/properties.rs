use super::{encodings, parse};
use crate::{Position, Script, Trigger, ignore_edit};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;

const ATOMS: &[&str] = &["a", "größe", "0", "-1", "0x1F", "2.50", "true", "'é😀 # >'", "'''x\ny'''", "$A/%B.x"];
const CALLS: &[&str] = &["(not ?)", "abs(?)", "(? if a else -delta)", "[?].duplicate(true)", "mini(a, ?)"];
const INFIXES: &[&str] = &[" in ", " << ", " + ", "-", " * ", " ** ", " > ", "==", " and ", " or \\\n\t\t\t"];
const STATEMENTS: &[&str] = &[
    "a += ?",
    "return ? # 😀",
    "g(func(): return ?, 1)",
    "if ?: pass\n\telif ?:\n# off\n\t\tg()",
    "for b in ?: if b: g()",
    "while ?:\n\t\tawait g()",
    "match ?:\n\t\t1, 2: g()",
    "@warning_ignore('a')\n\tg(?)",
];

fn expression() -> impl Strategy<Value = String> {
    select(ATOMS).prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            (inner.clone(), select(INFIXES), inner.clone()).prop_map(|(a, infix, b)| format!("{a}{infix}{b}")),
            (select(CALLS), inner.clone()).prop_map(|(form, a)| form.replace('?', &a)),
            (inner.clone(), inner).prop_map(|(a, b)| format!("g({a},\n{b})")),
        ]
    })
}

fn body() -> impl Strategy<Value = String> {
    let statement = (select(STATEMENTS), expression()).prop_map(|(form, value)| form.replace('?', &value));
    vec(statement, 1..6).prop_map(|statements| format!("\t{}\n", statements.join("\n\t")))
}

fn script() -> impl Strategy<Value = String> {
    (expression(), body(), 0..4usize)
        .prop_map(|(value, body, encoding)| encodings(&format!("var a = {value}\nfunc f():\n{body}"))[encoding].clone())
}

/// A script with a stretch cut out, as while it is being typed.
fn damaged_script() -> impl Strategy<Value = String> {
    (script(), 0..200usize, 1..12usize)
        .prop_map(|(text, at, length)| text.chars().take(at).chain(text.chars().skip(at + length)).collect())
}

fn position(source: &str, offset: usize) -> Position {
    let lines: Vec<_> = source[..offset].trim_start_matches('\u{feff}').split('\n').collect();
    Position { line: lines.len() as u32, column: lines[lines.len() - 1].encode_utf16().count() as u32 + 1 }
}

fn ids_of_f(script: &Script) -> Vec<&str> {
    script.mutants().iter().filter(|mutant| mutant.scope == "f").map(|mutant| &*mutant.id).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutant_is_one_span_and_its_location_agrees(source in prop_oneof![script(), damaged_script()]) {
        let script = parse(&source);
        let (mut ids, mut edits) = (HashSet::new(), HashSet::new());
        prop_assert!(script.mutants().is_sorted_by_key(|mutant| mutant.span.start));
        for mutant in script.mutants() {
            prop_assert_ne!(&source[mutant.span.clone()], &mutant.replacement);
            prop_assert_eq!(mutant.location.start, position(&source, mutant.span.start));
            prop_assert_eq!(mutant.location.end, position(&source, mutant.span.end));
            prop_assert!(ids.insert(&mutant.id));
            prop_assert!(edits.insert((&mutant.span, &mutant.replacement)));
        }
    }

    #[test]
    fn a_mutant_is_readable_and_has_a_probe(source in script()) {
        let script = parse(&source);
        prop_assert_eq!(script.unread_lines(), [0; 0]);
        for mutant in script.mutants().iter().step_by(5) {
            prop_assert!(parse(&mutant.apply(&source)).unread_lines().is_empty());
            let trigger = script.trigger_of(mutant);
            prop_assert!(matches!(trigger, Trigger::Probe(probe) if probe < script.probe_count()));
        }
    }

    #[test]
    fn probes_keep_each_line_but_for_its_comparisons(source in prop_oneof![script(), damaged_script()]) {
        let probed = parse(&source).probed(0);
        prop_assert_eq!(probed.split('\n').count(), source.split('\n').count());
        for (line, probed_line) in source.split('\n').zip(probed.split('\n')) {
            let mut rest = probed_line.chars();
            prop_assert!(line.chars().filter(|character| !"<>=!".contains(*character)).all(|character| rest.any(|kept| kept == character)));
        }
    }

    #[test]
    fn ids_survive_edits_elsewhere_and_any_encoding(body in body(), other in body()) {
        let original = parse(&format!("func f():\n{body}"));
        for edited in encodings(&format!("func e():\n{other}\nfunc f():\n\tvar added = 1 # new\n{body}")) {
            let edited = parse(&edited);
            prop_assert_eq!(&ids_of_f(&edited)[2..], ids_of_f(&original));
        }
        let elsewhere = Script::parse("src/b.gd", original.source().as_bytes()).unwrap();
        prop_assert!(ids_of_f(&elsewhere).iter().all(|id| !ids_of_f(&original).contains(id)));
    }

    #[test]
    fn any_mutant_can_be_ignored_without_changing_the_code(source in script(), reason in "[a-z#\n \\[\\]\\\\]{0,9}") {
        let script = parse(&source);
        for (index, mutant) in script.mutants().iter().enumerate().step_by(5) {
            let edit = ignore_edit(&source, mutant.location.start.line, &mutant.operator, &reason).unwrap();
            let edited = parse(&edit.apply(&source));
            prop_assert!(edited.mutants()[index].ignored.is_some());
            prop_assert_eq!(edited.scopes(), script.scopes());
        }
    }
}
