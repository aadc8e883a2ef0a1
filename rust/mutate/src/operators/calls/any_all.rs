//! Swaps `any` and `all`.

use crate::operators::{Operator, Pairs, swap_call};
use crate::syntax::Kind;

pub const OPERATOR: Operator = Operator {
    name: "any-all",
    kinds: &[Kind::Atom],
    edits: |node, facts| swap_call(node, facts, PAIRS, |call| call.is_method() && call.arguments().count() == 1),
};

const PAIRS: Pairs = &[("any", "all")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_the_methods_of_arrays() {
        OPERATOR.check("x = a.any(b)", &["x = a.all(b)"]);
        OPERATOR.check("x = all(a) + Items.all()", &[]);
    }
}
