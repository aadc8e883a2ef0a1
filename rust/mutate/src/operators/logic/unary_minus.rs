//! Drops a minus sign. That of a number is left to `numeric`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node, TokenKind};

pub const OPERATOR: Operator = Operator { name: "unary-minus", kinds: &[Kind::Unary], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let is_sign = node.first_token().text == "-" && node.tokens()[1].kind != TokenKind::Number;
    Vec::from_iter(is_sign.then(|| Edit::drop_prefix(node)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_sign() {
        OPERATOR.check("x = a * -b.c", &["x = a * b.c"]);
        OPERATOR.check("return-(a + b)", &["return(a + b)"]);
    }

    #[test]
    fn leaves_numbers_and_subtraction() {
        OPERATOR.check("x = -1 -a", &[]);
    }
}
