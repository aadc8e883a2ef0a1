//! Swaps `and` and `or`, keeping their spelling.

use crate::operators::{Operator, swap_operator};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "boolean", kinds: &[Kind::Binary], edits: |node, _| swap_operator(node, SWAPS) };

const SWAPS: &[(&str, &str)] = &[("and", "or"), ("or", "and"), ("&&", "||"), ("||", "&&")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_both_spellings() {
        OPERATOR.check("x = a and b or c", &["x = a or b or c", "x = a and b and c"]);
        OPERATOR.check("x = a&&b||c", &["x = a||b||c", "x = a&&b&&c"]);
    }

    #[test]
    fn leaves_bitwise_operators_and_node_names() {
        OPERATOR.check("x = a & b | $and/or.mask", &[]);
    }
}
