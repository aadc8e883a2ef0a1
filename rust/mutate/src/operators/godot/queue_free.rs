//! Does not free a node.

use crate::operators::{Operator, drop_call};
use crate::syntax::Kind;
use crate::syntax::expressions::Call;

pub const OPERATOR: Operator =
    Operator { name: "queue-free", kinds: &[Kind::ExpressionStatement], edits: |node, _| drop_call(node, fits) };

fn fits(call: Call) -> bool {
    call.name() == "queue_free"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_call() {
        OPERATOR.check("queue_free()", &["pass"]);
        OPERATOR.check("$A.b().queue_free()", &["pass"]);
        OPERATOR.check("died.connect(queue_free)", &[]);
    }
}
