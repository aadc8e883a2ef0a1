//! Does not connect a signal.

use crate::operators::{Operator, drop_call};
use crate::syntax::Kind;
use crate::syntax::expressions::Call;

pub const OPERATOR: Operator =
    Operator { name: "signal-connect", kinds: &[Kind::ExpressionStatement], edits: |node, _| drop_call(node, fits) };

fn fits(call: Call) -> bool {
    call.name() == "connect"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_both_spellings() {
        OPERATOR.check("a.died.connect(func():\n\t\tg())", &["pass"]);
        OPERATOR.check("connect('died', g)", &["pass"]);
        OPERATOR.check("var error = died.connect(g); died.disconnect(g)", &[]);
    }
}
