//! Drops a `clamp` or an `abs`, and keeps its value.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::{Call, Code, loosest, span_of};
use crate::syntax::{Kind, Node};

pub const OPERATOR: Operator = Operator { name: "clamp-abs", kinds: &[Kind::Atom], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let (arguments, result) = match node.first_token().text {
        "abs" => (1, None),
        "absi" => (1, Some("int")),
        "absf" => (1, Some("float")),
        "clamp" => (3, None),
        "clampi" => (3, Some("int")),
        "clampf" => (3, Some("float")),
        _ => return Vec::new(),
    };
    let call =
        facts.engine_call(node).filter(|call| call.arguments().count() + usize::from(call.is_method()) == arguments);
    let kept = |call: Call<'t>| {
        if call.is_method() { Some(String::new()) } else { Some(bare(call.arguments().next()?, result, facts)) }
    };
    Vec::from_iter(call.and_then(|call| Some(Edit::new(call.span(), kept(call)?))))
}

/// The value, still one operand and still of the call's type.
fn bare<'t>(value: Code<'t>, result: Option<&str>, facts: &Facts<'t>) -> String {
    let text = &facts.source[span_of(value)];
    match result.filter(|&result| facts.declarations.type_of(value).is_none_or(|own| own.name != result)) {
        Some(result) => format!("{result}({text})"),
        None if loosest(value).is_some() || text.contains('\n') => format!("({text})"),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_value() {
        OPERATOR.check("x = clamp(a.b, 0, c)", &["x = a.b"]);
        OPERATOR.check("x = 2 * abs(a - b)", &["x = 2 * (a - b)"]);
        OPERATOR.check("x = a.abs().clamp(b, c)", &["x = a.clamp(b, c)", "x = a.abs()"]);
        OPERATOR.check("x = abs(a\n\t\t.b)", &["x = (a\n\t\t.b)"]);
        OPERATOR.check("x = clamp(a, b) + a.abs(b)", &[]);
    }

    #[test]
    fn keeps_the_type() {
        OPERATOR.check_after("func f(a: int): ", "g(absi(a), absf(a))", &["g(a, absf(a))", "g(absi(a), float(a))"]);
        OPERATOR.check("var x := clampi(a, 0, 1)", &["var x := int(a)"]);
        OPERATOR.check("var x := clampf(a, 0, 1)", &["var x := float(a)"]);
    }
}
