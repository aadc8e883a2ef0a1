//! Finds what a name refers to.

use crate::syntax::{Kind, Node, Token, Tree};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

#[derive(Default)]
pub struct Declarations<'t> {
    pub(super) source: &'t str,
    /// By name, in source order.
    locals: HashMap<&'t str, Vec<Declaration<'t>>>,
    members: HashMap<&'t str, Vec<Declaration<'t>>>,
    /// The functions that follow a `set =`.
    setters: HashSet<&'t str>,
    /// The names that something sets to `null`.
    cleared: HashSet<&'t str>,
    /// The names before a `+=` or its kin.
    counted: HashSet<&'t str>,
}

struct Declaration<'t> {
    node: Node<'t>,
    /// The bytes in which its name means it.
    visible: Range<usize>,
}

impl<'t> Declarations<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let mut found = Self { source: tree.source(), ..Self::default() };
        for node in tree.nodes() {
            let parent = node.parent();
            match node.kind() {
                Kind::Variable | Kind::Constant | Kind::Function | Kind::Class | Kind::Signal if node.is_member() => {
                    found.add_member(node.name(), node, node);
                }
                Kind::Enum if node.tokens()[1].text != "{" => found.add_member(node.name(), node, node),
                Kind::Enum => {
                    node.enumerators().for_each(|each| found.add_member(Some(each.first_token().text), each, node));
                }
                Kind::Variable | Kind::Constant => found.add_local(node.name(), node, parent),
                Kind::For => found.add_local(node.name(), node, Some(node)),
                Kind::Binding => found.add_local(node.name(), node, node.ancestor(|it| it.kind() == Kind::MatchArm)),
                Kind::Parameters => {
                    node.children().for_each(|each| found.add_local(Some(each.first_token().text), each, parent));
                }
                Kind::Accessors => {
                    let named =
                        node.children().filter(|name| name.cursor().text(-2) == "set" && name.cursor().text(-1) == "=");
                    found.setters.extend(named.map(|name| name.first_token().text));
                }
                Kind::Assignment if node.last_token().text == "null" => {
                    found.cleared.extend(node.infix().map(|equals| equals.text(-1)));
                }
                Kind::CompoundAssignment => found.counted.extend(node.infix().map(|operator| operator.text(-1))),
                _ => {}
            }
        }
        found
    }

    fn add_member(&mut self, name: Option<&'t str>, node: Node<'t>, member: Node) {
        let visible = member.parent().map_or(0..usize::MAX, Node::span);
        self.members.entry(name.unwrap_or_default()).or_default().push(Declaration { node, visible });
    }

    fn add_local(&mut self, name: Option<&'t str>, node: Node<'t>, holder: Option<Node>) {
        let visible = node.span().start..holder.unwrap_or(node).span().end;
        self.locals.entry(name.unwrap_or_default()).or_default().push(Declaration { node, visible });
    }

    pub fn is_setter(&self, function: &str) -> bool {
        self.setters.contains(function)
    }

    pub fn is_ever_cleared(&self, name: &str) -> bool {
        self.cleared.contains(name)
    }

    pub fn is_ever_counted(&self, name: &str) -> bool {
        self.counted.contains(name)
    }

    /// The declaration that a bare name refers to, if it is in this script.
    pub fn of(&self, name: &Token) -> Option<Node<'t>> {
        self.visible(name.text, name.span().start)
    }

    pub fn visible(&self, name: &str, offset: usize) -> Option<Node<'t>> {
        // No local may hide another, so only the latest can be meant.
        let locals = self.locals.get(name).map_or(&[][..], Vec::as_slice);
        let latest = locals[..locals.partition_point(|local| local.visible.start <= offset)].last();
        latest
            .filter(|local| local.visible.contains(&offset))
            .map(|local| local.node)
            .or_else(|| self.member(name, offset))
    }

    /// Of the innermost class at this offset that has one.
    pub fn member(&self, name: &str, offset: usize) -> Option<Node<'t>> {
        let candidates = self.members.get(name)?.iter().filter(|member| member.visible.contains(&offset));
        candidates.max_by_key(|member| member.visible.start).map(|member| member.node)
    }
}
