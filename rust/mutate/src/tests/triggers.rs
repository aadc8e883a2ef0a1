use super::parse;
use crate::Trigger::{self, Load, Probe};

/// The trigger of the one `7` in the source.
fn trigger(source: &str) -> Trigger {
    parse(source).trigger_at(source.find('7').unwrap())
}

fn names(names: &[&str], is_static: bool) -> Trigger {
    Trigger::Names { names: names.iter().map(|name| name.to_string()).collect(), is_static }
}

#[test]
fn code_goes_with_the_probe_that_precedes_it() {
    assert_eq!(trigger("func f():\n\tif a: return\n\tg(7)"), Probe(2));
    assert_eq!(trigger("func f():\n\tif a: pass\n\telif 7: pass"), Probe(2));
    assert_eq!(trigger("func f():\n\tg(func(): return 7)"), Probe(1));
    assert_eq!(trigger("func f():\n\tg(func(): return 1, 7)"), Probe(0));
    assert_eq!(trigger("func f():\n\tmatch a:\n\t\t1: pass\n\t\t2 when 7: pass"), Probe(0));
}

#[test]
fn a_default_argument_goes_with_its_function() {
    assert_eq!(trigger("func e(): pass\nfunc f(a = 7):\n\tif a: pass"), Probe(1));
    assert_eq!(trigger("func f(a = func(): pass, b = 7): pass"), Probe(1));
    assert_eq!(trigger("func f(): return func(a = 7): pass"), Probe(1));
}

#[test]
fn an_initialiser_goes_with_its_class() {
    assert_eq!(trigger("var a = 1\nclass B:\n\tvar c = 2\n@onready var d = 7"), Probe(0));
    assert_eq!(trigger("var a = func(): return 7"), Probe(1));
}

#[test]
fn fixed_values_go_with_their_names() {
    assert_eq!(trigger("const A = 7"), names(&["A"], false));
    assert_eq!(trigger("enum E { A, B = 7 }"), names(&["E", "A", "B"], false));
    assert_eq!(trigger("enum { A, B = 7 }"), names(&["A", "B"], false));
    assert_eq!(trigger("static var a = [Vector2(7, 1)]:\n\tget: return g()"), names(&["a"], true));
    assert_eq!(trigger("func f():\n\tconst A = 7"), names(&["A"], false));
    assert_eq!(trigger("static var a = PackedByteArray([7])"), names(&["a"], true));
}

#[test]
fn the_rest_goes_with_loading() {
    for source in [
        "static var a = g(7)",
        "static var a = B.new(7)",
        "static var a = PackedThing(7)",
        "static var a = b[7]",
        "static func _static_init():\n\tif a: g(7)",
        "class A: var b = 7",
        "@abstract func f(a = 7)",
        "func f():\n\tif a:\n\t\tg(1 ? 7)",
    ] {
        assert_eq!(trigger(source), Load, "{source}");
    }
}

#[test]
fn mentions_are_whole_words_in_code_and_strings() {
    let script = parse(
        "const MAX = 1\nconst TWICE = MAX + MAX\nfunc f(a = MAX):\n\tg(MAX)\n\tg(MAX_HP) # MAX\n\tget('a\\tMAX')\n",
    );
    assert_eq!(script.mentions("MAX"), [names(&["MAX"], false), names(&["TWICE"], false), Probe(0), Probe(2)]);
    assert_eq!(script.mentions("MIN"), []);
    assert_eq!(parse("@export_range(0, MAX) var a = 1").mentions("MAX"), [Load]);
}
