//! The classic mutants that the script's types rule out. The other operators do not make theirs.

use super::{Filter, Finds};
use crate::operators::{Edit, Facts, is_key};
use crate::syntax::{Kind, Node};
use crate::types::Type;

pub const FILTER: Filter = Filter {
    name: "type-error",
    why: "Godot would reject this change, or fail whenever it runs",
    finds: &[Finds::Edits(is_ruled_out)],
};

/// In tokens. Looking further for a repeated key would cost the square of a table's size.
const NEAR: isize = 500;

fn is_ruled_out<'t>(node: Node<'t>, edit: &Edit, facts: &Facts<'t>) -> bool {
    let replacement = edit.replacement.as_str();
    match node.kind() {
        Kind::Binary | Kind::CompoundAssignment => node.infix().is_some_and(|infix| {
            let left = || facts.declarations.type_of(infix.left_operand()?);
            let right = || facts.declarations.type_of(infix.right_operand()?);
            match (infix.token().text, replacement) {
                ("+", "-") | ("+=", "-=") => right().is_some_and(only_adds) || left().is_some_and(only_adds),
                ("%", _) => left().is_some_and(Type::is_text),
                ("*", "/") | ("*=", "/=") => !divides(left(), right()),
                _ => false,
            }
        }),
        Kind::Number => match node.cursor().text(-1) {
            "<<" | ">>" => replacement.starts_with('-'),
            "%" => replacement == "0",
            _ => is_key(node) && repeats_a_key(node, replacement),
        },
        _ => false,
    }
}

fn only_adds(operand: Type) -> bool {
    operand.is_text() || operand.is_array()
}

fn divides(left: Option<Type>, right: Option<Type>) -> bool {
    let is_compound = |operand: Type| operand.is_vector() || operand.name == "Color";
    match (left, right) {
        (_, Some(right)) if right.is_transform() => false,
        (Some(left), right) if left.is_transform() => right.is_none_or(Type::is_number),
        (Some(left), Some(right)) => !(left.is_number() && is_compound(right)),
        _ => true,
    }
}

fn repeats_a_key(number: Node, replacement: &str) -> bool {
    let own = number.cursor();
    let is_beside = |by: &isize| own.step(*by).is_some_and(|other| other.token().brackets >= own.token().brackets);
    let near = (-NEAR..0).rev().take_while(is_beside).chain((1..NEAR).take_while(is_beside));
    near.filter_map(|by| own.step(by)).any(|other| {
        other.token().text == replacement && other.text(1) == ":" && other.token().brackets == own.token().brackets
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "func f(s: String, l: Array[int], v: Vector2, t: Transform2D, n: int):\n\t";

    #[test]
    fn sets_aside_operators_that_a_type_lacks() {
        FILTER.check_edits(HEADER, "x = 'a' + b + c", &["x = 'a' - b + c", "x = 'a' + b - c"]);
        FILTER.check_edits(HEADER, "l += a", &["l -= a"]);
        FILTER.check_edits(HEADER, "x = s % a", &["x = s * a", "x = s / a"]);
        FILTER.check_edits(HEADER, "g(n * v, t * v)", &["g(n / v, t * v)", "g(n * v, t / v)"]);
        FILTER.check_edits(HEADER, "g(v * n, a + b, len(s) + l[n], n % a)", &[]);
        FILTER.check_edits(HEADER, "g(t * n, t * a, v * v, n * n, a * v)", &[]);
        FILTER.check_edits(HEADER, "g(a * t, n * Color.RED)", &["g(a / t, n * Color.RED)", "g(a * t, n / Color.RED)"]);
    }

    #[test]
    fn sets_aside_numbers_that_cannot_stand_there() {
        FILTER.check_edits(HEADER, "x = {1: a, 2: 3}", &["x = {2: a, 2: 3}", "x = {1: a, 1: 3}"]);
        FILTER.check_edits(HEADER, "x = a << 0", &["x = a << -1"]);
        FILTER.check_edits(HEADER, "x = a % 1 if b else c", &["x = a % 0 if b else c"]);
        FILTER.check_edits(HEADER, "x = [{1: {2: a}}, {0: a}, {a: 1, 2: b}]", &[]);
    }
}
