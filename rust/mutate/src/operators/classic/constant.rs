//! Swaps `true` and `false`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "constant", kinds: &[Kind::Boolean], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let opposite = if node.first_token().text == "true" { "false" } else { "true" };
    vec![Edit::new(node.span(), opposite)]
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
