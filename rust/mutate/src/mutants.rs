//! Offers every node to every operator, and turns the edits into mutants.

use crate::ids::Ids;
use crate::ignore::IgnoreComments;
use crate::operators::{self, Edit};
use crate::position::LineIndex;
use crate::returns::RequiredReturns;
use crate::syntax::{Kind, Node, Tree, is_word_char};
use crate::{Mutant, Scope};

pub fn find(
    path: &str,
    tree: &Tree,
    scopes: &[(Node, Scope)],
    lines: &LineIndex,
    comments: &IgnoreComments,
) -> Vec<Mutant> {
    let required_returns = RequiredReturns::new(tree);
    let mut ids = Ids::new(path);
    let mut mutants = Vec::new();
    for (declaration, scope) in scopes {
        for (node, statement) in with_statements(*declaration) {
            if node.is_unread() || required_returns.contains(node) {
                continue;
            }
            for operator in operators::ALL {
                for edit in (operator.edits)(node) {
                    let location = lines.location(&edit.span);
                    mutants.push(Mutant {
                        id: ids.next(&scope.name, statement, operator.name),
                        operator: operator.name.into(),
                        span: edit.span.clone(),
                        location,
                        replacement: spaced(edit, tree.source()),
                        scope: scope.name.clone(),
                        ignored: comments.reason(location.start.line, operator.name).map(String::from),
                    });
                }
            }
        }
    }
    mutants.sort_by_key(|mutant| mutant.span.start);
    mutants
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
