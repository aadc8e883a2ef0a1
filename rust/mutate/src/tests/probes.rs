use super::parse;
use crate::{Alteration, Relation};
use std::cmp::Ordering;

/// Probes are numbered from 10, and shortened to keep the expectations readable.
fn probed(source: &str) -> String {
    parse(source).probed(10).replace("MutinyProbe.", "").replace("mutiny_probe_", "p")
}

fn probed_body(body: &str) -> String {
    probed(&format!("func f():\n\t{body}")).replacen("func f():\n\t", "", 1)
}

#[test]
fn each_statement_has_its_own_probe() {
    let script = parse("func f():\n\tawait a\n\tg(); return\n");
    assert_eq!(script.probe_count(), 3);
    assert_eq!(
        script.probed(7),
        "func f():\n\tMutinyProbe.hit(7); await a\n\tMutinyProbe.hit(8); g(); MutinyProbe.hit(9); return\n"
    );
}

#[test]
fn conditions_are_wrapped() {
    assert_eq!(
        probed_body("if(a): g()\n\telif a or b: g()"),
        "if passed(10) and ((a)): hit(11); g()\n\telif passed(12) and (a or b): hit(13); g()"
    );
    assert_eq!(probed_body("while not a: g() # why"), "while passed(10) and (not a): hit(11); g() # why");
}

#[test]
fn for_and_match_keep_their_expressions() {
    assert_eq!(probed_body("for a in b: g()"), "hit(10); for a in b: hit(11); g()");
    assert_eq!(probed_body("match a:\n\t\t1 when b: g()"), "hit(10); match a:\n\t\t1 when b: hit(11); g()");
}

#[test]
fn lambdas_and_accessors_are_functions() {
    assert_eq!(probed_body("g(func(): return a, b)"), "hit(10); g(func(): hit(11); return a, b)");
    assert_eq!(
        probed("var a:\n\tset(b): a = b\n\tget: return a"),
        "var a:\n\tset(b): hit(10); a = b\n\tget: hit(11); return a"
    );
}

#[test]
fn annotations_keep_their_target() {
    assert_eq!(probed_body("@warning_ignore('a')\n\tg()"), "hit(10); @warning_ignore('a')\n\tg()");
    assert_eq!(probed_body("@warning_ignore_start('a')\n\tg()"), "@warning_ignore_start('a')\n\thit(10); g()");
    assert_eq!(
        probed("@tool\n@export_group('a')\n@export\nvar a = 1"),
        "@tool\n@export_group('a')\nvar p10: bool = passed(10); @export\nvar a = 1"
    );
    assert_eq!(
        probed("class A:\n\tvar b\n\t@rpc\nvar c = 1"),
        "class A:\n\tvar b\n\t@rpc\nvar p10: bool = passed(10); var c = 1"
    );
}

#[test]
fn the_initialisers_of_a_class_share_a_probe() {
    assert_eq!(
        probed("var a\nvar b = 1\nvar c = 2\nclass D:\n\tvar e := 3"),
        "var a\nvar p10: bool = passed(10); var b = 1\nvar c = 2\nclass D:\n\tvar p11: bool = passed(11); var e := 3"
    );
    assert_eq!(
        probed("func f(): pass\n@onready var a = 1"),
        "func f(): hit(10); pass\n@onready var p11_ready: bool = passed(11); @onready var a = 1"
    );
}

#[test]
fn entering_the_tree_hits_the_initialisers_probe_too() {
    assert_eq!(
        probed("var a = 1\n@onready var b = 2"),
        "var p10: bool = passed(10); var a = 1\n@onready var p10_ready: bool = passed(10); @onready var b = 2"
    );
}

#[test]
fn some_places_take_no_probe() {
    for source in [
        "const A = 1\nstatic var b = 2\nvar c: set = d",
        "class A: var b = 1",
        "static func _static_init():\n\tg()",
        "func f():\n\tg(1 ? 2)",
    ] {
        assert_eq!(probed(source), source);
    }
}

#[test]
fn a_line_goes_with_its_first_probe() {
    let script = parse("var a = 1\nfunc f():\n\tif a: g()\n\n\tg(\n\t\t1)\n");
    assert_eq!(script.probed_lines(), [(1, 0), (3, 1), (5, 3)]);
}

#[test]
fn comparisons_of_numbers_are_watched() {
    for (body, expected) in [
        ("return not a + 1 < b.c[2] and d", "hit(10); return not compare(11, a + 1 , 2, b.c[2]) and d"),
        ("if(a)>=-1: pass", "if passed(10) and (compare(12, (a), 5,-1)): hit(11); pass"),
        (
            "if a: pass\n\telif b<c: pass",
            "if passed(10) and (a): hit(11); pass\n\telif passed(12) and (compare(14, b, 2,c)): hit(13); pass",
        ),
        ("g(a < b == 1)", "hit(10); g(compare(11, a , 2, b) == 1)"),
        ("return(a)==0", "hit(10); return compare(11, (a), 0,0)"),
        ("g(a < f(b > c))", "hit(10); g(compare(11, a , 2, f(compare(12, b , 4, c))))"),
    ] {
        assert_eq!(probed_body(body), expected);
    }
    for body in [
        "g(a == b, a != b, a == _1)",
        "g(h(func(): pass) < 1)",
        "const A = 1 < 2",
        "g(func(a = 1 < 2): pass)",
        "match a:\n\t\t1 < 2: pass",
        "g(1 == not a)",
    ] {
        assert!(!probed_body(body).contains("compare"), "{body}");
    }
}

#[test]
fn a_mutant_alters_a_watched_comparison_in_one_way() {
    let literal = |side, from, to| Some(Alteration::Literal { side, from, to });
    for (before, after, expected) in [
        ("a < 5", "a <= 5", Some(Alteration::Relation(Relation(3)))),
        ("a < 5", "false", Some(Alteration::Forced(false))),
        ("a < 5", "a < 6", literal(1, 5., 6.)),
        ("-1.5 < 5", "-1.4 < 5", literal(0, -1.5, -1.4)),
        ("a == (1_000)", "a == (999)", literal(1, 1000., 999.)),
        ("a < 999999999999999", "a < 999999999999998", literal(1, 1e15 - 1., 1e15 - 2.)),
        ("a < 999999999999999", "a < 1000000000000000", None),
        ("a < 1e3", "a < 2e3", None),
        ("a + 1 < 5", "a + 2 < 5", None),
        ("g(1, a < 5)", "g(2, a < 5)", None),
        ("g(a < 5, 1)", "g(a < 5, 2)", None),
    ] {
        let [before, after] = [before, after].map(|condition| format!("func f():\n\tif {condition}: pass"));
        let script = parse(&before);
        let mutant = script.mutants().iter().find(|mutant| mutant.apply(&before) == after).expect(&after);
        assert_eq!(
            script.watch_of(mutant).map(|(watch, how)| (watch.number, how)),
            expected.map(|how| (2, how)),
            "{after}"
        );
    }
}

#[test]
fn relations_are_numbered_as_in_godot() {
    let holding = |order| Vec::from_iter((0..6).filter(|&number| Relation(number).holds(order)));
    assert_eq!([Ordering::Less, Ordering::Equal, Ordering::Greater].map(holding), [[1, 2, 3], [0, 3, 5], [1, 4, 5]]);
}

#[test]
fn a_script_can_take_probes_without_having_mutants() {
    let source = "func f(): g()";
    let script = crate::Script::without_mutants(source.as_bytes()).unwrap();
    assert_eq!((script.mutants().len(), script.probed(0)), (0, parse(source).probed(0)));
}
