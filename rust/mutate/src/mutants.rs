//! Offers every node to its operators, and turns the edits into mutants.

use crate::filters::{Filters, Sieve};
use crate::ids::Ids;
use crate::ignore::IgnoreComments;
use crate::operators::{self, Edit, Facts, Operators};
use crate::position::LineIndex;
use crate::syntax::{Kind, Node, Tree, is_word_char};
use crate::{Mutant, Scope};
use std::sync::Arc;

/// What a script knows of a mutant, beyond what is saved with it.
pub struct Origin {
    /// Each of these makes it.
    pub operators: Operators,
    /// Each of these would set it aside.
    pub filters: Filters,
    /// See [`Edit::anchor`].
    pub anchor: usize,
    /// It takes away all the `await`s of a function, which then is no coroutine.
    pub ends_coroutine: bool,
}

impl Origin {
    pub fn present(&self, mutant: &mut Mutant, operators: &Operators, filters: Filters) {
        if let Some(name) = self.operators.last_shared(operators).filter(|name| *name != mutant.operator) {
            mutant.operator = name.into();
        }
        mutant.ignored = mutant.ignored.take().or_else(|| self.filters.reason(filters));
    }
}

struct Draft {
    /// The place of its first operator in [`operators::ALL`].
    rank: usize,
    mutant: Mutant,
    origin: Origin,
}

/// In source order.
pub fn find(
    path: &str,
    tree: &Tree,
    scopes: &[(Node, Scope)],
    lines: &LineIndex,
    comments: &IgnoreComments,
) -> (Vec<Arc<Mutant>>, Vec<Origin>) {
    let facts = Facts::new(tree);
    let mut ids = Ids::new(path);
    let mut drafts = Vec::new();
    for (declaration, scope) in scopes {
        let mut sieve = Sieve::default();
        let awaits = awaits_of(*declaration);
        for (node, statement) in with_statements(*declaration).filter(|(node, _)| !node.is_unread()) {
            sieve.enter(node, &facts);
            for &rank in operators::for_kind(node.kind()) {
                let operator = operators::ALL[rank];
                for edit in (operator.edits)(node, &facts) {
                    let origin = Origin {
                        operators: Operators::only(rank),
                        filters: sieve.matching(node, &edit, &facts),
                        anchor: edit.anchor,
                        ends_coroutine: awaits.is_some_and(|ends| ends.iter().all(|at| edit.span.contains(at))),
                    };
                    let mutant = Mutant {
                        id: ids.next(&scope.name, statement, operator.name).into(),
                        operator: operator.name.into(),
                        span: edit.span.clone(),
                        location: lines.location(&edit.span),
                        replacement: spaced(edit, tree.source()).into(),
                        scope: scope.name.as_str().into(),
                        ignored: None,
                    };
                    drafts.push(Draft { rank, mutant, origin });
                }
            }
        }
    }
    drafts.sort_by_key(|draft| draft.mutant.span.start);
    let finish = |Draft { mut mutant, origin, .. }| {
        mutant.ignored = comments.reason(mutant.location.start.line, &origin.operators).map(String::from);
        (Arc::new(mutant), origin)
    };
    without_twins(drafts).into_iter().map(finish).unzip()
}

/// Makes one mutant of those with the same edit. It has the first operator's id and the last one's name.
fn without_twins(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut distinct: Vec<Draft> = Vec::with_capacity(drafts.len());
    for draft in drafts {
        let Mutant { span, replacement, .. } = &draft.mutant;
        let same_start = distinct.iter().rev().take_while(|other| other.mutant.span.start == span.start);
        let twin =
            same_start.map(|other| &other.mutant).position(|it| (&it.span, &it.replacement) == (span, replacement));
        // Removing the twin keeps the first operator's mutants in their own order.
        match twin.map(|from_end| distinct.len() - 1 - from_end) {
            Some(place) if distinct[place].rank <= draft.rank => distinct[place].absorb(draft),
            Some(place) => {
                let twin = distinct.remove(place);
                distinct.push_mut(draft).absorb(twin);
            }
            None => distinct.push(draft),
        }
    }
    distinct
}

impl Draft {
    fn absorb(&mut self, twin: Self) {
        self.origin.operators = twin.origin.operators | self.origin.operators.clone();
        self.mutant.operator = self.origin.operators.names().last().unwrap_or_default().into();
    }
}

/// Where a function's first and last `await` are. A lambda's are its own.
fn awaits_of(function: Node) -> Option<[usize; 2]> {
    let is_own = |node: &Node| {
        node.kind() == Kind::Await && node.ancestor(Node::is_callable).is_some_and(|it| it.index == function.index)
    };
    let mut starts = function.subtree().filter(is_own).map(|node| node.span().start);
    let first = starts.next()?;
    Some([first, starts.last().unwrap_or(first)])
}

/// Each node of a declaration, with the innermost statement, clause or declaration that holds it.
fn with_statements(declaration: Node) -> impl Iterator<Item = (Node, Node)> {
    let mut open = Vec::new();
    declaration.subtree().map(move |node| {
        while open.pop_if(|statement: &mut Node| statement.span().end <= node.span().start).is_some() {}
        if node.is_statement() || matches!(node.kind(), Kind::Elif | Kind::MatchArm | Kind::Enumerator) {
            open.push(node);
        }
        (node, open.last().copied().unwrap_or(declaration))
    })
}

/// The replacement, with a space on each side where it would otherwise run into its neighbour.
fn spaced(edit: Edit, source: &str) -> String {
    let fuses = |left: &str, right: &str| match (left.chars().next_back(), right.chars().next()) {
        (Some(left @ ('+' | '-')), Some(right)) => left == right,
        (Some(left), Some(right)) => is_word_char(left) && is_word_char(right),
        _ => false,
    };
    let (before, after) = (&source[..edit.span.start], &source[edit.span.end..]);
    let mut replacement = edit.replacement;
    if fuses(before, if replacement.is_empty() { after } else { &replacement }) {
        replacement.insert(0, ' ');
    }
    if fuses(&replacement, after) {
        replacement.push(' ');
    }
    replacement
}
