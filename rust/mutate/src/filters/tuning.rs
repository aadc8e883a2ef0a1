//! A designer's knobs: numbers that are chosen, and not worked out. A number in a formula is never one.

use super::statements::mentions;
use super::words::has_word;
use super::{Filter, Finds};
use crate::operators::{Edit, Facts};
use crate::syntax::expressions::{Call, Code};
use crate::syntax::{Kind, Node, Token, TokenKind};
use crate::types::Type;

pub const FILTER: Filter = Filter {
    name: "tuning",
    why: "a test of this number could only repeat it",
    finds: &[Finds::Edits(nudges_a_knob), Finds::Edits(splits_a_hair)],
};

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "+=", "-=", "*=", "/="];
const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!="];

fn nudges_a_knob<'t>(node: Node<'t>, edit: &Edit, facts: &Facts<'t>) -> bool {
    let Some(size) = size_of(node.first_token()).filter(|_| node.kind() == Kind::Number) else { return false };
    let signed = node.parent().filter(|parent| parent.kind() == Kind::Unary).unwrap_or(node);
    let is_decimal = facts.declarations.type_of(node.tokens()).is_some_and(|number| number.name == "float");
    // Zero and one more often start a count or give a direction.
    let is_chosen = size != 0.0 && size != 1.0;
    if is_beside(signed, ARITHMETIC) || signed.cursor().text(-1) == "[" && signed.is_followed_by(&["]"]) {
        return false;
    }
    if is_beside(signed, COMPARISONS) {
        return is_decimal;
    }
    // -1 stands for none, and 0 for the first.
    if signed.kind() == Kind::Unary && edit.replacement == "0" {
        return false;
    }
    let is_holder = |it: Node| it.is_member() || it.is_statement() || it.kind() == Kind::Parameters;
    let Some(holder) = signed.ancestor(is_holder) else { return false };
    match (holder.kind(), called_with(signed)) {
        (Kind::Variable, _) if holder.is_member() => {
            is_decimal || is_chosen || !holder.name().is_some_and(|name| facts.declarations.is_ever_counted(name))
        }
        (Kind::Constant | Kind::Enum | Kind::Parameters, _) => is_decimal || is_chosen,
        (_, Some(call)) => match call.name() {
            "get" | "get_meta" => signed.cursor().text(-1) == "," && !starts_a_sum(call, holder),
            // Nothing else tests that a value stops at its floor.
            "min" | "max" | "minf" | "maxf" => is_decimal && is_chosen,
            "pow" | "fmod" | "fposmod" | "wrapf" => false,
            name => is_decimal || is_chosen && (name == "new" || Type::named(name).is_builtin()),
        },
        (_, None) => is_decimal && is_chosen,
    }
}

/// Of a number in base ten. Others are bits and codes.
fn size_of(number: &Token) -> Option<f64> {
    (number.kind == TokenKind::Number).then(|| number.text.replace('_', "").parse().ok())?
}

fn is_beside(value: Node, operators: &[&str]) -> bool {
    operators.contains(&value.cursor().text(-1)) || value.is_followed_by(operators)
}

fn called_with(argument: Node<'_>) -> Option<Call<'_>> {
    Call::at(argument.parent()?.cursor().step(-1)?)
}

/// As the `0` does in `counts.get(a, 0) + 1`.
fn starts_a_sum(call: Call, statement: Node) -> bool {
    let after = statement.tokens().iter().find(|token| token.span().start >= call.span().end);
    after.is_some_and(|next| ARITHMETIC.contains(&next.text))
}

/// `<` to `<=`, where the two sides are never meant to be exactly equal.
fn splits_a_hair(node: Node, edit: &Edit, _: &Facts) -> bool {
    let is_inexact = |operand: Code| match operand {
        [only] => size_of(only).is_some_and(|size| size.fract() != 0.0) || has_word(only.text, TOLERANCES),
        _ => mentions(operand, "randf"),
    };
    node.infix().filter(|_| node.kind() == Kind::Binary).is_some_and(|infix| {
        let ways = [infix.token().text, edit.replacement.as_str()].map(|relation| relation.trim_end_matches('='));
        matches!(ways, ["<", "<"] | [">", ">"])
            && [infix.left_operand(), infix.right_operand()].into_iter().flatten().any(is_inexact)
    })
}

const TOLERANCES: &[&str] = &["eps", "epsilon", "tolerance"];

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "func f():\n\t";

    #[test]
    fn sets_aside_the_values_of_members() {
        FILTER.check("const SPEED := «300.0»\n@export var gravity: float = «-9.8»\nconst LIVES = «1_000»");
        FILTER.check("const WAVES = [{'at': Vector2(«8», «1.0»), 'size': «3»}]\nenum Kind { A = 1, B = «4» }");
        FILTER.check("var seed = «0»\nvar lives = «3»\nvar time = «0.0»\nfunc f():\n\tlives -= 1\n\ttime += a");
    }

    #[test]
    fn leaves_directions_codes_and_the_start_of_a_count() {
        FILTER.check("const STEPS = [Vector2i(-1, 0)]\nconst MASK = 0xFF\nvar score = 0\nfunc f(): score += 10");
    }

    #[test]
    fn leaves_none_becoming_the_first() {
        FILTER.check_edits("", "var selected = -1", &["var selected = -2"]);
        FILTER.check_edits("", "var size = 1", &["var size = 2", "var size = 0"]);
    }

    #[test]
    fn leaves_formulas_and_indices() {
        FILTER.check("const HALF = SPEED / 2.0\nconst BIT = 4 << A\nconst THIRD = ROWS[2]\nconst B = [«2», «3»]");
        FILTER.check("func f():\n\tg(pow(a, 2.0), a.slice(2), 0.5 * a)\n\tvar total = 0.0\n\tstate = 2\n\treturn 1.0");
    }

    #[test]
    fn sets_aside_decimal_thresholds() {
        FILTER.check("func f(): return a == «0.0» or «2.0» > b or c > 3");
    }

    #[test]
    fn sets_aside_defaults() {
        FILTER
            .check("func f(a = «6», b = «1.0», c = -1): g(d.get('a', «0»), d.get(2), d.get(a, 0) + b, d.get(a, 0)-b)");
    }

    #[test]
    fn sets_aside_settings_in_a_function() {
        FILTER.check("func f():\n\tvar radius = «40.0»\n\twait(«1.0»)\n\tg(Wave.new(«5», 1), Vector2(«10», 0))");
        FILTER.check("func f(): g(maxf(a, 0.0), minf(a, «0.2»), max(a, 2))");
    }

    #[test]
    fn sets_aside_a_boundary_that_is_never_hit() {
        FILTER.check_edits(HEADER, "x = randf() < a", &["x = randf() <= a"]);
        FILTER.check_edits(HEADER, "x = a >= SNAP_EPSILON", &["x = a > SNAP_EPSILON"]);
        assert!(FILTER.set_aside(HEADER, "x = a < 0.25").contains(&"x = a <= 0.25".into()));
        assert!(!FILTER.set_aside(HEADER, "x = a < 100.0").contains(&"x = a <= 100.0".into()));
        FILTER.check_edits(HEADER, "x = a == EPSILON or b.c < inf", &[]);
    }
}
