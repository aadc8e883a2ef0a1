//! Finds the code that does nothing but a certain kind of thing.

use super::words::{ends_with_word, starts_with_word};
use crate::syntax::expressions::{Call, Code, Cursor};
use crate::syntax::{Kind, Node};
use crate::types::Type;
use std::ops::Range;

/// Whether a call or an assignment is of the kind.
pub type Fits<'a, 't> = &'a dyn Fn(Node<'t>) -> bool;

/// How many statements a variable is followed through. More would cost the square of a function's length.
pub const HORIZON: usize = 100;

/// The node's span, if it is such a statement, holds only such statements, or is a variable that only they use.
pub fn only_doing<'t>(node: Node<'t>, fits: Fits<'_, 't>) -> Vec<Range<usize>> {
    Vec::from_iter((does_only(node, fits) || only_feeds(node, fits)).then(|| node.span()))
}

/// The node's span, if it is one of these functions.
pub fn function_named(node: Node, names: &[&str]) -> Option<Range<usize>> {
    (node.kind() == Kind::Function && names.contains(&node.name()?)).then(|| node.span())
}

pub fn does_only<'t>(node: Node<'t>, fits: Fits<'_, 't>) -> bool {
    let is_branch = |part: &Node| matches!(part.kind(), Kind::Block | Kind::Elif | Kind::Else | Kind::MatchBody);
    match node.kind() {
        Kind::ExpressionStatement => fits(node),
        Kind::Block => {
            let mut acts = node.children().filter(|&statement| !is_preparation(statement, node)).peekable();
            acts.peek().is_some() && acts.all(|statement| does_only(statement, fits))
        }
        Kind::MatchBody => node.children().all(|arm| does_only(arm, fits)),
        Kind::Function | Kind::If | Kind::Elif | Kind::Else | Kind::For | Kind::Match | Kind::MatchArm => {
            let is_idle = || node.children().filter(|part| !is_branch(part)).all(|part| only_asks(part.tokens()));
            node.children().any(|part| is_branch(&part))
                && node.children().filter(is_branch).all(|part| does_only(part, fits))
                && is_idle()
        }
        _ => false,
    }
}

/// Whether it can affect nothing but the rest of its block.
fn is_preparation(statement: Node, block: Node) -> bool {
    let exit = match block.parent().map(Node::kind) {
        Some(Kind::Function) => "return",
        Some(Kind::For) => "continue",
        _ => "",
    };
    let skips_the_rest =
        || lone_branch(statement).is_some_and(|(_, body)| matches!(body.tokens(), [only] if only.text == exit));
    (statement.kind() == Kind::Variable || skips_the_rest()) && only_asks(statement.tokens())
        || assignment(statement).is_some_and(|(target, _)| is_once_flag(target[0].text))
}

/// Whether it is a local variable whose value goes, perhaps by way of others, only into such statements.
fn only_feeds<'t>(variable: Node<'t>, fits: Fits<'_, 't>) -> bool {
    if variable.kind() != Kind::Variable || variable.is_member() {
        return false;
    }
    let (mut names, mut is_used) = (Vec::from_iter(variable.name()), false);
    let mut later = variable.later_siblings();
    for statement in later.by_ref().take(HORIZON) {
        if !statement.tokens().iter().any(|token| names.contains(&token.text)) {
            continue;
        }
        if statement.kind() == Kind::Variable && only_asks(statement.tokens()) {
            names.extend(statement.name());
        } else if does_only(statement, fits) {
            is_used = true;
        } else {
            return false;
        }
    }
    is_used && later.next().is_none() && only_asks(variable.tokens())
}

/// It keeps a message from being repeated, as `_warned_of_lag` and `_lag_logged` do.
pub fn is_once_flag(name: &str) -> bool {
    name.starts_with('_') && (starts_with_word(name, &["warned"]) || ends_with_word(name, &["logged"]))
}

/// The condition and the block of an `if` that has no other branch.
pub fn lone_branch(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let mut parts = node.children();
    parts.next().zip(parts.next()).filter(|_| node.kind() == Kind::If && parts.next().is_none())
}

