//! Swaps an arithmetic operator with its inverse.

use crate::operators::{Operator, swap_operator};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "arithmetic", kinds: &[Kind::Binary], edits: |node, _| swap_operator(node, SWAPS) };

const SWAPS: &[(&str, &str)] = &[("+", "-"), ("-", "+"), ("*", "/"), ("/", "*")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_operator_with_its_inverse() {
        OPERATOR.check("x = a + b * c", &["x = a - b * c", "x = a + b / c"]);
        OPERATOR.check("x = a -1 / c", &["x = a +1 / c", "x = a -1 * c"]);
    }

    #[test]
    fn keeps_signs_apart() {
        OPERATOR.check("x = a+-1", &["x = a- -1"]);
    }

    #[test]
    fn leaves_signs_powers_exponents_and_node_paths() {
        OPERATOR.check("x = [-a ** +2, 1e-3, $A/B, $A / B, %A/B, $/root/A, $'A'/%B, ^'A/B']", &[]);
    }
}
