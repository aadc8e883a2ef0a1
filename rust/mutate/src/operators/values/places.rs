//! The places where a value is a label, which another value cannot stand in for.

use crate::syntax::{Kind, Node};

/// Whether a name or a literal ends a key of a dictionary. Godot rejects a repeated key.
pub fn is_key(node: Node) -> bool {
    let is_pair = |holder: Node| holder.kind() == Kind::Pair;
    node.is_followed_by(&[":", "="])
        && std::iter::successors(node.parent(), |holder| holder.parent()).take(2).any(is_pair)
}

pub fn is_in_pattern(node: Node) -> bool {
    let is_part = |holder: Node| matches!(holder.kind(), Kind::Attribute | Kind::Array | Kind::Dictionary | Kind::Pair);
    node.parent()
        .and_then(|parent| parent.ancestor(|holder| !is_part(holder)))
        .is_some_and(|holder| holder.kind() == Kind::MatchArm)
}
