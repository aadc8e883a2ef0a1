//! Swaps `min` and `max`.

use crate::operators::{Operator, Pairs, swap_call};
use crate::syntax::Kind;

pub const OPERATOR: Operator =
    Operator { name: "min-max", kinds: &[Kind::Atom], edits: |node, facts| swap_call(node, facts, PAIRS, |_| true) };

const PAIRS: Pairs = &[("min", "max"), ("mini", "maxi"), ("minf", "maxf")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_functions_and_methods() {
        OPERATOR.check("x = mini(a, b.max())", &["x = maxi(a, b.max())", "x = mini(a, b.min())"]);
    }

    #[test]
    fn leaves_variables_and_the_scripts_own_functions() {
        OPERATOR.check("x = [a.min, max, minf()]\nfunc minf(): pass", &[]);
    }
}
