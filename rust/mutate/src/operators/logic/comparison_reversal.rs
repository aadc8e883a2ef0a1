//! Turns a comparison around.

use crate::operators::{Operator, swap_operator};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "comparison-reversal", kinds: &[Kind::Binary], edits: |node, _| swap_operator(node, SWAPS) };

const SWAPS: &[(&str, &str)] = &[("<", ">"), (">", "<"), ("<=", ">="), (">=", "<=")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reverses_order_and_leaves_equality() {
        OPERATOR.check(
            "x = a < b or c >= d or e == f",
            &["x = a > b or c >= d or e == f", "x = a < b or c <= d or e == f"],
        );
    }
}
