//! Drops a `not` or a `!`.

use super::{Edit, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "logical-not", edits };

fn edits(node: Node) -> Vec<Edit> {
    match (node.kind(), node.tokens()) {
        (Kind::Unary, [not, operand, ..]) if matches!(not.text, "not" | "!") => {
            let is_one_space_apart = operand.span().start == not.span().end + 1 && !operand.starts_line;
            let end = if is_one_space_apart { operand.span().start } else { not.span().end };
            vec![Edit { span: not.span().start..end, replacement: String::new() }]
        }
        _ => Vec::new(),
    }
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
