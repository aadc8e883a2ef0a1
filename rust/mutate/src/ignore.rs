//! Reads and writes `# mutiny: ignore[operator, ...] reason`.
//!
//! A line that ends in a backslash or inside a string cannot hold a comment, so it shares the
//! comment of the first line below that can.

use crate::position::{LineIndex, Location};
use crate::syntax::{Lexed, is_word_char, lex};
use std::ops::{Range, RangeInclusive};

const TOOLS: [&str; 2] = ["mutiny:", "gdmutant:"];
const DEFAULT_REASON: &str = "An ignore comment sets it aside.";

/// One request to ignore. A comment can hold several, after any other text.
struct Directive<'s> {
    /// What is between the brackets. With no brackets, every operator is meant.
    operators: Option<&'s str>,
    /// Where the closing bracket is, or would be, in the script.
    list_end: usize,
    reason: &'s str,
}

impl<'s> Directive<'s> {
    /// `text` follows a `#` and ends at byte `end` of the script.
    fn parse(text: &'s str, end: usize) -> Option<Self> {
        let rest = TOOLS.iter().find_map(|tool| text.trim_start().strip_prefix(tool))?;
        let rest = rest.trim_start().strip_prefix("ignore")?;
        if rest.starts_with(|next| is_word_char(next) || next == '-') {
            return None;
        }
        let (operators, reason) = match rest.trim_start().strip_prefix('[') {
            Some(list) => list.split_once(']').map(|(operators, reason)| (Some(operators), reason))?,
            None => (None, rest),
        };
        Some(Self { operators, list_end: end - reason.len() - 1, reason: reason.trim() })
    }

    fn all_in(source: &'s str, comment: &Range<usize>) -> Vec<Self> {
        let mut directives = Vec::new();
        let mut end = comment.end;
        let mut next_hash = comment.end;
        for (at, _) in source[comment.clone()].rmatch_indices('#') {
            let start = comment.start + at + 1;
            // A reason may hold a `#`, so it runs on to the next directive.
            if Self::parse(&source[start..next_hash], next_hash).is_some() {
                directives.extend(Self::parse(&source[start..end], end));
                end = start - 1;
            }
            next_hash = start - 1;
        }
        directives.reverse();
        directives
    }

    fn covers(&self, operator: &str) -> bool {
        self.operators.is_none_or(|list| list.split(',').any(|name| name.trim() == operator))
    }
}

pub struct IgnoreComments<'s> {
    /// The lines that each comment governs, in order.
    comments: Vec<(RangeInclusive<u32>, Vec<Directive<'s>>)>,
}

impl<'s> IgnoreComments<'s> {
    pub fn new(source: &'s str, lexed: &Lexed, lines: &LineIndex) -> Self {
        let read = |comment: &Range<usize>| {
            let directives = Some(Directive::all_in(source, comment)).filter(|found| !found.is_empty())?;
            let last = lines.line(comment.start);
            let joined_above = (1..last).rev().take_while(|&line| is_joined_to_next(line, lexed, lines));
            Some((joined_above.last().unwrap_or(last)..=last, directives))
        };
        Self { comments: lexed.comments.iter().filter_map(read).collect() }
    }

    pub fn reason(&self, line: u32, operator: &str) -> Option<&'s str> {
        let directive = self.directives(line).iter().find(|directive| directive.covers(operator))?;
        Some(if directive.reason.is_empty() { DEFAULT_REASON } else { directive.reason })
    }

    fn directives(&self, line: u32) -> &[Directive<'s>] {
        match self.comments.get(self.comments.partition_point(|(lines, _)| *lines.end() < line)) {
            Some((lines, directives)) if lines.contains(&line) => directives,
            _ => &[],
        }
    }
}

fn is_joined_to_next(line: u32, lexed: &Lexed, lines: &LineIndex) -> bool {
    lines.line_start(line + 1).is_some_and(|next| lexed.joining_line_feeds.binary_search(&(next - 1)).is_ok())
}

/// A change to a script's text, within one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextEdit {
    /// In bytes, a BOM included.
    pub span: Range<usize>,
    pub location: Location,
    pub replacement: String,
}

impl TextEdit {
    pub fn apply(&self, source: &str) -> String {
        crate::replaced(source, &self.span, &self.replacement)
    }
}

/// The edit that sets aside the mutants of `operator` that start on `line`, which counts from 1.
/// There is none if they are ignored already, or if the script has no such line.
pub fn ignore_edit(source: &str, line: u32, operator: &str, reason: &str) -> Option<TextEdit> {
    let (lexed, lines) = (lex(source), LineIndex::new(source));
    lines.line_start(line)?;
    let comments = IgnoreComments::new(source, &lexed, &lines);
    if comments.reason(line, operator).is_some() {
        return None;
    }
    let reason = comment_safe(reason);
    let same_reason = comments.directives(line).iter().find(|directive| directive.reason == reason);
    let (span, replacement) = if let Some(directive) = same_reason {
        (directive.list_end..directive.list_end, format!(", {operator}"))
    } else {
        let start = lines.line_start((line..).find(|&line| !is_joined_to_next(line, &lexed, &lines))?)?;
        let text = source[start..].lines().next().unwrap_or_default();
        let comment = format!("  # mutiny: ignore[{operator}] {reason}");
        (start + text.trim_end().len()..start + text.len(), comment.trim_end().into())
    };
    Some(TextEdit { location: lines.location(&span), span, replacement })
}

/// The reason on one line, and unable to pass for a directive.
fn comment_safe(reason: &str) -> String {
    let words = reason.split(|character: char| character.is_whitespace() || character.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if Directive::all_in(&line, &(0..line.len())).is_empty() { line } else { line.replace('#', "").trim().into() }
}
