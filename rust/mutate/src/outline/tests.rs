use super::*;
use std::fmt::Debug;

/// Asks about the place between `«` and `»`.
fn at<T>(marked: &str, ask: impl Fn(&Outline, Option<Site>) -> T) -> T {
    let span = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    let outline = read(&marked.replace(['«', '»'], ""));
    ask(&outline, outline.site(&span))
}

fn read(source: &str) -> Outline {
    Outline::read(source.into())
}

/// Without quotes, which would crowd the tables.
fn shown(value: impl Debug) -> String {
    format!("{value:?}").replace('"', "")
}

/// Each row has the body of `f(p)`, perhaps with more members, and the answer for its marked place.
#[track_caller]
fn check(ask: impl Fn(&Outline, &Site) -> String, table: &[(&str, &str)]) {
    for (body, expected) in table {
        let answer = at(&format!("func f(p):\n\t{body}\n"), |outline, site| ask(outline, &site.expect(body)));
        assert_eq!(answer, *expected, "{body}");
    }
}

#[test]
fn the_header_is_that_of_the_outermost_class() {
    for (source, name, base) in [
        ("@tool class_name A extends B.C", Some("A"), Some("B.C")),
        ("extends 'b.gd'; class_name A", Some("A"), Some("'b.gd'")),
        ("var a\nclass B extends C:\n\tpass\nclass D:\n\textends E", None, None),
    ] {
        let outline = read(source);
        assert_eq!((outline.class_name.as_deref(), outline.base.as_deref()), (name, base));
    }
}

#[test]
fn a_refused_script_has_no_members() {
    assert!(read(&format!("var a = {}1", "[".repeat(crate::MAX_NESTING + 1))).members.is_empty());
}

#[test]
fn a_member_has_its_kind_and_its_marks() {
    let outline = read(
        "enum E {}\nconst B = 1\n@export_multiline var c: String\n@onready var d = g(1)\nstatic func e() -> Array[int]: pass",
    );
    let row = |it: &Member| {
        shown((it.line, it.kind, it.is_exported, it.is_onready, it.is_static, &it.declared_type, it.parameters.len()))
    };
    assert_eq!(
        Vec::from_iter(outline.members.iter().map(row)),
        [
            "(1, Enum, false, false, false, None, 0)",
            "(2, Constant, false, false, false, None, 0)",
            "(3, Variable, true, false, false, Some(String), 0)",
            "(4, Variable, false, true, false, None, 0)",
            "(5, Function, false, false, true, Some(Array[int]), 0)",
        ]
    );
}

#[test]
fn a_function_has_parameters_locals_and_words() {
    let outline = read("func f(a, b: int, c := 1, d: Node = g(1, 2), ...e):\n\tvar h = i.j\n\tfor k in self.l: pass");
    let f = outline.member("f").unwrap();
    assert_eq!(
        shown(Vec::from_iter(f.parameters.iter().map(|it| (&it.name, &it.declared_type, &it.default)))),
        "[(a, None, None), (b, Some(int), None), (c, None, Some(1)), (d, Some(Node), Some(g(1, 2)))]"
    );
    assert_eq!(["a", "h", "k", "i"].map(|name| f.has_local(name)), [false, true, true, false]);
    assert_eq!(["b", "i", "j", "l", "1"].map(|word| f.words.contains(word)), [true, true, false, true, false]);
    assert_eq!(["self.a.b", "a[0]", "$A"].map(root), ["a", "a", ""]);
}

#[test]
fn a_member_is_used_by_the_others_of_its_class() {
    let outline = read(
        "var a\nfunc _f(): a\nvar b = a\nfunc g():\n\th()\n\th(1, a)\nfunc h(): pass\nclass C:\n\tvar a\n\tfunc i(): a",
    );
    let users = |name| {
        Vec::from_iter(outline.users_of(outline.member(name).unwrap()).map(|user| (user.class(), user.short_name())))
    };
    assert_eq!(users("a"), [(None, "_f"), (None, "b"), (None, "g")]);
    assert_eq!(users("C.a"), [(Some("C"), "i")]);
    let first = outline.first_use(&outline.members[0]).unwrap();
    assert_eq!((&*first.member.name, layers(&first)), ("g", "|h(1, a) Some(1)".into()));
}

