//! Does not call the base class.

use crate::operators::{Operator, drop_call};
use crate::syntax::Kind;
use crate::syntax::expressions::Call;

pub const OPERATOR: Operator =
    Operator { name: "super", kinds: &[Kind::ExpressionStatement], edits: |node, _| drop_call(node, fits) };

fn fits(call: Call) -> bool {
    if call.is_method() {
        matches!(call.receiver(), Some([base]) if base.text == "super")
    } else {
        call.name() == "super"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_both_spellings() {
        OPERATOR.check("super(a)", &["pass"]);
        OPERATOR.check("await super.g()", &["pass"]);
        OPERATOR.check("x = super.g()", &[]);
    }
}
