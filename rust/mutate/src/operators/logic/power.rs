//! Turns a power into a product.

use crate::operators::{Edit, Facts, Operator, swap_operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "power", kinds: &[Kind::Binary, Kind::CompoundAssignment], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let edits = swap_operator(node, &[("**", "*"), ("**=", "*=")]);
    let exponent = node.infix().filter(|_| !edits.is_empty()).and_then(|infix| infix.right_operand());
    if matches!(exponent, Some([one]) if one.text == "1") { Vec::new() } else { edits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplies_instead() {
        OPERATOR.check("x **= a ** 2", &["x *= a ** 2", "x **= a * 2"]);
        OPERATOR.check("x = a ** 1 * 2", &[]);
    }
}