/// The target and the value of a statement with a plain `=`.
pub fn assignment(statement: Node<'_>) -> Option<(Code<'_>, Code<'_>)> {
    let target = statement.child(Kind::Assignment)?.children().next()?.tokens();
    Some((target, &statement.tokens()[target.len() + 1..]))
}

pub fn mentions(code: Code, name: &str) -> bool {
    code.iter().any(|token| token.text == name)
}

pub fn calls(code: Code<'_>) -> impl Iterator<Item = Call<'_>> {
    (0..code.len()).filter_map(|at| Call::at(Cursor::new(code, at)?))
}

/// Whether by their names, the calls in this code change nothing.
fn only_asks(code: Code) -> bool {
    !mentions(code, "await") && calls(code).all(|call| is_question(call.name()))
}

#[rustfmt::skip]
fn is_question(name: &str) -> bool {
    let first_word = name.trim_start_matches('_').split('_').next().unwrap_or_default();
    Type::named(name).is_builtin()
        || matches!(
            first_word,
            "not" | "and" | "or" | "in" | "if" | "else" | "is" | "has" | "can" | "get" | "to" | "size" | "length" | "len"
                | "str" | "range" | "keys" | "values" | "contains" | "begins" | "ends" | "join" | "format" | "typeof"
                | "min" | "mini" | "minf" | "max" | "maxi" | "maxf" | "abs" | "absf" | "clamp" | "clampf" | "lerp" | "sin"
                | "cos" | "normalized" | "rotated" | "distance" | "deg" | "rad" | "enabled" | "lerpf"
        )
}

#[cfg(test)]
mod tests {
    use super::super::logging::FILTER;
    use super::HORIZON;

    #[test]
    fn a_function_or_a_loop_goes_with_its_early_exits() {
        FILTER.check("«func f():\n\tif a > 1: return\n\tprint(a)»");
        FILTER.check("func f():\n\t«for a in b:\n\t\tif a > 1: continue\n\t\tprint(a)»\n\tg()");
        FILTER.check("func f():\n\t«match a + 1:\n\t\t1: print(a)\n\t\t2: print(b)»\n\tg()");
    }

    #[test]
    fn an_exit_that_skips_more_stays() {
        FILTER.check("func f():\n\tfor a in b:\n\t\tif a > 1: return\n\t\t«print(a)»\n\tg()");
        FILTER.check("func f():\n\tif b:\n\t\tif a > 1: return\n\t\t«print(a)»\n\tg()");
        FILTER.check("func f():\n\tif a > 1: return 1\n\t«print(a)»");
        FILTER.check("func f():\n\tif a > 1: return\n\telse: g()\n\t«print(a)»");
        FILTER.check("func f():\n\twhile a > 1: return\n\t«print(a)»");
        FILTER.check("func f():\n\tif save(): return\n\t«print(a)»\nfunc g():\n\tif a > 1: return");
        FILTER.check("func f():\n\tmatch a + 1:\n\t\t1: «print(a)»\n\t\t2: g()");
    }

    #[test]
    fn a_variable_goes_with_its_only_users() {
        FILTER.check("func f():\n\t«var a = b + 1»\n\tg()\n\t«var c = Vector2(a, 2)»\n\t«print(c)»");
    }

    #[test]
    fn a_variable_that_does_more_stays() {
        FILTER.check("func f():\n\tvar a = 1\n\t«print(a)»\n\tg(a)");
        FILTER.check("func f():\n\tvar a = 1\n\tvar b = a\n\t«print(a)»\n\tg(b)");
        FILTER.check("func f():\n\tvar a = 1\n\tvar b = save(a)\n\t«print(b)»");
        FILTER.check("func f():\n\tvar a = await get_b(1)\n\t«print(a)»\n\tvar unused = 1");
        FILTER.check("var a = 1\n«func f(): print(a)»");
        FILTER.check(&format!("func f():\n\tvar a = 1\n\t«print(a)»\n{}\tg(a)", "\tpass\n".repeat(HORIZON)));
    }
}
