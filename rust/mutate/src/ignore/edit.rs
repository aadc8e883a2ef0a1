//! Writes an ignore comment.

use super::directive::Directive;
use super::{IgnoreComments, is_joined_to_next};
use crate::Operators;
use crate::position::{LineIndex, Location};
use crate::syntax::lex;
use std::ops::Range;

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
/// There is none if they are ignored already, or if there is no such line or operator.
pub fn ignore_edit(source: &str, line: u32, operator: &str, reason: &str) -> Option<TextEdit> {
    let (lexed, lines) = (lex(source), LineIndex::new(source));
    lines.line_start(line)?;
    let comments = IgnoreComments::new(source, &lexed, &lines, &[]);
    if comments.reason(line, &Operators::named(operator)?).is_some() {
        return None;
    }
    let reason = comment_safe(reason);
    let same_reason = comments.of_line(line).find(|directive| directive.reason == reason);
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
