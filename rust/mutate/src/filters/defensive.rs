//! Precautions against what should never happen. Only the changes that take one away are set aside.

use super::statements::{calls, does_only, mentions};
use super::{Filter, Finds, assertions, logging};
use crate::operators::{Edit, Facts};
use crate::syntax::expressions::{Call, Code, terms, unwrapped};
use crate::syntax::{Kind, Node, Token, TokenKind};

pub const FILTER: Filter = Filter {
    name: "defensive",
    why: "this change only takes away a precaution",
    finds: &[
        Finds::Check(usual_outcome),
        Finds::Edits(spoils_a_fallback),
        Finds::Edits(drops_a_second_check),
        Finds::Edits(copies_an_argument_less_deeply),
    ],
};

/// Why an object is expected to be there.
#[derive(PartialEq)]
enum Expected {
    /// It is a node of the scene.
    Node,
    /// It is a private member that the script never sets to `null`.
    Part,
    /// It is an argument with no default, or what a loop goes through.
    Given,
}

fn usual_outcome<'t>(condition: Node<'t>, block: Node<'t>, facts: &Facts<'t>) -> Option<bool> {
    if finds_all(condition, block, facts) {
        return Some(true);
    }
    let any_is_missing =
        terms(condition.tokens(), &["or", "||"]).iter().all(|term| presence(term, facts) == Some(false));
    (any_is_missing && gives_up(block, facts)).then_some(false)
}

/// Whether the condition only asks if objects are there, for code that then uses the first.
fn finds_all<'t>(condition: Node<'t>, user: Node, facts: &Facts<'t>) -> bool {
    let terms = terms(condition.tokens(), &["and", "&&"]);
    terms.iter().all(|term| presence(term, facts) == Some(true))
        && user.tokens().windows(2).any(|pair| pair[0].text == terms[0][0].text && matches!(pair[1].text, "." | ","))
}

fn gives_up<'t>(block: Node<'t>, facts: &Facts<'t>) -> bool {
    let reports = |statement| assertions::complains(statement) || logging::logs(statement, facts);
    let first_act = block.children().find(|&statement| !does_only(statement, &reports));
    first_act.is_some_and(|act| matches!(act.first_token().text, "return" | "continue"))
}

/// What the term comes to when the object that it asks about is there, as expected.
fn presence<'t>(term: Code<'t>, facts: &Facts<'t>) -> Option<bool> {
    match term {
        [not, rest @ ..] if matches!(not.text, "not" | "!") => presence(unwrapped(rest), facts).map(|there| !there),
        [name, relation, null] if null.text == "null" => expected(name, facts).map(|_| relation.text == "!="),
        [name] => {
            let is_object =
                || facts.declarations.type_of(term).is_some_and(|it| !it.is_builtin() && it.name != "Variant");
            (expected(name, facts)? == Expected::Node || is_object()).then_some(true)
        }
        _ => {
            let call = Call::ending(term)?;
            match (call.receiver(), call.name()) {
                (None, "is_inside_tree" | "is_node_ready") => Some(true),
                (Some([name]), "is_valid" | "has_method") => {
                    (expected(name, facts)? != Expected::Given).then_some(true)
                }
                _ => None,
            }
        }
    }
}

fn expected(name: &Token, facts: &Facts) -> Option<Expected> {
    let declaration = facts.declarations.of(name).filter(|_| !facts.declarations.is_ever_cleared(name.text))?;
    match declaration.kind() {
        Kind::Variable if looks_up_a_node(declaration.tokens()) => Some(Expected::Node),
        Kind::Variable => (declaration.is_member() && name.text.starts_with('_')).then_some(Expected::Part),
        Kind::For => Some(Expected::Given),
        _ => (is_parameter(declaration) && !mentions(declaration.tokens(), "null")).then_some(Expected::Given),
    }
}

fn is_parameter(declaration: Node) -> bool {
    declaration.parent().is_some_and(|holder| holder.kind() == Kind::Parameters)
}

/// In its own scene: another node may well lack a child.
fn looks_up_a_node(code: Code) -> bool {
    let is_lookup = |call: Call| {
        !call.is_method()
            && matches!(call.name(), "get_node" | "get_node_or_null" | "find_child" | "get_parent" | "get_viewport")
    };
    code.iter().any(|token| token.kind == TokenKind::NodePath) || calls(code).any(is_lookup)
}

/// In `a.b if a else 0`, never takes the `0`, or changes it.
fn spoils_a_fallback<'t>(node: Node<'t>, edit: &Edit, facts: &Facts<'t>) -> bool {
    let Some(ternary) = [Some(node), node.parent()].into_iter().flatten().find(|it| it.kind() == Kind::Ternary) else {
        return false;
    };
    let [value, condition, fallback] = Vec::from_iter(ternary.children())[..] else { return false };
    (edit.span == fallback.span() || edit.span == condition.span() && edit.replacement == "true")
        && finds_all(condition, value, facts)
}

/// In `a and is_instance_valid(a)`, a freed object has already failed the first.
fn drops_a_second_check(node: Node, _: &Edit, _: &Facts) -> bool {
    let at = node.cursor();
    let first = if (at.text(-3), at.text(-2)) == ("!=", "null") { -4 } else { -2 };
    node.kind() == Kind::Atom
        && (at.text(0), at.text(2), at.text(3)) == ("is_instance_valid", at.text(first), ")")
        && matches!(at.text(-1), "and" | "&&")
        && matches!(at.text(first - 1), "if" | "elif" | "and" | "&&" | "(")
}

