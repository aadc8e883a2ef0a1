use super::parse;
use crate::{IdleBecause, ignore_edit};

/// Why the comparison and the boolean mutant of a line with this ending are ignored.
fn reasons(ending: &str) -> [Option<String>; 2] {
    let script = parse(&format!("var a = b > c or d {ending}\r\nvar e = 1\r\n"));
    assert_eq!(script.mutants()[3].ignored, None);
    [0, 2].map(|index| script.mutants()[index].ignored.clone())
}

#[test]
fn a_comment_sets_aside_the_operators_that_it_names() {
    let reason = |text: &str| Some(text.to_string());
    let default = reason("An ignore comment sets it aside.");
    assert_eq!(reasons("# mutiny: ignore"), [default.clone(), default.clone()]);
    assert_eq!(reasons("#gdmutant: ignore[boolean]"), [None, default]);
    assert_eq!(reasons("# mutiny: ignore[boolean, comparison] see #3"), [reason("see #3"), reason("see #3")]);
    assert_eq!(reasons("# old # mutiny: ignore[boolean] b # mutiny: ignore a"), [reason("a"), reason("b")]);
}

#[test]
fn other_text_sets_nothing_aside() {
    for ending in ["# mutiny: ignored", "# mutiny: ignore[]", "# mutiny: ignore[boolean", "+ '# mutiny: ignore'"] {
        assert_eq!(reasons(ending), [None, None], "{ending}");
    }
}

/// The lines whose mutants are set aside.
fn ignored_lines(source: &str) -> Vec<u32> {
    let script = parse(source);
    assert_eq!(script.idle_comments(), []);
    let ignored = script.mutants().iter().filter(|mutant| mutant.ignored.is_some());
    Vec::from_iter(std::collections::BTreeSet::from_iter(ignored.map(|mutant| mutant.location.start.line)))
}

#[test]
fn a_comment_above_or_in_a_function_sets_it_aside() {
    for (marked, expected) in [
        ("var a = 1\n#\n## About f.\n@rpc\nfunc f():\n\tg()\nvar b = 1", &[6][..]),
        ("var a = 1\nfunc f(): #\n\tg()\n\tg()\nvar b = 1", &[3, 4]),
        ("func f():\n\tg()\n\t#\nvar b = 1", &[2]),
        ("class A:\n\tfunc f():\n\t\tg()\n\t#\n\tfunc h():\n\t\tg()", &[6]),
        ("func e(): g()\nfunc f():\n\tg(); g(); g()\n\t#\nvar b = 1", &[3]),
        ("func f(): g()\n#\n@rpc('a')\nfunc h(): g()", &[4]),
        ("#\nconst A = [\n\t1]\nconst B = 1", &[2, 3]),
    ] {
        assert_eq!(ignored_lines(&marked.replacen('#', "# mutiny: ignore-function why", 1)), expected, "{marked}");
    }
}

#[test]
fn a_comment_anywhere_sets_the_file_aside() {
    assert_eq!(ignored_lines("var a = 1\nvar b = true\n# mutiny: ignore-file[numeric]\nvar c = 1"), [1, 4]);
}

#[test]
fn a_comment_that_does_nothing_is_reported() {
    for (comment, problem) in [
        ("\n# mutiny: ignore", IdleBecause::NoMutantOnLine),
        ("\nvar b = 1 # mutiny: ignore[boolean]", IdleBecause::NoMutantOnLine),
        ("\nvar b = 1 # mutiny: ignore[numeric, numric]", IdleBecause::UnknownOperator("numric".into())),
        ("\nvar b = 1 # mutiny: ignore-func", IdleBecause::Misspelled),
        ("\nvar b = 1 # mutiny: ignore[numeric", IdleBecause::Misspelled),
        ("\n# mutiny: ignore-function\nsignal b\nvar c = 1", IdleBecause::NoMutant),
        ("\n# mutiny: ignore-file[await]", IdleBecause::NoMutant),
    ] {
        let script = parse(&format!("var a = 1{comment}"));
        assert_eq!(Vec::from_iter(script.idle_comments().iter().map(|it| (it.line, &it.problem))), [(2, &problem)]);
    }
    let after_a_signal = parse("func f(): g()\nclass A:\n\t# mutiny: ignore-function\n\tsignal b");
    assert_eq!(after_a_signal.idle_comments()[0].problem, IdleBecause::NoMutant);
}

/// Ignores the comparison on the first line, and checks that this took effect.
fn ignoring(source: &str, reason: &str) -> String {
    let edited = ignore_edit(source, 1, "comparison", reason).unwrap().apply(source);
    assert!(parse(&edited).mutants()[0].ignored.is_some());
    assert_eq!(ignore_edit(&edited, 1, "comparison", reason), None);
    edited
}

#[test]
fn an_edit_adds_a_comment() {
    assert_eq!(ignoring("var a = b > c", ""), "var a = b > c  # mutiny: ignore[comparison]");
    assert_eq!(ignoring("var a = b > c \r\n", "x\n\ty\n"), "var a = b > c  # mutiny: ignore[comparison] x y\r\n");
    assert_eq!(ignoring("var a = b > c # old\n", "x"), "var a = b > c # old  # mutiny: ignore[comparison] x\n");
    assert_eq!(ignore_edit("var a = b > c", 2, "comparison", ""), None);
    assert_eq!(ignoring("var a = b > c", "see #3\0"), "var a = b > c  # mutiny: ignore[comparison] see #3");
    let second_line = ignore_edit("var a\nvar b = 1 \n", 2, "numeric", "").unwrap();
    assert_eq!((second_line.span, second_line.location.start.column), (15..16, 10));
}

#[test]
fn an_edit_extends_a_comment_with_the_same_reason() {
    let source = "var a = b > 1 # mutiny: ignore[numeric] x";
    assert_eq!(ignoring(source, "x"), "var a = b > 1 # mutiny: ignore[numeric, comparison] x");
    assert_eq!(ignoring(source, "y"), format!("{source}  # mutiny: ignore[comparison] y"));
}

#[test]
fn an_edit_goes_to_the_first_line_that_can_hold_a_comment() {
    assert_eq!(ignoring("var a = b > \\\n\tc\n", ""), "var a = b > \\\n\tc  # mutiny: ignore[comparison]\n");
    assert_eq!(ignoring("var a = b > '''\n'''\n", ""), "var a = b > '''\n'''  # mutiny: ignore[comparison]\n");
}

#[test]
fn a_reason_cannot_widen_the_comment() {
    assert_eq!(parse(&ignoring("var a = b > 1", "# mutiny: ignore")).mutants()[2].ignored, None);
}
