use super::{encodings, mutated_lines, parse};
use std::{fs, path::Path};

#[track_caller]
fn assert_read_in_full(source: &str) {
    let spellings = [source.into(), source.replace('\t', "  "), source.trim_end().into()];
    for source in spellings.iter().flat_map(|source: &String| encodings(source)) {
        let script = parse(&source);
        assert_eq!(script.unread_lines(), [0; 0], "{source}");
        let expected = source.replace("> 1", ">= 1");
        assert!(script.mutants().iter().any(|mutant| mutant.apply(&source) == expected), "{source}");
    }
}

#[test]
fn reads_the_files_that_the_grammar_misreads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "gd")).collect();
    assert!(!scripts.is_empty());
    for path in scripts {
        assert_read_in_full(&fs::read_to_string(path).unwrap());
    }
}

#[test]
fn reads_awkward_statements() {
    for body in [
        "return a and \\\n\t\t# why\n\t\tb > 1",
        "return f(&'a', ^'b', r'\\'', '''c'\n''') > 1",
        "return a if b else func(): return c > 1",
        "g(a if b else func(): return c, d > 1)",
        "var g = a if b else func():\n\t\tpass\n\treturn c > 1",
        "g(func(): if a: h(b > 1))",
        "g(func():\n\t\t%Label.hide()\n\t\t%Label.visible = a > 1\n\t)",
        "for a in b: if a: continue\n\telse: return a > 1",
        "if a: pass\n\telse: for b in c:\n\t\tg(b > 1)",
        "g(); while a > 1: pass",
        "return a.match(match, when) > 1",
    ] {
        assert_read_in_full(&format!("func f():\n\t{body}\n"));
    }
}

#[test]
fn reads_awkward_members() {
    assert_read_in_full("class A:\n\t'''About A.'''\n\tvar b = c > 1\n");
    assert_read_in_full("@abstract\nclass_name A extends 'b.gd'\n@abstract func f()\nfunc g(...a): if a > 1: pass\n");
}

#[test]
fn reads_deep_blocks() {
    let blocks: String = (1..100).map(|depth| format!("{}if a:\n", "\t".repeat(depth))).collect();
    assert_read_in_full(&format!("func f():\n{blocks}{}pass\n\telse: return a > 1\n", "\t".repeat(100)));
}

#[test]
fn annotations_have_no_mutants() {
    assert_eq!(mutated_lines(&parse("@export_range(0,\n\t1 + 2)\nvar a = 1\n")), [3]);
}

#[test]
fn skips_only_what_it_cannot_read() {
    for (source, unread, mutated) in [
        ("func f():\n\tg(1)\n\tg(1 ? 2)\n\tg(1)\n", &[3][..], &[2, 4][..]),
        ("func f():\n\tif 1 ? 2:\n\t\tg(1)\n\telif 1 ? 2: g()\n\telse: g(1)\n", &[2, 4], &[3, 5]),
        ("func f():\n\tmatch 1:\n\t\t1 ? 2:\n\t\t\tg(1)\n\t\tpass\n", &[3, 5], &[2, 4]),
        ("func f():\n\tmatch 1:\n\t\tpass\n\tfor a in 1: g()\n\tg(1)\n", &[3], &[2, 4, 5]),
        ("func f(a ? 1):\n\tg(1)\n", &[1], &[2]),
        ("var a = 1\nvar b = 1\nfunc f():\n\tg(1)\n\tg(1 ?\n\t\t2\n\t)\n\tg(1)\n", &[5, 6, 7], &[1, 2, 4, 8]),
        ("var a = 1\n@export\nvar b = 1 ? 2\n@export\nvar c = 1\n", &[2, 3], &[1, 5]),
        ("var a = 1\nvar b = ? 'c\n", &[2], &[1]),
        ("class A ?:\n\tvar b = 1\nvar c = 1\n", &[1, 2], &[3]),
        ("var a = 1\nvar b = [\n\t1 ? 2]\nvar c = 1\n", &[2, 3], &[1, 4]),
    ] {
        let script = parse(source);
        assert_eq!((script.unread_lines(), &mutated_lines(&script)[..]), (unread, mutated), "{source}");
    }
}

#[test]
fn a_long_function_is_read_past_an_error() {
    let script = parse(&format!("func f():\n\tg(1 ? 2)\n{}", "\tpass\n".repeat(200)));
    assert_eq!(script.unread_lines(), [2]);
}

#[test]
fn an_unread_member_is_still_a_scope() {
    let script = parse("var a\nvar b\n@export_range(0, 1)\nvar c = [\n\t1 ? 2]\nvar d");
    assert_eq!(
        Vec::from_iter(script.scopes().iter().map(|it| (&*it.name, it.first_line, it.last_line))),
        [("a", 1, 1), ("b", 2, 2), ("c", 3, 5), ("d", 6, 6)]
    );
}

#[test]
fn the_source_is_kept_as_it_is_on_disk() {
    let source = "\u{feff}var a\r\n";
    assert_eq!((parse(source).source(), &*parse(source).shared_source()), (source, source));
}
