//! Moves a boundary by one, or inverts an equality.

use crate::operators::{Operator, swap_operator};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "comparison", kinds: &[Kind::Binary], edits: |node, _| swap_operator(node, SWAPS) };

const SWAPS: &[(&str, &str)] = &[(">", ">="), (">=", ">"), ("<", "<="), ("<=", "<"), ("==", "!="), ("!=", "==")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_comparison_with_its_twin() {
        OPERATOR.check("x = a > b", &["x = a >= b"]);
        OPERATOR.check("x = a >= b", &["x = a > b"]);
        OPERATOR.check("x = a<-1", &["x = a<=-1"]);
        OPERATOR.check("x = a <= b", &["x = a < b"]);
        OPERATOR.check("x = not a == b", &["x = not a != b"]);
        OPERATOR.check("x = a != b", &["x = a == b"]);
    }

    #[test]
    fn leaves_shifts_arrows_strings_and_comments() {
        OPERATOR.check("x = func() -> int: return a >> b << f('a > b') # a < b", &[]);
    }
}
