use super::parse;
use crate::{MAX_BYTES, MAX_NESTING, Refusal, Script};

fn refusal(bytes: impl AsRef<[u8]>) -> Option<Refusal> {
    Script::parse("a.gd", bytes.as_ref()).err()
}

#[test]
fn refuses_what_is_not_utf8() {
    assert_eq!(refusal(b"var a\n# caf\xe9\n"), Some(Refusal::NotUtf8 { line: 2 }));
}

#[test]
fn refuses_what_is_too_large() {
    assert_eq!(refusal(vec![b'#'; MAX_BYTES + 1]), Some(Refusal::TooLarge { bytes: MAX_BYTES + 1 }));
}

#[test]
fn refuses_every_kind_of_deep_nesting() {
    let shapes: [fn(usize) -> String; 5] = [
        |depth| format!("var a = {}1{}", "[".repeat(depth), "]".repeat(depth)),
        |depth| format!("var a = {}b", "not ".repeat(depth)),
        |depth| format!("var a = {}1", "func(): return ".repeat(depth)),
        |depth| format!("func f(): {}pass", "if a: ".repeat(depth)),
        |depth| (0..=depth).map(|level| format!("{}class A:\n", " ".repeat(level))).collect(),
    ];
    for nested in shapes {
        assert_eq!(refusal(nested(MAX_NESTING)), None);
        assert!(matches!(refusal(nested(MAX_NESTING + 1)), Some(Refusal::TooDeep { .. })));
    }
}

#[test]
fn long_chains_need_no_stack() {
    for (link, count) in [(" + b", 20_000), (".x", 5_000), (" if true else b", 5_000)] {
        let source = format!("var a = b{}", link.repeat(count));
        let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || parse(&source));
        assert!(thread.unwrap().join().unwrap().mutants().len() >= count);
    }
}

#[test]
fn garbage_is_given_up_on() {
    let script = parse(&format!("func f():\n{}var a = 1\n", "\t? = else ) in\n".repeat(5_000)));
    assert_eq!((script.unread_lines().len(), script.mutants().len()), (5_001, 2));
}
