//! Which mutants a script's ignore comments set aside, and which comments set none aside.
//!
//! A line that ends in a backslash or inside a string cannot hold a comment, so it shares the
//! comment of the first line below that can.

mod directive;
mod edit;

pub use edit::{TextEdit, ignore_edit};

use crate::position::LineIndex;
use crate::syntax::{Lexed, Node};
use crate::{Operators, Scope};
use directive::{Directive, Reach};
use std::cell::Cell;
use std::ops::{Range, RangeInclusive};

const DEFAULT_REASON: &str = "An ignore comment sets it aside.";

/// An ignore comment that does not do what it says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IdleComment {
    pub line: u32,
    pub problem: IdleBecause,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum IdleBecause {
    #[error("is misspelled; write `ignore`, `ignore-function` or `ignore-file`, then any operators in brackets")]
    Misspelled,
    #[error("names `{}`, which is no operator", .0.escape_debug())]
    UnknownOperator(String),
    #[error("matches no mutant; move it to the end of the mutant's line, or remove it")]
    NoMutantOnLine,
    #[error("matches no mutant; remove it")]
    NoMutant,
}

struct Placed<'s> {
    directive: Directive<'s>,
    line: u32,
    governs: RangeInclusive<u32>,
    has_matched: Cell<bool>,
}

pub struct IgnoreComments<'s> {
    /// Those for a line, a function and the file, and those that govern nothing; each in order.
    lists: [Vec<Placed<'s>>; 4],
}

impl<'s> IgnoreComments<'s> {
    pub fn new(source: &'s str, lexed: &Lexed, lines: &LineIndex, scopes: &[(Node, Scope)]) -> Self {
        let mut lists: [Vec<Placed>; 4] = Default::default();
        for comment in &lexed.comments {
            for directive in Directive::all_in(source, comment) {
                let line = lines.line(comment.start);
                let joined_above = || (1..line).rev().take_while(|&above| is_joined_to_next(above, lexed, lines));
                let governed = directive.reach.and_then(|reach| match reach {
                    Reach::Line => Some((0, joined_above().last().unwrap_or(line)..=line)),
                    Reach::Function => {
                        scope_of(comment, lexed, lines, scopes).map(|it| (1, it.first_line..=it.last_line))
                    }
                    Reach::File => Some((2, 1..=u32::MAX)),
                });
                let (list, governs) = governed.unwrap_or((3, 0..=0));
                lists[list].push(Placed { directive, line, governs, has_matched: Cell::new(false) });
            }
        }
        lists[1].sort_by_key(|placed| *placed.governs.end());
        Self { lists }
    }

    /// Why a mutant that starts on this line, and that these operators make, is set aside. The
    /// nearest comment says.
    pub fn reason(&self, line: u32, operators: &Operators) -> Option<&'s str> {
        let governing = self.lists.iter().flat_map(|list| governing(list, line));
        let mut reason = None;
        for placed in governing.filter(|placed| placed.directive.operators.last_shared(operators).is_some()) {
            placed.has_matched.set(true);
            reason.get_or_insert(placed.directive.reason);
        }
        reason.map(|reason| if reason.is_empty() { DEFAULT_REASON } else { reason })
    }

    /// In order. It is right once [`Self::reason`] has been asked about every mutant.
    pub fn idle(&self) -> Vec<IdleComment> {
        let check = |placed: &Placed| {
            let problem = match (placed.directive.reach, placed.directive.unknown) {
                (None, _) => IdleBecause::Misspelled,
                (_, Some(name)) => IdleBecause::UnknownOperator(name.into()),
                _ if placed.has_matched.get() => return None,
                (Some(Reach::Line), _) => IdleBecause::NoMutantOnLine,
                _ => IdleBecause::NoMutant,
            };
            Some(IdleComment { line: placed.line, problem })
        };
        let mut idle = Vec::from_iter(self.lists.iter().flatten().filter_map(check));
        idle.sort_by_key(|comment| comment.line);
        idle
    }

    fn of_line(&self, line: u32) -> impl Iterator<Item = &Directive<'s>> {
        governing(&self.lists[0], line).map(|placed| &placed.directive)
    }
}

fn governing<'a, 's>(list: &'a [Placed<'s>], line: u32) -> impl Iterator<Item = &'a Placed<'s>> {
    let not_above = &list[list.partition_point(|placed| *placed.governs.end() < line)..];
    not_above.iter().take_while(move |placed| placed.governs.contains(&line))
}

/// The member that a comment is in, or else the one that it stands above.
fn scope_of<'a>(
    comment: &Range<usize>,
    lexed: &Lexed,
    lines: &LineIndex,
    scopes: &'a [(Node, Scope)],
) -> Option<&'a Scope> {
    let line = lines.line(comment.start);
    let indent = comment.start - lines.line_start(line)?;
    let (above, below) = scopes.split_at(scopes.partition_point(|(_, scope)| scope.first_line <= line));
    let next_token = lexed.tokens.partition_point(|token| token.span().start < comment.start);
    let is_in = |(node, scope): &&(Node, Scope)| {
        let ends_it = node.tokens_before().len() + node.tokens().len() == next_token;
        line <= scope.last_line || ends_it && indent > usize::from(node.first_token().indent)
    };
    let is_next = |(node, _): &&(Node, Scope)| node.tokens_before().len() - node.annotations().len() == next_token;
    above.last().filter(is_in).or(below.first().filter(is_next)).map(|(_, scope)| scope)
}

fn is_joined_to_next(line: u32, lexed: &Lexed, lines: &LineIndex) -> bool {
    lines.line_start(line + 1).is_some_and(|next| lexed.joining_line_feeds.binary_search(&(next - 1)).is_ok())
}
