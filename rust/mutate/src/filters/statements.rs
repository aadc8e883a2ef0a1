//! Finds the statements that do nothing but make certain calls.

use crate::syntax::expressions::{Call, Cursor};
use crate::syntax::{Kind, Node, Token};
use crate::types::Type;
use std::ops::Range;

pub type Fits = fn(Call) -> bool;

/// The node's span, if it is such a call, or a branch or a loop that holds only such calls.
pub fn only_calling(node: Node, fits: Fits) -> Vec<Range<usize>> {
    Vec::from_iter(does_only(node, fits).then(|| node.span()))
}

/// The node's span, if it is one of these functions.
pub fn function_named(node: Node, names: &[&str]) -> Option<Range<usize>> {
    (node.kind() == Kind::Function && names.contains(&node.name()?)).then(|| node.span())
}

fn does_only(node: Node, fits: Fits) -> bool {
    let is_branch = |part: &Node| matches!(part.kind(), Kind::Block | Kind::Elif | Kind::Else | Kind::MatchBody);
    match node.kind() {
        Kind::ExpressionStatement => node.as_call().is_some_and(fits),
        // What a block's variables hold can only go into its calls.
        Kind::Block => {
            let is_preparation = |statement: &Node| statement.kind() == Kind::Variable && only_asks(statement.tokens());
            let mut acts = node.children().filter(|statement| !is_preparation(statement)).peekable();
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

/// Whether by their names, the calls in this code change nothing.
fn only_asks(code: &[Token]) -> bool {
    let mut calls = (0..code.len()).filter_map(|at| Call::at(Cursor::new(code, at)?));
    code.iter().all(|token| token.text != "await") && calls.all(|call| is_question(call.name()))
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
                | "cos" | "normalized" | "rotated" | "distance" | "deg" | "rad"
        )
}
