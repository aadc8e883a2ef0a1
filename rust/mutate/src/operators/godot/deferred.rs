//! Does at once what was put off to the end of the frame.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "deferred", kinds: &[Kind::Atom], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let direct = match node.first_token().text {
        "call_deferred" => "call",
        "set_deferred" => "set",
        "CONNECT_DEFERRED" if node.cursor().text(-1) != "." => "0",
        _ => return Vec::new(),
    };
    vec![Edit::new(node.span(), direct)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_each_form_direct() {
        OPERATOR.check("g.call_deferred(a)", &["g.call(a)"]);
        OPERATOR.check("set_deferred('a', b)", &["set('a', b)"]);
        OPERATOR.check("a.connect(g, CONNECT_DEFERRED)", &["a.connect(g, 0)"]);
        OPERATOR.check("a.connect(g, Object.CONNECT_DEFERRED)", &[]);
    }
}
