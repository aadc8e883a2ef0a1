//! Reverses a vector's direction constant.

use crate::operators::values::is_key;
use crate::operators::{Edit, Facts, Operator, Pairs, partner};
use crate::syntax::{Kind, Node};
use crate::types::Type;

pub const OPERATOR: Operator = Operator { name: "direction", kinds: &[Kind::Atom], edits };

const PAIRS: Pairs = &[("LEFT", "RIGHT"), ("UP", "DOWN"), ("FORWARD", "BACK")];

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let cursor = node.cursor();
    let is_of_vector = || cursor.text(-1) == "." && Type::named(cursor.text(-2)).is_vector();
    let other = partner(cursor.token().text, PAIRS).filter(|_| is_of_vector() && !is_key(node));
    Vec::from_iter(other.map(|other| Edit::new(node.span(), other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reverses_each_direction() {
        OPERATOR.check(
            "g(Vector2i.UP, Vector3.BACK)",
            &["g(Vector2i.DOWN, Vector3.BACK)", "g(Vector2i.UP, Vector3.FORWARD)"],
        );
        OPERATOR.check("g(Side.LEFT, UP, {Vector2.UP: 1})", &[]);
    }
}
