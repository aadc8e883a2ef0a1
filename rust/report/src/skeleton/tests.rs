use super::*;
use crate::sample::marked;

fn skeleton(operator: &str, source: &str, runner: RunnerKind) -> String {
    let script = marked(operator, source);
    test_skeleton("src/a.gd", &script, &script.entries[0], runner).unwrap().script
}

#[test]
fn drafts_the_call_and_the_check() {
    let source = "class_name Purse\nfunc _init(coins: int, b = 1): pass\nfunc can_pay(price: int) -> bool:\n\treturn coins «>=→>» price";
    let expected = "\
extends GutTest


func test_can_pay_m0() -> void:
\t# src/a.gd:4: `>=` becomes `>`.
\t# Call `can_pay()` where `coins` is exactly `price`. Check that it returns `true`.
\t#var subject: Purse = Purse.new(0)
\t#var price: int = 0
\t#var result: bool = subject.can_pay(price)
\t#assert_eq(result, true)
\tfail_test(\"Fill in this test, then remove this line.\")
";
    assert_eq!(skeleton("comparison", source, RunnerKind::Gut), expected);
}

#[test]
fn a_node_is_added_and_freed_and_its_signal_heard() {
    let source = "extends Node2D\nfunc hit():\n  «died.emit(1)→pass»";
    let text = skeleton("signal-emit", source, RunnerKind::GdUnit4);
    for line in [
        "\n  #var subject: Variant = auto_free(preload(\"res://src/a.gd\").new())\n  #add_child(subject)\n",
        "#subject.died.connect(func(a1: Variant) -> void: emissions.append([a1]))\n",
        "#assert_that(emissions).is_equal(expected)\n",
    ] {
        assert!(text.contains(line), "{text}");
    }
    assert!(skeleton("signal-emit", source, RunnerKind::Plain).contains("#subject.free()"));
}
