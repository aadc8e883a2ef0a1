//! Shares a value that was copied, or makes a deep copy shallow.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::Call;
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "duplicate", kinds: &[Kind::Atom], edits };

fn edits(node: Node, _: &Facts) -> Vec<Edit> {
    let name = Some(node).filter(|name| matches!(name.first_token().text, "duplicate" | "duplicate_deep"));
    let Some(call) = name.and_then(|name| Call::at(name.cursor())).filter(|call| call.is_method()) else {
        return Vec::new();
    };
    let shallow = match (call.name(), call.arguments().next()) {
        ("duplicate_deep", _) => Some(Edit::new(call.span(), ".duplicate()")),
        (_, Some([deep])) if deep.text == "true" => Some(Edit::new(deep.span(), "false")),
        _ => None,
    };
    (!is_copied_anyway(call)).then(|| Edit::new(call.span(), "")).into_iter().chain(shallow).collect()
}

/// A shallow copy of a dictionary's keys or values adds nothing, since they come in a new array.
fn is_copied_anyway(call: Call) -> bool {
    let source = call.receiver().and_then(Call::ending).filter(|source| source.is_method());
    call.name() == "duplicate"
        && call.arguments().next().is_none()
        && source.is_some_and(|source| matches!(source.name(), "keys" | "values"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_copy_or_its_depth() {
        OPERATOR.check("x = a.duplicate()", &["x = a"]);
        OPERATOR.check("x = a.duplicate(true).b", &["x = a.b", "x = a.duplicate(false).b"]);
        OPERATOR.check("x = a.duplicate_deep()", &["x = a", "x = a.duplicate()"]);
        OPERATOR.check("x = duplicate() + a.keys().duplicate()", &[]);
        OPERATOR.check("x = a.keys().duplicate(b)", &["x = a.keys()"]);
        OPERATOR.check("x = a.keys().duplicate_deep()", &["x = a.keys()", "x = a.keys().duplicate()"]);
    }
}
