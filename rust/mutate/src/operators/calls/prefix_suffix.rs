//! Uses the other end of a string.

use crate::operators::{Operator, Pairs, swap_call};
use crate::syntax::Kind;

pub const OPERATOR: Operator = Operator {
    name: "prefix-suffix",
    kinds: &[Kind::Atom],
    edits: |node, facts| swap_call(node, facts, PAIRS, |call| call.is_method()),
};

const PAIRS: Pairs = &[("begins_with", "ends_with"), ("trim_prefix", "trim_suffix")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_pair() {
        OPERATOR.check(
            "a.trim_suffix(b).begins_with(c)",
            &["a.trim_prefix(b).begins_with(c)", "a.trim_suffix(b).ends_with(c)"],
        );
    }
}
