use super::parse;
use crate::Trigger::{self, Probe};
use crate::{Filters, Operators, Script};

const EMIT: &str = "func f():\n\tdied.emit()";

fn operators(list: &str) -> Operators {
    list.parse().unwrap()
}

#[test]
fn two_operators_with_the_same_edit_make_one_mutant() {
    let mut script = parse(EMIT);
    let [mutant] = script.mutants() else { panic!("{:?}", script.mutants()) };
    let (id, name) = (mutant.id.clone(), mutant.operator.clone());
    assert_eq!(name, "signal-emit");
    assert!(script.is_made_by(0, &operators("classic")) && script.is_made_by(0, &operators("godot")));
    script.present(0, &operators("classic"), Filters::NONE);
    assert_eq!((&*script.mutants()[0].operator, &script.mutants()[0].id), ("statement-deletion", &id));
}

#[test]
fn a_comment_can_name_either_operator() {
    for name in ["signal-emit", "statement-deletion", "godot"] {
        assert!(parse(&format!("{EMIT} # mutiny: ignore[{name}]")).mutants()[0].ignored.is_some());
    }
}

#[test]
fn an_id_outlives_edits_in_the_blocks_of_its_statement() {
    let id = |block| parse(&format!("func f():\n\tif a:\n\t\t{block}")).mutants()[0].id.clone();
    assert_eq!(id("g()"), id("h()"));
}

/// Saved results and users' notes hold them.
#[test]
fn the_ids_of_classic_mutants_never_change() {
    let script = parse("func f() -> int:\n\tdied.emit()\n\treturn 1");
    assert_eq!(
        Vec::from_iter(script.mutants().iter().map(|mutant| &*mutant.id)),
        ["18csapetd", "k1cc2qg3p", "qeqfddky5"]
    );
}

#[test]
fn a_mutant_is_recalled_as_it_was_judged() {
    const PRINT: &str = "func f():\n\tprint(a)";
    for filters in [Filters::NONE, Filters::default()] {
        let mut earlier = parse(PRINT);
        earlier.present(0, &Operators::default(), filters);
        assert_eq!(earlier.mutants()[0].ignored.is_some(), filters != Filters::NONE);
        assert_eq!(parse(PRINT).recall(0, &earlier.mutants()[0]), *earlier.mutants()[0]);
    }
}

fn triggers(script: &Script, operator: &str) -> Vec<Trigger> {
    let own = script.mutants().iter().filter(|mutant| mutant.operator == operator);
    own.map(|mutant| script.trigger_of(mutant)).collect()
}

#[test]
fn a_mutant_goes_with_the_probe_that_precedes_its_effect() {
    let arms = parse("func f():\n\tmatch a:\n\t\t1: g()\n\t\t2 when b: g()\n\t\t3:\n\t\t\tconst C = 1\n\t\t\tg()");
    assert_eq!(triggers(&arms, "match-arm"), [Probe(1), Probe(0), Probe(0)]);
    assert_eq!(triggers(&parse("var a:\n\tset(b):\n\t\tconst C = 1\n\t\ta = C"), "setter"), [Probe(0)]);
    assert_eq!(triggers(&parse("func f() -> Callable: return func(): g()"), "return-value"), [Probe(0)]);
}

#[test]
fn a_functions_only_await_matters_to_its_callers_where_they_are_checked() {
    let mut script = parse("func f():\n\tawait a\nfunc g():\n\tawait a\n\tawait b");
    assert_eq!(triggers(&script, "await"), [Probe(0), Probe(1), Probe(2)]);
    script.forbid_redundant_await();
    let callers = Trigger::Names { names: vec!["f".into()], is_static: true };
    assert_eq!(triggers(&script, "await"), [callers, Probe(1), Probe(2)]);
}