#[test]
fn makeup_counts_what_the_code_holds() {
    let makeup = |body: &str| read(&format!("func f():\n\t{body}")).members.remove(0).makeup;
    let plain = |statements| Makeup { statements, ..Makeup::default() };
    for (body, expected) in [
        ("return", plain(1)),
        ("return -1", Makeup { returns_value: true, ..plain(1) }),
        ("var a = [-b, 'c' + d, e == f]", plain(1)),
        ("var a = (b) * c + d <= maxi(e, floor(f))", Makeup { calculations: 5, ..plain(1) }),
        ("while a: match b:\n\t\t1: pass\n\t\t2: pass", Makeup { branches: 3, ..plain(6) }),
        ("var a; a = 1; a.clear(); print(a)", plain(4)),
        ("var a; a.g(); b.clear(); c = 1; d.emit()", Makeup { side_effects: 4, ..plain(5) }),
        ("await $A", Makeup { glue: 2, awaits: true, ..plain(1) }),
        ("var a = [draw_line, modulate, b]", Makeup { presentation: 2, ..plain(1) }),
    ] {
        assert_eq!(makeup(body), expected, "{body}");
    }
}

#[test]
fn a_site_is_the_innermost_statement_on_one_line() {
    let site = |marked| at(marked, |_, site| site.map(|site| shown((&site.member.name, site.offset, site.code))));
    assert_eq!(site("var a\nfunc f():\n\tif «a»: g()").unwrap(), "(f, 17, if a)");
    assert_eq!(site("var a = g(func(): pass«,» 1)\nvar b").unwrap(), "(a, 0, var a = g(func(): pass, 1))");
    assert_eq!(site("var a\n«var» b = g( [ # why\n\t1,\n\t2\n] )").unwrap(), "(b, 6, var b = g( [1, 2] ))");
    assert_eq!([site("«extends» A\nvar b"), site("var a\n«signal» b")], [None, None]);
}

#[test]
fn each_statement_is_taken_apart() {
    check(
        |_, site| shown(site.statement),
        &[
            ("pass\nstatic «func» g(): pass", "Signature"),
            ("if «a»: pass", "If { condition: a }"),
            ("if a: pass\n\telif «b»: pass", "Elif { condition: b }"),
            ("if a: pass\n\t«else»: pass", "Else"),
            ("while «a»: pass", "While { condition: a }"),
            ("for a: int in «b»: pass", "For { variable: a, items: b }"),
            ("match «a»:\n\t\t1: pass", "Match { subject: a }"),
            ("match a:\n\t\t«1», 2: pass", "Arm { pattern: 1, 2 }"),
            ("var a: int = «1»", "Declaration { name: a, value: 1 }"),
            ("a.b += «1»", "Assignment { target: a.b, operator: +=, value: 1 }"),
            ("a.b.emit(«1»)", "Emission { signal: a.b, arguments: [1] }"),
            ("emit_signal(&'a', «1»)", "Emission { signal: a, arguments: [1] }"),
            ("«emit_signal»()", "Call(Call { receiver: , method: emit_signal, arguments: [] })"),
            ("await a.b(«1», 2)", "Call(Call { receiver: a, method: b, arguments: [1, 2] })"),
            ("return «a»", "Return { value: a }"),
            ("«break»", "Break"),
            ("«continue»", "Continue"),
            ("«a» + g()", "Other"),
        ],
    );
}

fn layers(site: &Site) -> String {
    let layer = |layer: &Layer| match layer {
        Layer::Operation(Operation { left, operator, right, part }) => format!("{left}|{operator}|{right} {part:?}"),
        Layer::Choice { yes, condition, no, part } => format!("{yes}|if {condition}|{no} {part:?}"),
        Layer::Call { call, argument } => {
            format!("{}|{}({}) {argument:?}", call.receiver, call.method, call.arguments.join(", "))
        }
        Layer::Field { owner, name } => format!("{owner}|.{name}"),
        Layer::Index { collection } => format!("{collection}[]"),
        Layer::Entry { key } => format!("{key}:"),
    };
    Vec::from_iter(site.layers.iter().map(layer)).join("; ")
}

