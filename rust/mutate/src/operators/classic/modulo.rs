//! Turns a remainder into a product and a quotient.

use crate::operators::{Edit, Facts, Operator, swap_operator};
use crate::syntax::{Kind, Node, TokenKind};

pub const OPERATOR: Operator = Operator { name: "modulo", kinds: &[Kind::Binary], edits };

const SWAPS: &[(&str, &str)] = &[("%", "*"), ("%", "/")];

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let edits = swap_operator(node, SWAPS);
    if edits.is_empty() || formats_string(node) { Vec::new() } else { edits }
}

fn formats_string(node: Node) -> bool {
    let mut operands = node.children();
    let (Some(left), Some(right)) = (operands.next(), operands.next()) else { return false };
    let template = if left.kind() == Kind::Parenthesized { left.children().next().unwrap_or(left) } else { left };
    template.last_token().kind == TokenKind::String || right.kind() == Kind::Array && !right.is_followed_by(&[".", "["])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_a_product_and_a_quotient() {
        OPERATOR.check("x = a %b", &["x = a *b", "x = a /b"]);
        OPERATOR.check("x = len('a') % 2", &["x = len('a') * 2", "x = len('a') / 2"]);
    }

    #[test]
    fn leaves_string_formatting_and_unique_nodes() {
        OPERATOR.check("x = ['%d' % a, b + '%d'\n%a, ('%d' + '!') % a, template % [a, b]]", &[]);
        OPERATOR.check("f()\n\t%Label.text = %A/%B.text\n\treturn %C", &[]);
    }
}
