//! Returns the empty value of the type instead.

use crate::operators::{Edit, Facts, Operator};
use crate::syntax::expressions::{Code, unwrapped};
use crate::syntax::{Kind, Node, TokenKind};
use crate::types::Type;

pub const OPERATOR: Operator = Operator { name: "return-value", kinds: &[Kind::Return], edits };

#[rustfmt::skip]
const GLOBAL_ENUMS: &[&str] = &[
    "Error", "Key", "Side", "Corner", "Orientation", "MouseButton", "JoyButton", "JoyAxis", "HorizontalAlignment",
    "VerticalAlignment", "PropertyHint", "ProcessMode",
];

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let Some((value, callable)) = node.children().next().zip(node.ancestor(Node::is_callable)) else {
        return Vec::new();
    };
    let property = callable.parent().and_then(Node::parent).filter(|_| callable.kind() == Kind::Getter);
    let declared = facts.declarations.written_type(property.unwrap_or(callable));
    let inferred = || facts.declarations.type_of(value.tokens()).filter(|inferred| inferred.is_builtin());
    let empty = declared.or_else(inferred).and_then(|returned| empty_value(returned, value, facts));
    // A returned lambda has a trigger of its own.
    let edit = |empty| Edit::new(value.span(), empty).anchored_to(node);
    Vec::from_iter(empty.filter(|_| !is_empty(unwrapped(value.tokens()))).map(edit))
}

fn empty_value(returned: Type, value: Node, facts: &Facts) -> Option<String> {
    Some(match returned.name {
        "bool" => "false".into(),
        "int" => "0".into(),
        "float" => "0.0".into(),
        "String" => "\"\"".into(),
        "StringName" => "&\"\"".into(),
        "Array" => "[]".into(),
        "Dictionary" => "{}".into(),
        name if returned.is_vector() => format!("{name}.ZERO"),
        name if returned.is_builtin() => format!("{name}()"),
        name if name == "void" || may_be_enum(name, value, facts) => return None,
        _ => "null".into(),
    })
}

/// An enum takes no `null`, and one that another script declares looks like a class.
fn may_be_enum(name: &str, value: Node, facts: &Facts) -> bool {
    match facts.declarations.member(name, value.span().start) {
        Some(declaration) => declaration.kind() == Kind::Enum,
        None => {
            name.contains('.')
                || GLOBAL_ENUMS.contains(&name)
                || super::mentions::is_constant_name(value.last_token().text)
        }
    }
}

fn is_empty(value: Code) -> bool {
    match value {
        [number] if number.kind == TokenKind::Number => {
            number.text.chars().all(|digit| matches!(digit, '0' | '.' | 'x'))
        }
        [text] if text.kind == TokenKind::String => text.is_empty_string(),
        // The last three begin their enums, by custom.
        [word] => matches!(word.text, "false" | "null" | "OK" | "SUCCESS" | "NONE"),
        [open, _] => matches!(open.text, "[" | "{"),
        [_, _, constant] if matches!(constant.text, "ZERO" | "IDENTITY") => true,
        [constructor, open, _] => open.text == "(" && Type::named(constructor.text).is_builtin(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_declared_type() {
        for (returned, empty) in [
            ("bool", "false"),
            ("int", "0"),
            ("float", "0.0"),
            ("String", "\"\""),
            ("Array[int]", "[]"),
            ("Dictionary", "{}"),
            ("Vector2i", "Vector2i.ZERO"),
            ("PackedByteArray", "PackedByteArray()"),
            ("Node", "null"),
        ] {
            let (header, emptied) = (format!("func f() -> {returned}: "), format!("return {empty}"));
            OPERATOR.check_after(&header, "return a + b", &[&emptied]);
            OPERATOR.check_after(&header, &emptied, &[]);
        }
        OPERATOR.check_after("func f() -> Array: ", "return[a]", &["return[]"]);
        OPERATOR.check_after("func f() -> Node: ", "return g()", &["return null"]);
        OPERATOR.check_after("func f() -> Color: ", "return Color.RED", &["return Color()"]);
        OPERATOR.check_after("class A: pass\nfunc f() -> A: ", "return B", &["return null"]);
        OPERATOR.check_after("var a: StringName:\n\tget: ", "return b", &["return &\"\""]);
    }

    #[test]
    fn infers_a_type_that_is_not_declared() {
        OPERATOR.check("return a > b", &["return false"]);
        OPERATOR.check("return a", &[]);
    }

    #[test]
    fn leaves_empty_values_and_enums() {
        OPERATOR.check_after("func f() -> float: ", "return 0", &[]);
        OPERATOR.check_after("func f() -> Color: ", "return Color()", &[]);
        OPERATOR.check_after("func f() -> String: ", "return ''", &[]);
        OPERATOR.check_after("enum E { A }\nfunc f() -> E: ", "return a", &[]);
        OPERATOR.check_after("func f() -> Item.Kind: ", "return a", &[]);
        OPERATOR.check_after("func f() -> Inherited: ", "return Inherited.A", &[]);
        OPERATOR.check_after("func f() -> void: ", "return g()", &[]);
        OPERATOR.check_after("func f() -> Error: ", "return a", &[]);
    }
}
