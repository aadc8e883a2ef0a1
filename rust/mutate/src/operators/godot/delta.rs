//! Drops a factor of `delta`, which ties a rate to the frame's length.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::span_of;
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "delta", kinds: &[Kind::Binary], edits };

const NAMES: &[&str] = &["delta", "_delta", "dt", "delta_time", "delta_seconds"];

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let times = node.infix().filter(|infix| infix.token().text == "*");
    let Some(times) = times.filter(|times| NAMES.contains(&times.text(-1)) || NAMES.contains(&times.text(1))) else {
        return Vec::new();
    };
    let dropped = match (times.left_operand(), times.right_operand()) {
        (Some(left), Some([delta])) if NAMES.contains(&delta.text) => span_of(left).end..delta.span().end,
        (Some([delta]), Some(right)) if NAMES.contains(&delta.text) => delta.span().start..span_of(right).start,
        _ => return Vec::new(),
    };
    vec![Edit::new(dropped, "")]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_factor_on_either_side() {
        OPERATOR.check("a += b * delta * c", &["a += b * c"]);
        OPERATOR.check("a = b + delta * c", &["a = b + c"]);
    }

    #[test]
    fn leaves_other_uses() {
        OPERATOR.check("a = [b * delta.x, b / delta * c, b.delta * c, b + delta]", &[]);
    }
}
