//! Swaps bitwise and shift operators, and drops `~`.

use crate::operators::{Edit, Facts, Operator, swap_operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator =
    Operator { name: "bitwise", kinds: &[Kind::Binary, Kind::CompoundAssignment, Kind::Unary], edits };

#[rustfmt::skip]
const SWAPS: &[(&str, &str)] = &[
    ("&", "|"), ("|", "&"), ("^", "|"), ("<<", ">>"), (">>", "<<"),
    ("&=", "|="), ("|=", "&="), ("^=", "|="), ("<<=", ">>="), (">>=", "<<="),
];

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    if node.kind() == Kind::Unary {
        return Vec::from_iter((node.first_token().text == "~").then(|| Edit::drop_prefix(node)));
    }
    let shift = node.infix().filter(|infix| matches!(infix.token().text, "<<" | ">>"));
    let is_by_zero = shift.is_some_and(|shift| matches!(shift.right_operand(), Some([by]) if by.text == "0"));
    if is_by_zero { Vec::new() } else { swap_operator(node, SWAPS) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_operator() {
        OPERATOR.check("x = a & ~b", &["x = a | ~b", "x = a & b"]);
        OPERATOR.check("x |= a ^ b", &["x &= a ^ b", "x |= a | b"]);
        OPERATOR.check("x >>= 1 << a", &["x <<= 1 << a", "x >>= 1 >> a"]);
    }

    #[test]
    fn leaves_logic_and_a_shift_by_nothing() {
        OPERATOR.check("x = a && 1 << 0 || &'b'", &[]);
    }
}
