//! Swaps `true` and `false`.

use super::{Edit, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "constant", edits };

fn edits(node: Node) -> Vec<Edit> {
    if node.kind() != Kind::Boolean {
        return Vec::new();
    }
    let opposite = if node.first_token().text == "true" { "false" } else { "true" };
    vec![Edit { span: node.span(), replacement: opposite.into() }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_true_and_false() {
        OPERATOR.check("f(true, false)", &["f(false, false)", "f(true, true)"]);
    }

    #[test]
    fn leaves_longer_names_and_strings() {
        OPERATOR.check("f(true_colour, 'true', &'false')", &[]);
    }
}
