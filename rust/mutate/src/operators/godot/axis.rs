//! Swaps `.x` and `.y`.

use crate::operators::{Edit, Facts, Operator, partner};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "axis", kinds: &[Kind::Atom], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let other = partner(node.first_token().text, &[("x", "y")]);
    let is_property = || node.cursor().text(-1) == "." && !node.is_followed_by(&["("]);
    Vec::from_iter(other.filter(|_| is_property()).map(|other| Edit::new(node.span(), other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_properties() {
        OPERATOR.check("a.x = b().y", &["a.y = b().y", "a.x = b().x"]);
        OPERATOR.check("x = y + a.x() + a.z", &[]);
    }
}
