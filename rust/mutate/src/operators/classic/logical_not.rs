//! Drops a `not` or a `!`.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "logical-not", kinds: &[Kind::Unary], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    Vec::from_iter(matches!(node.first_token().text, "not" | "!").then(|| Edit::drop_prefix(node)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_both_spellings() {
        OPERATOR.check("x = not a > b", &["x = a > b"]);
        OPERATOR.check("x = a and not(b)", &["x = a and (b)"]);
        OPERATOR.check("x = !a", &["x = a"]);
    }

    #[test]
    fn keeps_words_and_lines_apart() {
        OPERATOR.check("if!a: pass", &["if a: pass"]);
        OPERATOR.check("x = (not # why\n a)", &["x = ( # why\n a)"]);
    }

    #[test]
    fn leaves_the_infix_forms() {
        OPERATOR.check("x = [a not in b, a is not int, a != b]", &[]);
    }
}
