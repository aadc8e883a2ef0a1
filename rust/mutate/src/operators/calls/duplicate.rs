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
    [Edit::new(call.span(), "")].into_iter().chain(shallow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_the_copy_or_its_depth() {
        OPERATOR.check("x = a.duplicate()", &["x = a"]);
        OPERATOR.check("x = a.duplicate(true).b", &["x = a.b", "x = a.duplicate(false).b"]);
        OPERATOR.check("x = a.duplicate_deep()", &["x = a", "x = a.duplicate()"]);
        OPERATOR.check("x = duplicate()", &[]);
    }
}
