//! Does not emit a signal.

use crate::operators::{Operator, drop_call};
use crate::syntax::Kind;
use crate::syntax::expressions::Call;

pub const OPERATOR: Operator =
    Operator { name: "signal-emit", kinds: &[Kind::ExpressionStatement], edits: |node, _| drop_call(node, fits) };

fn fits(call: Call) -> bool {
    call.name() == "emit" && call.is_method() || matches!(call.name(), "emit_signal" | "emit_changed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_both_spellings() {
        OPERATOR.check("Bus.died.emit(a)", &["pass"]);
        OPERATOR.check("emit_signal('died')", &["pass"]);
        OPERATOR.check("emit(); g(died.emit)", &[]);
    }
}
