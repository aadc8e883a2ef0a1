use super::{encodings, parse};

const SOURCE: &str = "\
extends Node
enum { IDLE, BUSY }
const MAX = 1
@export
var hp = 1:
	get:
		return hp

class Inner:
	static func hit():
		var local = 1
# after
func hit(): pass
func hit(): pass
";

#[test]
fn each_member_is_a_scope_with_a_name_of_its_own() {
    let script = parse(SOURCE);
    let scopes: Vec<_> =
        script.scopes().iter().map(|scope| (&*scope.name, scope.first_line, scope.last_line)).collect();
    assert_eq!(
        scopes,
        [("IDLE", 2, 2), ("MAX", 3, 3), ("hp", 4, 7), ("Inner.hit", 10, 11), ("hit", 13, 13), ("hit#2", 14, 14)]
    );
    assert_eq!(script.mutants().last().unwrap().scope, "Inner.hit");
}

#[test]
fn finds_the_scope_at_a_line() {
    let script = parse(SOURCE);
    let names = [1, 4, 7, 8, 11, 99].map(|line| script.scope_at(line).map(|scope| &*scope.name));
    assert_eq!(names, [None, Some("hp"), Some("hp"), None, Some("Inner.hit"), None]);
}

#[test]
fn a_fingerprint_follows_the_code_alone() {
    let fingerprint = |source: &str| parse(source).scopes().last().unwrap().fingerprint.clone();
    let original = fingerprint("func f():\n\tif a:\n\t\tg('x\ny')\n\th()");
    for same in encodings("var b\nfunc f(): # why\n\n\tif a:\n\t\tg( 'x\ny' )\n# more\n\th()\n") {
        assert_eq!(fingerprint(&same), original);
    }
    for different in [
        "func f():\n\tif a:\n\t\tg('x\ny')\n\t\th()",
        "func f():\n\tif a:\n\t\tg('x\nz')\n\th()",
        "@rpc\nfunc f():\n\tif a:\n\t\tg('x\ny')\n\th()",
    ] {
        assert_ne!(fingerprint(different), original);
    }
}

#[test]
fn an_unclosed_string_ends_its_scope_on_its_own_line() {
    assert_eq!(parse("var a = 'b\n").scopes()[0].last_line, 1);
}
