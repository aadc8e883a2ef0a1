//! Swaps `floor` and `ceil`.

use crate::operators::{Operator, Pairs, swap_call};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "rounding", kinds: &[Kind::Atom], edits: |node, facts| swap_call(node, facts, PAIRS, |_| true) };

const PAIRS: Pairs = &[("floor", "ceil"), ("floori", "ceili"), ("floorf", "ceilf")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_form() {
        OPERATOR.check("x = floori(a.ceil())", &["x = ceili(a.ceil())", "x = floori(a.floor())"]);
        OPERATOR.check("x = a.floor + floor", &[]);
    }
}
