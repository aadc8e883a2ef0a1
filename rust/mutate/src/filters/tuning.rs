//! A designer's knobs: members that are set to one decimal number. A whole number is more often a rule.

use super::{Filter, Finds};
use crate::operators::{Edit, Facts};
use crate::syntax::{Kind, Node};

pub const FILTER: Filter =
    Filter { name: "tuning", why: "a test of this number could only repeat it", finds: Finds::Edits(nudges_a_knob) };

fn nudges_a_knob<'t>(node: Node<'t>, _: &Edit, facts: &Facts<'t>) -> bool {
    if node.kind() != Kind::Number {
        return false;
    }
    let signed = node.parent().filter(|parent| parent.kind() == Kind::Unary).unwrap_or(node);
    signed.parent().is_some_and(|holder| matches!(holder.kind(), Kind::Variable | Kind::Constant) && holder.is_member())
        && facts.declarations.type_of(node.tokens()).is_some_and(|number| number.name == "float")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_aside_a_members_decimal_value() {
        FILTER.check("const SPEED := «300.0»\n@export var gravity: float = «-9.8»");
    }

    #[test]
    fn leaves_whole_numbers_formulas_and_locals() {
        FILTER.check("const LIVES = 3\nconst HALF = SPEED / 2.0\nfunc f():\n\tvar total = 0.0");
    }
}
