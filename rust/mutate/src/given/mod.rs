//! Mutants that no operator made: edits that an agent proposes, and those that a model suggests.

mod code_lines;
mod function;
mod powers;
mod suggestion;

pub use suggestion::{Flaw, Suggestion};

use crate::position::LineIndex;
use crate::syntax::{Token, lex};
use crate::{Mutant, Script, Trigger};
use code_lines::spelling;
use function::Function;
use std::ops::Range;

/// The operator of the mutants that a model suggested.
pub const SUGGESTED: &str = "suggested";
/// The operator of the edits that are judged once and never saved.
const PROPOSED: &str = "proposed";

/// These act when the function is compiled, on its callers or on other scripts.
const COMPILE_TIME_WORDS: [&str; 2] = ["await", "preload"];

/// Why a proposed edit is no mutant.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("the old text is not in the script; copy it exactly, with its tabs")]
    NotFound,
    #[error("the old text is ambiguous, with {count} matches from line {line} on; add some of the code around it")]
    Ambiguous { count: usize, line: u32 },
    #[error("it changes no code")]
    Unchanged,
}

impl Mutant {
    /// No operator made it, so it may span several statements.
    pub fn is_given(&self) -> bool {
        self.operator == SUGGESTED || self.operator == PROPOSED
    }
}

impl Script {
    /// Adds the mutant that puts `new` in place of `old`, which must occur once. Line endings do not matter.
    pub fn propose(&mut self, id: &str, old: &str, new: &str) -> Result<(), Misfit> {
        let source = self.source();
        let span = only_match(source, old)?;
        let mutated = crate::replaced(source, &span, &with_line_endings_of(source, new));
        if spelling(&lex(source).tokens) == spelling(&lex(&mutated).tokens) {
            return Err(Misfit::Unchanged);
        }
        self.add(self.given(id.into(), PROPOSED, &mutated));
        Ok(())
    }

    /// What can lead to a given mutant: any code of its function, since a lambda or a coroutine
    /// may go on in a later test. An edit that reaches beyond one function's body acts on loading.
    pub fn triggers_of_given(&self, mutant: &Mutant) -> Vec<Trigger> {
        let mutated = mutant.apply(self.source());
        let (before, after) = (lex(self.source()).tokens, lex(&mutated).tokens);
        let count = |tokens: &[Token], word| tokens.iter().filter(|token| token.text == word).count();
        let compiles_alike = COMPILE_TIME_WORDS.iter().all(|word| count(&before, *word) == count(&after, *word));
        let function = Function::find(self, &before, &mutant.scope);
        let Some(function) = function.filter(|function| compiles_alike && function.as_in(&after).is_some()) else {
            return vec![Trigger::Load];
        };
        let mut triggers = Vec::new();
        for trigger in function.tokens().iter().map(|token| self.trigger_at(token.span().start)) {
            if !matches!(trigger, Trigger::Names { .. }) && !triggers.contains(&trigger) {
                triggers.push(trigger);
            }
        }
        triggers
    }

    /// The mutant that turns the source into `mutated`.
    fn given(&self, id: String, operator: &str, mutated: &str) -> Mutant {
        let source = self.source();
        let span = changed_span(source, mutated);
        let location = LineIndex::new(source).location(&span);
        Mutant {
            id: id.into(),
            operator: operator.into(),
            replacement: mutated[span.start..mutated.len() - (source.len() - span.end)].into(),
            scope: self.scope_at(location.start.line).map(|scope| scope.name.clone()).unwrap_or_default().into(),
            ignored: None,
            span,
            location,
        }
    }
}

fn only_match(source: &str, old: &str) -> Result<Range<usize>, Misfit> {
    let old = if source.contains(old) { old.into() } else { with_line_endings_of(source, old) };
    // Matches may overlap.
    let mut starts = source.char_indices().map(|(at, _)| at).filter(|&at| source[at..].starts_with(&old));
    let start = starts.next().filter(|_| !old.is_empty()).ok_or(Misfit::NotFound)?;
    match starts.count() {
        0 => Ok(start..start + old.len()),
        more => Err(Misfit::Ambiguous { count: more + 1, line: LineIndex::new(source).line(start) }),
    }
}

fn with_line_endings_of(source: &str, text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    if source.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
}

/// The part of `old` that differs from `new`, in whole tokens, and with at least one if there is any.
fn changed_span(old: &str, new: &str) -> Range<usize> {
    let (old_tokens, new_tokens) = (lex(old).tokens, lex(new).tokens);
    let same_start = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let is_kept = |(old, new): &(&Token, &Token)| old.span() == new.span() && old.span().end <= same_start;
    let kept = old_tokens.iter().zip(&new_tokens).take_while(is_kept).count();
    let changed = &old_tokens[kept.min(old_tokens.len().saturating_sub(1))..];
    let start = old.floor_char_boundary(changed.first().map_or(0, |first| first.span().start.min(same_start)));

    let same_end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(old, new)| old == new);
    let tail = old.len() - same_end.count();
    let is_kept = |(old_token, new_token): &(&Token, &Token)| {
        old_token.span().start >= tail && old.len() - old_token.span().start == new.len() - new_token.span().start
    };
    let kept = changed.iter().rev().zip(new_tokens.iter().rev()).take_while(is_kept).count();
    let last = changed.get(changed.len().saturating_sub(kept + 1));
    start..old.ceil_char_boundary(last.map_or(old.len(), |last| last.span().end.max(tail)))
}
