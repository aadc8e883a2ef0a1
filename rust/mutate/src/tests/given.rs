use super::{encodings, parse};
use crate::{Flaw, Misfit, Mutant, Script, Trigger};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SHOP: &str = "\
const TAX = 2
func buy(coins, price):
\t# Nobody gets credit.
\tif coins < price:  # \"é\"
\t\treturn coins
\tprint(\"é\")
\tprint(\"é\")
\treturn coins - price
class Till:
\t@warning_ignore(\"unused_parameter\")
\tstatic func write(file, text):
\t\tif not FileAccess.file_exists(\"user://a\"):
\t\t\tfile.store_string(text)
";
const BUY: &str = "func buy(coins, price):\n  if coins < price:\n    return coins\n  print(\"é\")\n  print(\"é\")\n  \
                   return coins - price\n";

fn proposed(source: &str, old: &str, new: &str) -> Result<(Script, Mutant), Misfit> {
    let mut script = parse(source);
    script.propose("mine", old, new)?;
    let mutant = script.mutants().iter().find(|mutant| mutant.is_given()).unwrap().clone();
    Ok((script, Mutant::clone(&mutant)))
}

fn suggested(source: &str, function: &str, variant: &str) -> Result<Mutant, Flaw> {
    let script = parse(source);
    script.mutant_of("src/a.gd", &script.vet("src/a.gd", function, variant)?)
}

#[test]
fn a_proposal_is_narrowed_to_whole_tokens() {
    let change = |old, new| {
        let (_, mutant) = proposed(SHOP, old, new).unwrap();
        (&SHOP[mutant.span], mutant.replacement, mutant.scope)
    };
    assert_eq!(change("if coins < price", "if coins <= price"), ("<", "<=".into(), "buy".into()));
    assert_eq!(change("coins - price", "coins - my_price"), ("price", "my_price".into(), "buy".into()));
    assert_eq!(change("not File", "File"), ("not ", "".into(), "Till.write".into()));
    assert_eq!(change("TAX = 2", "TAX = -2"), ("2", "-2".into(), "TAX".into()));
    assert_eq!(change("coins - price", "coins + price"), ("-", "+".into(), "buy".into()));
    assert_eq!(
        change("coins - price", "my_coins - prices"),
        ("coins - price", "my_coins - prices".into(), "buy".into())
    );
    assert_eq!(change("store_string(text)", "store_string(text).a"), (")", ").a".into(), "Till.write".into()));
    assert_eq!(change("coins - price", "joins - trice"), ("coins - price", "joins - trice".into(), "buy".into()));
}

#[test]
fn a_proposal_must_match_once_and_change_code() {
    let misfit = |old, new| proposed(SHOP, old, new).err();
    assert_eq!(misfit("print(", "str("), Some(Misfit::Ambiguous { count: 2, line: 6 }));
    assert_eq!(misfit("    return coins", ""), Some(Misfit::NotFound));
    assert_eq!(misfit("", "a"), Some(Misfit::NotFound));
    assert_eq!(misfit("Nobody", "Everybody"), Some(Misfit::Unchanged));
}

#[test]
fn line_endings_and_a_bom_change_no_given_mutant() {
    let variant = BUY.replace("    return coins\n", "    coins = 0\n    return price\n");
    let id = suggested(SHOP, "buy", &variant).unwrap().id;
    let expected = encodings(&SHOP.replace("\t\treturn coins\n", "\t\tcoins = 0\n\t\treturn price\n"));
    for (source, expected) in encodings(SHOP).iter().zip(expected) {
        let (_, proposal) = proposed(source, "\t\treturn coins\n", "\t\tcoins = 0\n\t\treturn price\n").unwrap();
        let suggestion = suggested(source, "buy", &variant).unwrap();
        assert_eq!([proposal.apply(source), suggestion.apply(source)], [expected.as_str(); 2]);
        assert_eq!(suggestion.id, id);
    }
}

#[test]
fn all_of_a_function_leads_to_an_edit_of_its_body_and_loading_to_any_other() {
    let triggers = |old, new| {
        let (script, mutant) = proposed(SHOP, old, new).unwrap();
        script.triggers_of_given(&mutant)
    };
    assert_eq!(triggers("\t\treturn coins\n", "\t\tpass\n\tcoins += 1\n"), [0, 1, 2, 3, 4].map(Trigger::Probe));
    for (old, new) in [
        ("TAX = 2", "TAX = 3"),
        ("func buy", "func _init"),
        ("coins - price\n", "coins\nstatic var a = 1\n"),
        ("coins - price", "await coins"),
    ] {
        assert_eq!(triggers(old, new), [Trigger::Load], "{new}");
    }
}

#[test]
fn a_variant_becomes_the_fewest_lines_that_occur_once() {
    let script = parse(SHOP);
    let lines = |variant: &str| script.vet("src/a.gd", "buy", variant).map(|it| (it.old, it.new)).unwrap();
    assert_eq!(lines(&BUY.replace("< price", "< 0")), ("\tif coins < price:".into(), "\tif coins < 0:".into()));
    let (old, new) = lines(&BUY.replacen("print(\"é\")", "coins = 0", 1));
    assert_eq!((&*old, &*new), ("\t\treturn coins\n\tprint(\"é\")", "\t\treturn coins\n\tcoins = 0"));
    let (old, new) = lines(&BUY.replacen("  print", "    print", 1));
    assert_eq!((&*old, &*new), ("\t\treturn coins\n\tprint(\"é\")", "\t\treturn coins\n\t\tprint(\"é\")"));
    let (old, new) = lines(&BUY.replace("  return coins - price\n", ""));
    assert_eq!((&*old, &*new), ("\tprint(\"é\")\n\treturn coins - price", "\tprint(\"é\")"));
}

#[test]
fn a_suggestion_outlives_comments_and_moves_but_not_edits() {
    let script = parse(SHOP);
    let suggestion = script.vet("src/a.gd", "buy", &BUY.replace("< price", "< 0")).unwrap();
    let mutant = script.mutant_of("src/a.gd", &suggestion).unwrap();
    assert_eq!(script.suggestion_of(&mutant).as_ref(), Some(&suggestion));

    let moved = format!("var a\n{}", SHOP.replace("< price:  #", "<price: # mutiny: ignore[suggested] known"));
    let mut moved = parse(&moved);
    moved.adopt("src/a.gd", &suggestion).unwrap();
    let again = moved.mutants().iter().find(|other| other.id == mutant.id).unwrap();
    assert_eq!((again.location.start.line, again.ignored.as_deref()), (5, Some("known \"é\"")));
    assert_eq!(moved.idle_comments(), []);
    assert_eq!(parse(&SHOP.replace("- price", "- 1")).mutant_of("src/a.gd", &suggestion), Err(Flaw::Stale));
}

#[test]
fn an_inner_function_is_shown_and_taken_back_without_its_margin() {
    let text = parse(SHOP).function_text("Till.write").unwrap();
    assert!(text.starts_with("static func write(file, text):\n\tif not"), "{text}");
    let mutant = suggested(SHOP, "Till.write", &text.replace("if not", "if text and not")).unwrap();
    assert_eq!(mutant.apply(SHOP), SHOP.replace("if not", "if text and not"));
    assert_eq!(parse(SHOP).function_names(), ["buy", "Till.write"]);
}

#[test]
fn an_unfit_variant_is_dropped_with_its_reason() {
    for (variant, flaw) in [
        (BUY.replace("  print", "  # Aha.\n\n  print"), Flaw::Unchanged),
        (BUY.replace("< price", "<=price"), Flaw::Duplicate),
        (BUY.replace("coins - price", "coins -"), Flaw::DoesNotParse),
        (BUY.replace("- price", "\0"), Flaw::DoesNotParse),
        (BUY.replace("- price", "- (price"), Flaw::LeavesFunction),
        (BUY.replace("- price", "- \"price"), Flaw::LeavesFunction),
        (BUY.replace("- price\n", "\\"), Flaw::LeavesFunction),
        (BUY.replace("price):", "price) -> int:"), Flaw::LeavesFunction),
        (BUY.replace("buy(", "sell("), Flaw::LeavesFunction),
        (format!("{BUY}static func _static_init():\n  pass"), Flaw::LeavesFunction),
        (format!("var a\n{BUY}"), Flaw::LeavesFunction),
        (String::new(), Flaw::LeavesFunction),
    ] {
        assert_eq!(suggested(SHOP, "buy", &variant).err(), Some(flaw), "{variant}");
    }
}

#[test]
fn a_variant_gains_no_power() {
    for (code, word) in [
        ("OS.execute('a', [])", "OS"),
        ("FileAccess.file_exists(\"user://a\")", "FileAccess"),
        ("load('res://a.gd')", "load"),
        ("preload('res://a.gd')", "preload"),
        ("coins.call('free')", "call"),
        ("Engine.get_singleton('OS')", "get_singleton"),
        ("HTTPClient.new()", "HTTPClient"),
        ("str_to_var('Object(Node)')", "str_to_var"),
        ("Saves.wipe()", "Saves"),
    ] {
        let variant = BUY.replace("coins - price", code);
        assert_eq!(suggested(SHOP, "buy", &variant).err(), Some(Flaw::NewPower(word.into())), "{code}");
    }
    assert!(suggested(SHOP, "buy", &BUY.replace("coins - price", "Vector2.ONE.x * TAX + len('OS')")).is_ok());

    let write = parse(SHOP).function_text("Till.write").unwrap();
    for (old, new, word) in [
        ("file_exists", "get_md5", "FileAccess"),
        ("user://a", "/a", "FileAccess"),
        ("file.store_string(text)", "file.resize(0)", "resize"),
        ("\tif not", "\ttext = '/a'\n\tif not", "'/a'"),
    ] {
        assert_eq!(suggested(SHOP, "Till.write", &write.replace(old, new)).err(), Some(Flaw::NewPower(word.into())));
    }
}

#[test]
fn a_line_added_at_the_end_belongs_to_its_function() {
    assert_eq!(suggested(SHOP, "buy", &format!("{BUY}  pass")).unwrap().scope, "buy");
}

#[test]
fn a_suggestion_is_adopted_once() {
    let mut script = parse(SHOP);
    let suggestion = script.vet("src/a.gd", "buy", &BUY.replace("< price", "< 0")).unwrap();
    assert_eq!([(); 2].map(|()| script.adopt("src/a.gd", &suggestion)), [Ok(()), Err(Flaw::Duplicate)]);
    assert!(script.mutants().is_sorted_by_key(|mutant| mutant.span.start));
}

#[test]
fn only_a_function_with_a_body_and_a_line_of_its_own_takes_suggestions() {
    let script = parse("var a: int\nfunc f(b: int): pass\n@rpc func g(): pass\n@abstract\nfunc h(b: int)\nfunc i():");
    assert_eq!(script.function_names(), ["f"]);
    assert_eq!(script.function_text("f").unwrap(), "func f(b: int): pass");
}

#[test]
fn a_variant_is_indented_as_its_script_is() {
    for (source, variant, expected) in [
        ("func f(): pass", "func f():\n  if a:\n    g()", "func f():\n\tif a:\n\t\tg()"),
        ("var a = [\n  1]\nfunc f(): pass", "func f():\n\tg()", "var a = [\n  1]\nfunc f():\n  g()"),
        ("func f():\n\tpass", "  func f():\n    if a:\n      g()", "func f():\n\tif a:\n\t\tg()"),
        ("func f(\n\t\ta):\n\tpass", "func f(\n    a):\n  g(\n1)", "func f(\n\t\ta):\n\tg(\n1)"),
    ] {
        assert_eq!(suggested(source, "f", variant).unwrap().apply(source), expected);
    }
}

#[test]
fn a_variant_may_change_the_code_around_a_power() {
    let source = "func f(a):\n\tif OS.has_feature(a)[0] and a: a.b()";
    assert!(suggested(source, "f", &source.replace("and a", "and not a")).is_ok());
    for (old, new) in [("(a)[0]", "(not a)[0]"), ("[0]", "[1]")] {
        assert_eq!(suggested(source, "f", &source.replace(old, new)).err(), Some(Flaw::NewPower("OS".into())));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_proposal_gives_exactly_the_edited_text(start in 0..SHOP.len(), length in 0..40usize, new in "[ \t\néè#\"a<=(]{0,6}") {
        let (start, end) = (SHOP.floor_char_boundary(start), SHOP.floor_char_boundary(start + length));
        if let Ok((_, mutant)) = proposed(SHOP, &SHOP[start..end], &new) {
            prop_assert_eq!(mutant.apply(SHOP), [&SHOP[..start], &new, &SHOP[end..]].concat());
        }
    }

    #[test]
    fn a_kept_variant_changes_its_function_alone(start in 0..BUY.len(), length in 0..12usize, new in "[ \t\n\\\\#\"a1:(]{0,4}") {
        let (start, end) = (BUY.floor_char_boundary(start), BUY.floor_char_boundary(start + length));
        if let Ok(mutant) = suggested(SHOP, "buy", &[&BUY[..start], &new, &BUY[end..]].concat()) {
            let (before, after) = (parse(SHOP), parse(&mutant.apply(SHOP)));
            let is_same = before.scopes().iter().zip(after.scopes()).map(|(a, b)| a.fingerprint == b.fingerprint);
            prop_assert_eq!(Vec::from_iter(is_same), [true, false, true]);
        }
    }
}