#[test]
fn layers_go_from_the_place_outwards() {
    check(
        |_, site| layers(site),
        &[
            ("return «a» * b + c", "a|*|b Left; a * b|+|c Left"),
            ("if not a «<» b: pass", "a|<|b Middle; |not|a < b Right"),
            ("a = b not in «c»", "b|not in|c Right"),
            ("a = «b + c»", "b|+|c Middle"),
            ("for a in «b» + c: pass", "b|+|c Left"),
            ("a = b if c else «d» + 1", "d|+|1 Left; b|if c|d + 1 Right"),
            ("a = b if «c» else d", "b|if c|d Middle"),
            ("a.b(c, d[«1»])", "d[]; a|b(c, d[1]) Some(1)"),
            ("a.«b»(c).d()", "a|b(c) None"),
            ("a = b.c.«d».e", "b.c|.d"),
            ("a = {b = {'c': «1»}}", "'c':; b:"),
            ("a = {«b»: 1}", ""),
            ("a = [«b»]", ""),
            ("g()(«a»)", ""),
            ("a = b.c«.»d", ""),
            ("var «a» = 1", ""),
        ],
    );
}

#[test]
fn of_a_long_table_only_one_line_is_taken_apart() {
    let table = |before: usize, after: &str| {
        let marked = format!("var a = g({{\n{}\n'b': «1» + 2,{after}\n}})", " ".repeat(before));
        at(&marked, |_, site| layers(&site.unwrap()))
    };
    let longest_whole = MAX_EXPRESSION - "var a = g({\n\n'b': 1 + 2,\n})".len();
    assert_eq!(table(longest_whole, ""), "1|+|2 Left; 'b':; |g({'b': 1 + 2,}) Some(0)");
    assert_eq!(table(longest_whole + 1, ""), "1|+|2 Left; 'b':");
    assert_eq!(table(2 * MAX_EXPRESSION, ""), "1|+|2 Left; 'b':");
    assert_eq!(table(0, &" ".repeat(MAX_EXPRESSION)), "");
}

#[test]
fn a_condition_breaks_into_what_must_all_hold() {
    for (condition, truth, expected) in [
        ("a and (b<1 && !c)", true, "[Is(a, true), Comparison(b < 1), Is(c, false)]"),
        ("a == 1 or not b", false, "[Comparison(a != 1), Is(b, true)]"),
        ("a >= 1", false, "[Comparison(a < 1)]"),
        ("a or b", true, "[Is(a or b, true)]"),
        ("a not in b", true, "[Is(a not in b, true)]"),
    ] {
        assert_eq!(shown(clauses(condition, truth)), expected);
    }
}

#[test]
fn guards_are_what_the_blocks_around_ask_for() {
    let guard = |guard: &Guard| match guard {
        Guard::Condition { code, holds } => format!("{code} {holds}"),
        Guard::Matches { subject, pattern } => format!("{subject} is {pattern}"),
        Guard::NotEmpty { items } => format!("any {items}"),
    };
    check(
        |outline, site| Vec::from_iter(outline.guards(site).iter().map(guard)).join(", "),
        &[
            ("for a in b: while c: match d:\n\t\t1: «g()»", "any b, c true, d is 1"),
            (
                "if a: pass\n\telif b: pass\n\telif c: pass\n\telif d: «g()»\n\telif e: pass",
                "a false, b false, c false, d true",
            ),
            ("if a: pass\n\telse: «g()»", "a false"),
            ("if «a»: g()", ""),
            ("if a.any(func(): «g()»): pass", ""),
        ],
    );
}

#[test]
fn the_last_exit_is_the_nearest_jump_above() {
    check(
        |outline, site| shown(outline.last_exit(site)),
        &[
            ("if a: return\n\tif b: return\n\tif c: g()\n\tif «d»: return\n\tif e: return", "Some(b)"),
            ("while a: break\n\t«g()»", "None"),
        ],
    );
}

