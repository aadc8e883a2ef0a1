//! Does not wait. Godot rejects a coroutine whose value is used without `await`, so only statements change.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "await", kinds: &[Kind::ExpressionStatement], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    Vec::from_iter(matches!(node.tokens(), [first, _, ..] if first.text == "await").then(|| Edit::drop_prefix(node)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_wait() {
        OPERATOR.check("await g()", &["g()"]);
        OPERATOR.check("await get_tree().process_frame", &["get_tree().process_frame"]);
    }

    #[test]
    fn leaves_a_wait_for_a_value() {
        OPERATOR.check("var a = await g(); return await h()", &[]);
    }
}