/// Dropping the copy altogether is still a mutant.
fn copies_an_argument_less_deeply(node: Node, _: &Edit, facts: &Facts) -> bool {
    let copy = node.cursor().step(-2).and_then(Call::at).filter(|call| call.name() == "duplicate");
    node.first_token().text == "true"
        && matches!(copy.and_then(Call::receiver), Some([name]) if facts.declarations.of(name).is_some_and(is_parameter))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "@onready var bar = $Bar\nvar _shop: Shop\nvar _done: Callable\nvar _count: int\n\
        var _any: Variant\nvar _loose\nvar target: Node\nvar _held: Item\nconst _KIND = Item\n\
        func drop(): _held = null\nfunc f(item: Item, spare: Item = null):\n\t";

    /// Which value of the condition is set aside.
    #[track_caller]
    fn check(body: &str, condition: &str, value: Option<&str>) {
        let aside = FILTER.set_aside(HEADER, &body.replace('?', condition));
        let forced = ["true", "false"].into_iter().filter(|value| aside.contains(&body.replace('?', value)));
        assert_eq!(Vec::from_iter(forced), Vec::from_iter(value), "{condition}");
    }

    #[test]
    fn sets_aside_only_the_changes_that_take_a_check_away() {
        FILTER.check_edits(
            HEADER,
            "if not item or !bar: return 1",
            &["if false: return 1", "if not item and !bar: return 1", "if not item or !bar: pass"],
        );
        FILTER.check_edits(
            HEADER,
            "if _shop and bar: _shop.g()",
            &["if true: _shop.g()", "if _shop or bar: _shop.g()"],
        );
    }

    #[test]
    fn knows_what_is_expected_to_be_there() {
        for missing in ["item == null", "not (_shop)", "_loose == null", "not bar", "not _done.is_valid()"] {
            check("if ?: return", missing, Some("false"));
        }
        check("if ?: return", "not is_inside_tree() or not bar.has_method('a')", Some("false"));
        check("for a in b:\n\t\tif ?: continue", "a == null", Some("false"));
        check("var a = get_node_or_null(b)\n\tif ?: a.g()", "a", Some("true"));
        check("if ?: g(item, 1)", "item != null", Some("true"));
    }

    #[test]
    fn leaves_what_may_well_be_missing() {
        for name in ["spare", "target", "_held", "inherited", "_KIND", "item.owner"] {
            check("if ?: return", &format!("{name} == null"), None);
        }
        for value in ["find(b)", "item.get_node_or_null(b)"] {
            check(&format!("var _a = {value}\n\tif ?: return"), "_a == null", None);
        }
    }

    #[test]
    fn leaves_checks_that_ask_more() {
        for more in ["not _count", "not _any", "not _loose", "item == bar", "not item or a", "not item and not bar"] {
            check("if ?: return", more, None);
        }
        for more in ["not item.has_method('a')", "not bar.is_inside_tree()", "not is_on_floor()", "not bar.is_on()"] {
            check("if ?: return", more, None);
        }
        check("if ?: bar.g()", "bar and a", None);
        check("if ?: bar.g()", "-bar", None);
    }

    #[test]
    fn leaves_checks_that_lead_to_other_work() {
        check("if ?:\n\t\tpush_error(a)\n\t\tif a: print(a)\n\t\treturn", "not bar", Some("false"));
        check("if ?:\n\t\tg()\n\t\treturn", "not bar", None);
        check("if ?: _shop = Shop.new()", "not _shop", None);
        check("if ?: bar.g()\n\telse: g()", "bar", None);
        check("if ?: return _shop if a.b else c", "_shop", None);
    }

    #[test]
    fn sets_aside_a_fallback_for_what_is_expected() {
        FILTER.check_edits(
            HEADER,
            "x = item.a(1) if item else true",
            &["x = item.a(1) if true else true", "x = item.a(1) if item else false"],
        );
        FILTER.check_edits(HEADER, "x = spare.a if spare else 0", &[]);
    }

    #[test]
    fn sets_aside_a_second_check_for_a_freed_object() {
        FILTER.check_edits(HEADER, "if a and is_instance_valid(a): g()", &["if a and true: g()"]);
        FILTER.check_edits(HEADER, "if a != null and is_instance_valid(a): g()", &["if a != null and true: g()"]);
        for first in ["b and", "a or", "not a and", "b.a and", "a == null and"] {
            FILTER.check_edits(HEADER, &format!("if {first} is_instance_valid(a): g()"), &[]);
        }
        FILTER.check_edits(HEADER, "if a and is_instance_valid(a.b) or (a and absf(a)): g()", &[]);
    }

    #[test]
    fn sets_aside_the_depth_of_an_arguments_copy() {
        FILTER.check_edits(HEADER, "x = item.duplicate(true)", &["x = item.duplicate(false)"]);
        FILTER.check_edits(HEADER, "g(_shop.duplicate(true), item.duplicate(false), item.copy(true))", &[]);
    }
}
