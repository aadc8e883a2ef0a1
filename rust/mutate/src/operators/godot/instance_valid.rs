//! Takes a freed object for a live one.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "instance-valid", kinds: &[Kind::Atom], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let call = Some(node)
        .filter(|name| name.first_token().text == "is_instance_valid")
        .and_then(|name| facts.engine_call(name));
    Vec::from_iter(call.filter(|call| !call.is_method()).map(|call| Edit::new(call.span(), "true")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_the_check_true() {
        OPERATOR.check("x = a and not is_instance_valid(a.b())", &["x = a and not true"]);
    }
}
