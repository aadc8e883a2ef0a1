use super::*;
use crate::sample::marked;

fn skeleton(source: &str, runner: RunnerKind) -> TestSkeleton {
    let script = marked("comparison", source);
    test_skeleton("src/a.gd", &script, &script.entries[0], runner).unwrap()
}

#[test]
fn drafts_the_call_and_the_check() {
    let source = "class_name Purse\nfunc can_pay(price: int) -> bool:\n\treturn coins «>=→>» price";
    let expected = "\
extends GutTest


func test_can_pay_m0() -> void:
\t# src/a.gd:3: `>=` becomes `>`.
\t# Call `can_pay()` where `coins` is exactly `price`. Check that it returns `true`.
\t#var subject: Purse = Purse.new()
\t#var price: int = 0
\t#var result: bool = subject.can_pay(price)
\t#assert_eq(result, true)
\tfail_test(\"Fill in this test, then remove this line.\")
";
    assert_eq!(skeleton(source, RunnerKind::Gut).script, expected);
}

#[test]
fn each_framework_has_its_base_and_its_failure() {
    for (runner, base, failure) in
        [(RunnerKind::GdUnit4, "GdUnitTestSuite", "fail("), (RunnerKind::Plain, "Node", "assert(false, ")]
    {
        let script = skeleton("var a = b «>→>=» c", runner).script;
        assert!(script.starts_with(&format!("extends {base}\n")), "{script}");
        assert!(script.ends_with(&format!("\t{failure}\"Fill in this test, then remove this line.\")\n")), "{script}");
    }
}

#[test]
fn it_is_indented_as_the_script_is() {
    let indent = |body: &str| {
        let function = skeleton(&format!("func f():\n{body}return a «>→>=» b"), RunnerKind::Gut).function;
        function.lines().nth(1).unwrap().split('#').next().unwrap().to_owned()
    };
    assert_eq!(["\t", "  ", "\t\r\n\t# a\r\n    ", " # a\n\t\t"].map(indent), ["\t", "  ", "    ", "\t"]);
}

#[test]
fn its_name_is_snake_case_of_ascii() {
    assert_eq!(identifier("test HUDBar._größe2 a1B"), "test_hudbar_gr_e2_a1b");
    assert_eq!(identifier("test ItemBag.addAll"), "test_item_bag_add_all");
}
