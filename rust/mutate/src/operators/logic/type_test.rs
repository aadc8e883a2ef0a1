//! Swaps `is` and `is not`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "type-test", kinds: &[Kind::Binary], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let Some(is) = node.infix().filter(|infix| infix.token().text == "is") else { return Vec::new() };
    vec![match is.step(1).filter(|next| next.token().text == "not") {
        Some(not) => Edit::new(is.token().span().start..not.token().span().end, "is"),
        None => Edit::new(is.token().span(), "is not"),
    }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_both_ways() {
        OPERATOR.check("x = not a is Node", &["x = not a is not Node"]);
        OPERATOR.check("x = a is not int", &["x = a is int"]);
        OPERATOR.check("x = a as int", &[]);
    }
}
