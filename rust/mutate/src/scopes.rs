//! Names the members of a script's classes, and fingerprints their code.

use crate::Scope;
use crate::ids::digest;
use crate::position::LineIndex;
use crate::syntax::{Kind, Node, Tree};
use std::collections::HashMap;

const FINGERPRINT_LENGTH: usize = 32;

/// Each scope with its declaration, in source order.
pub fn find<'t>(tree: &'t Tree, lines: &LineIndex) -> Vec<(Node<'t>, Scope)> {
    let mut uses_of_name = HashMap::<String, u32>::new();
    let declarations = tree.nodes().filter(|node| {
        matches!(node.kind(), Kind::Function | Kind::Variable | Kind::Constant | Kind::Enum | Kind::Unread)
            && node.is_member()
    });
    let scope_of = |node: Node<'t>| {
        let mut name = qualified_name(node)?;
        // Godot rejects a repeated name, but a script that is being edited can have one.
        let uses = *uses_of_name.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        if uses > 1 {
            name = format!("{name}#{uses}");
        }
        let first_line = lines.line(node.leading_token().span().start);
        let last_line = lines.line(node.span().end - 1);
        Some((node, Scope { name, first_line, last_line, fingerprint: fingerprint(node) }))
    };
    declarations.filter_map(scope_of).collect()
}

fn qualified_name(declaration: Node) -> Option<String> {
    let classes = std::iter::successors(declaration.parent(), |node| node.parent());
    let mut names = vec![declaration.name()?];
    names.extend(classes.filter(|node| node.kind() == Kind::Class).filter_map(Node::name));
    names.reverse();
    Some(names.join("."))
}

fn fingerprint(declaration: Node) -> String {
    let tokens = declaration.annotations().iter().chain(declaration.tokens());
    let pieces = tokens.map(|token| (token.starts_line.then_some(token.indent), token.text));
    digest(pieces).to_hex()[..FINGERPRINT_LENGTH].into()
}
