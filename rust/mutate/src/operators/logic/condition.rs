//! Forces a condition true, and false.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::unwrapped;
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator =
    Operator { name: "condition", kinds: &[Kind::If, Kind::Elif, Kind::While, Kind::Guard, Kind::Ternary], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let Some(condition) = node.children().nth(usize::from(node.kind() == Kind::Ternary)) else { return Vec::new() };
    // `while true` would only wait for its timeout.
    let values: &[&str] = if node.kind() == Kind::While { &["false"] } else { &["true", "false"] };
    let is_already = |value: &str| matches!(unwrapped(condition.tokens()), [only] if only.text == value);
    values.iter().filter(|value| !is_already(value)).map(|&value| Edit::new(condition.span(), value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forces_each_kind_of_condition() {
        OPERATOR.check("if not a == b: pass", &["if true: pass", "if false: pass"]);
        OPERATOR.check(
            "if true: pass\n\telif(a): pass",
            &[
                "if false: pass\n\telif(a): pass",
                "if true: pass\n\telif true: pass",
                "if true: pass\n\telif false: pass",
            ],
        );
        OPERATOR.check("x = a if b or c else d", &["x = a if true else d", "x = a if false else d"]);
        OPERATOR.check(
            "match a:\n\t\t1 when b: g()",
            &["match a:\n\t\t1 when true: g()", "match a:\n\t\t1 when false: g()"],
        );
    }

    #[test]
    fn makes_no_endless_loop() {
        OPERATOR.check("while a: pass", &["while false: pass"]);
    }
}
