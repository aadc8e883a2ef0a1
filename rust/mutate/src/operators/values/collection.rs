//! Empties an array or a dictionary.

use super::is_in_pattern;
use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "collection", kinds: &[Kind::Array, Kind::Dictionary], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let Some(parent) = node.parent().filter(|_| node.tokens().len() > 2) else { return Vec::new() };
    // Emptying each row of a table says no more than emptying the table.
    let is_row = matches!(parent.kind(), Kind::Array | Kind::Pair);
    // Godot checks a constant's indices as it compiles.
    let is_indexed = node.is_followed_by(&["["])
        || parent.kind() == Kind::Constant && parent.name().is_some_and(|name| facts.mentions.is_indexed(name));
    if is_row || is_indexed || node.cursor().text(-1) == "%" || is_in_pattern(node) {
        return Vec::new();
    }
    vec![Edit::new(node.span(), if node.kind() == Kind::Array { "[]" } else { "{}" })]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empties_the_outermost() {
        OPERATOR.check("g([a, [b]], {c = [d]})", &["g([], {c = [d]})", "g([a, [b]], {})"]);
        OPERATOR.check("const A = [1]; g(A[b], A.size())", &["const A = []; g(A[b], A.size())"]);
    }

    #[test]
    fn leaves_what_would_only_be_an_error() {
        OPERATOR.check("g([], {}, '%d' % [a], [a][0], b[0])", &[]);
        OPERATOR.check("const A = [1]; const B = {c = 1}; g(A[0], B.c)", &[]);
        OPERATOR.check("match a:\n\t\t[1, 2]: pass", &[]);
        OPERATOR.check("const A = [1]; g(A[B])", &[]);
    }
}
