//! Chooses the places of the probes.
//!
//! A probe goes before the annotations of what it watches, so that they keep their target. Godot
//! takes any statement after a `;`, so a `for` or a `match` is probed like a simple statement.

use super::{Insertion, Probes, Watch};
use crate::syntax::{Kind, Node, Tree};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Placement {
    probes: Probes,
    /// The probe of each statement and `elif`, by node index.
    statements: HashMap<usize, u32>,
    /// The probe that a class's initialisers share.
    classes: HashMap<Class, u32>,
    /// Which classes have their plain (`false`) and their `@onready` (`true`) probe member.
    members: HashSet<(Class, bool)>,
}

/// The node index of an inner class's body, or none for the script's own class.
type Class = Option<usize>;

impl Placement {
    pub fn new(tree: &Tree) -> Self {
        let mut placement = Self::default();
        for node in tree.nodes().filter(|node| !node.is_unread()) {
            if node.is_statement() || node.kind() == Kind::Elif {
                if !runs_on_load(node) {
                    placement.probe_statement(node);
                }
            } else if is_instance_variable(node) && has_initialiser(node) && !is_in_one_line_class(node) {
                placement.probe_initialiser(node);
            }
        }
        tree.nodes().for_each(|node| placement.watch(node, tree.source()));
        placement.probes.insertions.sort_by_key(|(offset, _)| *offset);
        placement
    }

    pub fn into_probes(self) -> Probes {
        self.probes
    }

    /// The probe that is hit before this statement, `elif` or member variable runs.
    pub(super) fn probe_of(&self, node: Node) -> Option<u32> {
        if is_instance_variable(node) {
            self.classes.get(&class_of(node)).copied()
        } else {
            self.statements.get(&node.index).copied()
        }
    }

    fn next_probe(&mut self) -> u32 {
        self.probes.count += 1;
        self.probes.count - 1
    }

    fn probe_statement(&mut self, statement: Node) {
        let probe = self.next_probe();
        self.statements.insert(statement.index, probe);
        let insertions = &mut self.probes.insertions;
        match (statement.kind(), statement.children().next()) {
            (Kind::If | Kind::Elif | Kind::While, Some(condition)) => {
                insertions.push((condition.span().start, Insertion::BeforeCondition(probe)));
                insertions.push((condition.span().end, Insertion::Parenthesis));
            }
            _ => insertions.push((statement.leading_token().span().start, Insertion::BeforeStatement(probe))),
        }
    }

    /// Only in plain statements: a constant, a pattern and a default argument must stay as they are.
    fn watch(&mut self, node: Node, source: &str) {
        let Some(watch) = Watch::at(node, source) else { return };
        let holder = node.ancestor(|node| node.is_statement() || node.is_callable() || node.kind() == Kind::Elif);
        let is_plain = |holder: Node| {
            self.statements.contains_key(&holder.index) && !matches!(holder.kind(), Kind::Constant | Kind::Match)
        };
        if holder.is_some_and(is_plain) && !node.is_unread() {
            let watch = Watch { number: self.next_probe(), ..watch };
            self.probes.insertions.extend([
                (watch.span().start, Insertion::BeforeComparison(watch.number)),
                (watch.operator.start, Insertion::Relation(watch.relation, watch.operator.len())),
                (watch.span().end, Insertion::Parenthesis),
            ]);
            self.probes.watches.push(watch);
        }
    }

    /// A node can be made in one test and enter the tree in another, so both moments hit the probe.
    /// Each member goes before the first initialiser of its kind, because an error skips the rest.
    fn probe_initialiser(&mut self, variable: Node) {
        let class = class_of(variable);
        let probe = self.probe_of(variable).unwrap_or_else(|| self.next_probe());
        self.classes.insert(class, probe);
        let is_onready = variable.annotations().iter().any(|token| token.text == "@onready");
        if self.members.insert((class, is_onready)) {
            let member = if is_onready { Insertion::BeforeOnreadyMember } else { Insertion::BeforeMember };
            self.probes.insertions.push((variable.leading_token().span().start, member(probe)));
        }
    }
}

fn class_of(member: Node) -> Class {
    member.parent().map(|body| body.index)
}

fn is_instance_variable(node: Node) -> bool {
    node.kind() == Kind::Variable && node.is_member() && node.first_token().text != "static"
}

fn has_initialiser(variable: Node) -> bool {
    let accessors = variable.child(Kind::Accessors).map(|accessors| accessors.span().start);
    let mut declaration = variable.tokens().iter().take_while(|token| Some(token.span().start) != accessors);
    declaration.any(|token| matches!(token.text, "=" | ":="))
}

/// `class A: var b = 1` has room for one member only.
fn is_in_one_line_class(member: Node) -> bool {
    member.parent().and_then(|body| body.children().next()).is_some_and(|first| !first.leading_token().starts_line)
}

fn runs_on_load(statement: Node) -> bool {
    let callable = statement.ancestor(Node::is_callable);
    callable.is_none_or(|callable| callable.kind() == Kind::Function && callable.name() == Some("_static_init"))
}
