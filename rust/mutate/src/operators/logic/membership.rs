//! Swaps `in` and `not in`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "membership", kinds: &[Kind::Binary], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    Vec::from_iter(node.infix().and_then(|infix| match infix.token().text {
        "in" => Some(Edit::new(infix.token().span(), "not in")),
        "not" => Some(Edit::new(infix.token().span().start..infix.step(1)?.token().span().end, "in")),
        _ => None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_both_ways() {
        OPERATOR
            .check("x = a in b\n\ty = a not in b", &["x = a not in b\n\ty = a not in b", "x = a in b\n\ty = a in b"]);
    }

    #[test]
    fn leaves_loops() {
        OPERATOR.check("for a in b: pass", &[]);
    }
}
