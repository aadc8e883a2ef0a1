//! Keeps the length of a vector that was normalised.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::Call;
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "normalized", kinds: &[Kind::Atom], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let call = Some(node.cursor()).filter(|name| name.token().text == "normalized").and_then(Call::at);
    Vec::from_iter(call.filter(|call| call.is_method()).map(|call| Edit::new(call.span(), "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_method() {
        OPERATOR.check("x = (a - b).normalized() * c", &["x = (a - b) * c"]);
        OPERATOR.check("x = normalized(a.normalized)", &[]);
    }
}
