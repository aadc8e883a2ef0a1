//! Swaps `position` and `global_position`.

use crate::operators::values::is_key;
use crate::operators::{Edit, Facts, Operator, partner};
use crate::syntax::{Kind, Node};
use crate::types::Type;

pub const OPERATOR: Operator = Operator { name: "position", kinds: &[Kind::Atom], edits };

fn edits<'t>(node: Node<'t>, facts: &Facts<'t>) -> Vec<Edit> {
    let other = partner(node.first_token().text, &[("position", "global_position")]);
    let is_property = |other| !node.is_followed_by(&["("]) && !is_key(node) && has_both(node, other, facts);
    Vec::from_iter(other.filter(|&other| is_property(other)).map(|other| Edit::new(node.span(), other)))
}

fn has_both<'t>(node: Node<'t>, other: &str, facts: &Facts<'t>) -> bool {
    let (cursor, offset) = (node.cursor(), node.span().start);
    let Some(dot) = cursor.step(-1).filter(|dot| dot.token().text == ".") else {
        return [cursor.token().text, other].iter().all(|name| facts.declarations.visible(name, offset).is_none());
    };
    // A rectangle, an event and a dictionary have a `position` too.
    match dot.left_operand() {
        _ if other == "position" => true,
        Some([own]) if own.text == "self" => facts.declarations.member("position", offset).is_none(),
        owner => owner.and_then(|owner| facts.declarations.type_of(owner)).is_some_and(is_node),
    }
}

fn is_node(owner: Type) -> bool {
    let is_data = owner.is_builtin() || ["Parameters", "Result", "Shape"].iter().any(|part| owner.name.contains(part));
    let ends = ["2D", "3D", "Node", "Control", "Container", "Label", "Button", "Panel", "ColorRect", "TextureRect"];
    !is_data && ends.iter().any(|end| owner.name.ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swaps_those_of_nodes() {
        OPERATOR
            .check("position = a.global_position", &["global_position = a.global_position", "position = a.position"]);
        OPERATOR.check_after(
            "func f(a: Sprite2D): ",
            "a.position = $B.position",
            &["a.global_position = $B.position", "a.position = $B.global_position"],
        );
        OPERATOR.check("g(self.position)", &["g(self.global_position)"]);
    }

    #[test]
    fn leaves_other_positions() {
        OPERATOR.check_after(
            "func f(a: Rect2, position): ",
            "g(a.position, b.position, position, {global_position = 1})",
            &[],
        );
        OPERATOR.check("g(position(), self.position)\nfunc position(): pass", &[]);
        OPERATOR.check("g(a.global_position())", &[]);
        for owner in ["Transform2D", "PhysicsPointQueryParameters2D", "InputEventMouse"] {
            OPERATOR.check_after(&format!("func f(a: {owner}): "), "g(a.position)", &[]);
        }
        OPERATOR.check("position.emit()\nsignal position", &[]);
    }
}
