use crate::parse;
use mutiny_mutate::ignore_edit;

/// Why the comparison and the boolean mutant of a line with this ending are ignored.
fn reasons(ending: &str) -> [Option<String>; 2] {
    let script = parse(&format!("var a = b > c or d {ending}\r\nvar e = 1\r\n"));
    assert_eq!(script.mutants()[2].ignored, None);
    [0, 1].map(|index| script.mutants()[index].ignored.clone())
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
    assert_eq!(parse(&ignoring("var a = b > 1", "# mutiny: ignore")).mutants()[1].ignored, None);
}
