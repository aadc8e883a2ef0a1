//! The mutants that plainly behave as the original does, so that no test can kill them.

use super::statements::{HORIZON, assignment, mentions};
use super::{Filter, Finds};
use crate::operators::{Edit, Facts};
use crate::syntax::expressions::{Code, Cursor, is_same};
use crate::syntax::{Kind, Node};

pub const FILTER: Filter =
    Filter { name: "equivalent", why: "this change makes no difference", finds: &[Finds::Edits(changes_nothing)] };

fn changes_nothing(node: Node, edit: &Edit, _: &Facts) -> bool {
    match node.kind() {
        Kind::Binary | Kind::CompoundAssignment => node.infix().is_some_and(|infix| {
            match (infix.token().text.trim_end_matches('='), edit.replacement.trim().trim_end_matches('=')) {
                ("+", "-") | ("-", "+") => is_by(infix, 0.0),
                ("*", "/") | ("/", "*") => is_by(infix, 1.0),
                ("<", "<") | (">", ">") => picks_either(node, infix).unwrap_or(false),
                _ => false,
            }
        }),
        Kind::Return => edit.replacement == "pass" && returns_nothing(node) && ends_its_function(node),
        Kind::Number | Kind::Boolean => is_never_read(node),
        _ => false,
    }
}

fn is_by(infix: Cursor, neutral: f64) -> bool {
    infix.text(1).parse() == Ok(neutral) && infix.right_operand().is_some_and(|right| right.len() == 1)
}

/// `if a > b: b = a` and `a if a > b else b` do the same whichever way they take equal values.
fn picks_either(comparison: Node, infix: Cursor) -> Option<bool> {
    let (left, right, holder) = (infix.left_operand()?, infix.right_operand()?, comparison.parent()?);
    let are_the_operands =
        |a: Code, b: Code| is_same(a, left) && is_same(b, right) || is_same(a, right) && is_same(b, left);
    let parts = Vec::from_iter(holder.children().take(4));
    let (a, b) = match (holder.kind(), &parts[..]) {
        (Kind::Ternary, [yes, _, no]) => (yes.tokens(), no.tokens()),
        (Kind::If, [_, block]) => {
            let at = block.tokens().iter().position(|token| token.text == "=")?;
            (&block.tokens()[..at], &block.tokens()[at + 1..])
        }
        _ => return None,
    };
    Some(are_the_operands(a, b) && comparison.tokens().len() == left.len() + 1 + right.len())
}

fn returns_nothing(statement: Node) -> bool {
    matches!(statement.tokens(), [_]) || matches!(statement.tokens(), [_, value] if value.text == "null")
}

/// Whether nothing would run after it anyway.
fn ends_its_function(mut statement: Node) -> bool {
    while let Some(holder) = statement.parent() {
        match holder.kind() {
            _ if holder.is_callable() => return true,
            Kind::Block if holder.span().end > statement.span().end => return false,
            Kind::For | Kind::While => return false,
            _ => statement = holder,
        }
    }
    false
}

/// Whether it is a local variable's first value, and every path sets another before any use.
fn is_never_read(value: Node) -> bool {
    let signed = value.parent().filter(|parent| parent.kind() == Kind::Unary).unwrap_or(value);
    let variable = signed.parent().filter(|holder| holder.kind() == Kind::Variable && holder.is_statement());
    variable.is_some_and(|variable| sets_first(variable.later_siblings(), variable.name().unwrap_or_default()))
}

fn sets_first<'t>(statements: impl Iterator<Item = Node<'t>>, name: &str) -> bool {
    statements.take(HORIZON).find(|it| mentions(it.tokens(), name)).is_some_and(|first| always_sets(first, name))
}

fn always_sets(node: Node, name: &str) -> bool {
    let is_harmless = |part: Node| match part.kind() {
        Kind::Block | Kind::Elif | Kind::Else => always_sets(part, name),
        _ => !mentions(part.tokens(), name),
    };
    match node.kind() {
        Kind::Block => sets_first(node.children(), name),
        Kind::If => node.child(Kind::Else).is_some() && node.children().all(is_harmless),
        Kind::Elif | Kind::Else => node.children().all(is_harmless),
        _ => matches!(assignment(node), Some(([_], value)) if !mentions(value, name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "func f():\n\t";

    #[test]
    fn sets_aside_neutral_arithmetic() {
        FILTER.check_edits(HEADER, "x = a * 1.0 + 0", &["x = a / 1.0 + 0", "x = a * 1.0 - 0"]);
        FILTER.check_edits(HEADER, "a /= 1", &["a *= 1"]);
        FILTER.check_edits(HEADER, "x = a + 0 * b", &[]);
        FILTER.check_edits(HEADER, "x = 1 * a + 0.5 - 1", &[]);
    }

    #[test]
    fn sets_aside_the_boundary_of_a_minimum_or_maximum() {
        FILTER.check_edits(HEADER, "if a.b < 0: a.b = 0", &["if a.b <= 0: a.b = 0"]);
        FILTER.check_edits(HEADER, "x = a if a >= b else b", &["x = a if a > b else b"]);
        FILTER.check_edits(HEADER, "if a > b:\n\t\tb = a\n\t\tbest = c", &[]);
        FILTER.check_edits(HEADER, "if a > b: b = a", &["if a >= b: b = a"]);
        for other in
            ["if a > b: a = c", "if a > b: b = c", "if a > b: c = a", "if a > b: c = b", "if a > b: b = a; c = a"]
        {
            FILTER.check_edits(HEADER, other, &[]);
        }
    }

    #[test]
    fn sets_aside_a_first_value_that_is_never_read() {
        FILTER.check("func f():\n\tvar a = «-1»\n\tg()\n\ta = 2\n\treturn a");
        FILTER.check("func f():\n\tvar a = «true»\n\tif b: a = c\n\telif d: a = e\n\telse: a = g()\n\treturn a");
    }

    #[test]
    fn leaves_a_first_value_that_may_be() {
        for rest in [
            "a = a + b",
            "a += b",
            "b[a] = c",
            "for b in c: a = b",
            "if b: a = c",
            "if a: a = b\n\telse: a = c",
            "if b: a = c\n\telse: g()",
            "if b: a = c\n\telif a: a = d\n\telse: a = e",
        ] {
            FILTER.check_edits(HEADER, &format!("var a = 1\n\t{rest}\n\treturn a"), &[]);
        }
        FILTER.check("var a\nfunc f():\n\tfor a in 3: g()\n\ta = b");
        FILTER.check("func f():\n\tvar a = g(1)\n\ta = b\n\tif true: a = b\n\ta = b");
    }

    #[test]
    fn sets_aside_a_return_that_nothing_follows() {
        FILTER.check_edits(
            HEADER,
            "if a: return\n\tif b: return\n\telse: g()",
            &["if a: return\n\tif b: pass\n\telse: g()"],
        );
        FILTER.check_edits(HEADER, "for a in b: return", &[]);
        FILTER.check_edits(HEADER, "if a: return 1", &[]);
        FILTER.check_edits(HEADER, "if a: return null", &["if a: pass"]);
    }
}
