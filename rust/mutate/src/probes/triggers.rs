//! Maps every byte of a script to what must happen before it can have an effect.

use super::Placement;
use crate::Trigger;
use crate::syntax::{Kind, Node, Tree};
use std::collections::HashMap;

/// Equal triggers have the same id.
pub type TriggerId = usize;

const LOAD: TriggerId = 0;

pub struct Triggers {
    distinct: Vec<Trigger>,
    /// Each trigger holds from its byte offset up to the next one's.
    stretches: Vec<(usize, TriggerId)>,
}

impl Triggers {
    pub fn new(tree: &Tree, placement: &Placement) -> Self {
        let mut triggers = Self { distinct: vec![Trigger::Load], stretches: vec![(0, LOAD)] };
        let mut ids = HashMap::from([(Trigger::Load, LOAD)]);
        let mut open = Vec::new();
        for node in tree.nodes() {
            let Some(trigger) = own_trigger(node, placement) else { continue };
            let id = *ids.entry(trigger).or_insert_with_key(|trigger| {
                triggers.distinct.push(trigger.clone());
                triggers.distinct.len() - 1
            });
            triggers.close_up_to(node.span().start, &mut open);
            triggers.stretches.push((node.span().start, id));
            open.push((node.span().end, id));
        }
        triggers.close_up_to(usize::MAX, &mut open);
        triggers
    }

    /// `open` holds the end and the trigger of each enclosing node, the innermost last.
    fn close_up_to(&mut self, offset: usize, open: &mut Vec<(usize, TriggerId)>) {
        while let Some((end, _)) = open.pop_if(|(end, _)| *end <= offset) {
            self.stretches.push((end, open.last().map_or(LOAD, |(_, outer)| *outer)));
        }
    }

    pub fn id_at(&self, offset: usize) -> TriggerId {
        self.stretches[self.stretches.partition_point(|(start, _)| *start <= offset) - 1].1
    }

    pub fn get(&self, id: TriggerId) -> Trigger {
        self.distinct[id].clone()
    }
}

/// None for a node that goes with whatever holds it.
fn own_trigger(node: Node, placement: &Placement) -> Option<Trigger> {
    let probed =
        |node: Option<Node>| node.and_then(|node| placement.probe_of(node)).map_or(Trigger::Load, Trigger::Probe);
    let named = |names: Vec<&str>| Trigger::Names {
        names: names.into_iter().map(String::from).collect(),
        is_static: node.kind() == Kind::Variable,
    };
    Some(match node.kind() {
        Kind::Constant => named(Vec::from_iter(node.name())),
        Kind::Enum => named(enum_names(node)),
        Kind::Variable if node.first_token().text == "static" && is_inert(node) => named(Vec::from_iter(node.name())),
        _ if node.is_callable() => probed(first_statement(node).filter(|_| !node.is_unread())),
        _ if node.is_statement() => probed(Some(node)),
        Kind::Variable | Kind::Elif => probed(Some(node)),
        _ => return None,
    })
}

fn first_statement(callable: Node) -> Option<Node> {
    callable.child(Kind::Block)?.children().next()
}

fn enum_names(declaration: Node<'_>) -> Vec<&str> {
    let members = declaration.enumerators().map(|member| member.first_token().text);
    let mut names = Vec::from_iter(declaration.name().into_iter().chain(members));
    names.dedup();
    names
}

/// Whether a static variable's initialiser only builds a value: it runs no script code, and it
/// indexes nothing, which a mutant could make fail while the script loads.
fn is_inert(variable: Node) -> bool {
    let initialiser = variable.children().filter(|child| !matches!(child.kind(), Kind::Type | Kind::Accessors));
    initialiser.flat_map(Node::subtree).all(|node| match node.kind() {
        Kind::Call => builds_engine_value(node.first_token().text),
        Kind::MethodCall | Kind::Lambda | Kind::Index => false,
        _ => true,
    })
}

#[rustfmt::skip]
fn builds_engine_value(callee: &str) -> bool {
    matches!(
        callee,
        "preload" | "bool" | "int" | "float" | "String" | "StringName" | "NodePath" | "Array" | "Dictionary" | "Color"
            | "Vector2" | "Vector2i" | "Vector3" | "Vector3i" | "Vector4" | "Vector4i" | "Rect2" | "Rect2i" | "AABB"
            | "Plane" | "Quaternion" | "Basis" | "Transform2D" | "Transform3D" | "Projection"
    ) || callee.starts_with("Packed") && callee.ends_with("Array")
}
