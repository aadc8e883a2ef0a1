//! Swaps a compound assignment with its inverse.

use crate::operators::{Operator, swap_operator};
use crate::syntax::Kind;

pub const OPERATOR: Operator = Operator {
    name: "compound-assign",
    kinds: &[Kind::CompoundAssignment],
    edits: |node, _| swap_operator(node, SWAPS),
};

const SWAPS: &[(&str, &str)] = &[("+=", "-="), ("-=", "+="), ("*=", "/="), ("/=", "*=")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_assignment_with_its_inverse() {
        OPERATOR.check("a.b[0] += c", &["a.b[0] -= c"]);
        OPERATOR.check("a -= c", &["a += c"]);
        OPERATOR.check("a *= c", &["a /= c"]);
        OPERATOR.check("a /= c", &["a *= c"]);
    }

    #[test]
    fn leaves_the_other_assignments() {
        OPERATOR.check("a **= b; a %= b; a |= b; a = b", &[]);
    }
}
