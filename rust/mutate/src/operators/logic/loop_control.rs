//! Swaps `break` and `continue`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "loop-control", kinds: &[Kind::Jump], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    vec![Edit::new(node.span(), if node.first_token().text == "break" { "continue" } else { "break" })]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_both_ways() {
        OPERATOR.check("for a in b: break", &["for a in b: continue"]);
        OPERATOR.check("while a: continue", &["while a: break"]);
    }
}