#[test]
fn a_site_knows_what_is_around_it() {
    check(|outline, site| shown(outline.subject(site)), &[("match a:\n\t\t1: «g()»", "Some(a)"), ("«g()»", "None")]);
    check(
        |outline, site| shown(outline.accessor(site)),
        &[("pass\nvar a:\n\tset(b): «g()»", "Some(set(b))"), ("«g()»", "None")],
    );
    check(
        |outline, site| shown(outline.loop_around(site)),
        &[("while a: if b: «g()»", "Some(While { condition: a })"), ("«g()»", "None")],
    );
    check(|outline, site| shown(outline.is_in_lambda(site)), &[("g(func(): «h()»)", "true"), ("if a: «g()»", "false")]);
    check(
        |outline, site| shown(outline.is_reassigned(site)),
        &[("var a = «1»; a = 2", "true"), ("var a = «1»; a += 2; b = 3", "false")],
    );
    check(
        |outline, site| shown(outline.block(site)),
        &[("if «a».any(func(): b):\n\t\tif c: d\n\t\te\n\telse: g\n\th", "[if c, e]"), ("if «a»: b\n\tc", "[b]")],
    );
}

fn effect(effect: Effect) -> String {
    match effect {
        Effect::Calls(call) => format!("Calls({})", call.method),
        Effect::Reports(call) => format!("Reports({})", call.method),
        other => shown(other),
    }
}

#[track_caller]
fn check_effects(table: &[(&str, &str)]) {
    check(|outline, site| outline.effect(site).map(effect).unwrap_or_default(), table);
}

#[test]
fn a_statement_may_be_its_own_effect() {
    check_effects(&[
        ("return «1»", "Returns"),
        ("a = «1»", "Sets(a)"),
        ("pass\nvar a = «1»", "Sets(a)"),
        ("a.append(«1»)", "Sets(a)"),
        ("a.emit(«1», 2)", "Emits { signal: a, arguments: 2 }"),
        ("a.print(«1»)", "Calls(print)"),
        ("printerr(«1»)", "Reports(printerr)"),
        ("assert(«a»)", "Reports(assert)"),
        ("DebugDraw.line(«1»)", "Reports(line)"),
        ("GameLog.info(«1»)", "Reports(info)"),
        ("Logger.info(«1»)", "Reports(info)"),
    ]);
}

#[test]
fn a_local_is_followed_to_where_it_is_read() {
    check_effects(&[
        ("var l = «1»; a = 2; b = l", "Sets(b)"),
        ("var l; a = l; l = «1»; b = l", "Sets(b)"),
        ("while c: a = p; p = «1»", "Sets(a)"),
        ("a = 1; p = «2»", ""),
        ("var l; l.x = «1»", "Sets(l.x)"),
        ("var l; l.append(«1»); return l", "Returns"),
        ("a = func(): return «1»", "Sets(a)"),
    ]);
}

#[test]
fn a_branch_or_a_jump_has_the_plainest_effect_that_it_decides() {
    check_effects(&[
        ("a = 1\n\tif «c»: print(1); g(); b = 1; d = 1", "Sets(b)"),
        ("if «c»: print(1); g(); h()", "Calls(g)"),
        ("if «c»: pass\n\tprint(1)", "Reports(print)"),
        ("if c: «return»\n\ta = 1", "Sets(a)"),
        ("while c: a = 1; «break»", "Sets(a)"),
        (&format!("«pass»{}; a = 1", "; pass".repeat(200)), ""),
    ]);
    check(|outline, site| shown(outline.effect_after(site)), &[("if c: «return 1»\n\ta = 1", "Some(Sets(a))")]);
    check(
        |outline, site| shown(outline.all_effects(site)),
        &[("a = 1; «b = 1»", "[Sets(a), Sets(b)]"), ("pass\nvar a:\n\tset(v): «a = v»\n\tget: return a", "[Sets(a)]")],
    );
}

#[test]
fn a_call_has_the_effect_of_its_function_on_the_object() {
    check_effects(&[
        ("«g()»\nfunc g(q): a[q] = 1", "Sets(a)"),
        ("«g()»\nfunc g(): a.emit()", "Emits { signal: a, arguments: 0 }"),
        ("«g()»\nfunc g(q): q.x = 1; q.a.emit(); var l; l.x = 1", "Calls(g)"),
        ("«b.g()»\nfunc g(): a = 1", "Calls(g)"),
        ("«g()»\nfunc h(): a = 1\nclass C:\n\tfunc g(): a = 1", "Calls(g)"),
    ]);
}
