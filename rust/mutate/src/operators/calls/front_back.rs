//! Uses the other end of an array.

use crate::operators::{Edit, Facts, Operator, Pairs, swap_call};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "front-back", kinds: &[Kind::Atom], edits };

const PAIRS: Pairs = &[("front", "back"), ("push_front", "push_back"), ("pop_front", "pop_back")];

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let mut edits = swap_call(node, facts, PAIRS, |call| call.is_method());
    // A packed array has `push_back` alone.
    let receiver = || facts.declarations.type_of(node.cursor().step(-1)?.left_operand()?);
    edits.retain(|_| receiver().is_none_or(|receiver| !receiver.name.starts_with("Packed")));
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_each_pair() {
        OPERATOR.check("a.push_back(b.front())", &["a.push_front(b.front())", "a.push_back(b.back())"]);
        OPERATOR.check("back(a.pop_front())", &["back(a.pop_back())"]);
    }

    #[test]
    fn leaves_packed_arrays() {
        OPERATOR.check("var a := PackedByteArray(); a.push_back(1)", &[]);
    }
}
