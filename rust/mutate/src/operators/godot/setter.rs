//! Skips a setter's body.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "setter", kinds: &[Kind::Setter, Kind::Function], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let returns_nothing = || facts.declarations.written_type(node).is_none_or(|returned| returned.name == "void");
    let is_setter = node.kind() == Kind::Setter
        || node.name().is_some_and(|name| facts.declarations.is_setter(name)) && returns_nothing();
    let body = node.child(Kind::Block).filter(|body| is_setter && body.first_token().text != "pass");
    // The setter's own trigger holds even when its body begins with a constant.
    Vec::from_iter(body.map(|body| Edit::new(body.span(), "pass").anchored_to(node)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skips_both_kinds() {
        OPERATOR.check_after("var a:\n\tset(b):\n\t\t", "a = b\n\t\tg()\n\tget: return a", &["pass\n\tget: return a"]);
        OPERATOR.check_after(
            "var a: set = put, get = take\nfunc take(): g()\nfunc put(b):\n\t",
            "if b: a = b",
            &["pass"],
        );
    }

    #[test]
    fn leaves_an_empty_body_and_one_that_must_return() {
        OPERATOR.check_after("var a: set = put\nfunc put(b) -> void: ", "a = b", &["pass"]);
        OPERATOR.check_after("var a: set = put\nfunc put(b) -> int: ", "return b", &[]);
        OPERATOR.check_after("var a:\n\tset(b): ", "pass", &[]);
    }
}
