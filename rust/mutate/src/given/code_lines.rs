//! Code as lines, apart from comments, blank lines and the spaces between tokens.

use crate::syntax::Token;
use std::ops::Range;

/// A line that holds code. A string or a backslash may carry it on over more lines.
#[derive(Clone, Copy)]
pub struct CodeLine<'t>(&'t [Token<'t>]);

pub fn code_lines<'t>(tokens: &'t [Token<'t>]) -> Vec<CodeLine<'t>> {
    tokens.chunk_by(|_, next| !next.starts_line).map(CodeLine).collect()
}

impl CodeLine<'_> {
    pub fn first(&self) -> &Token<'_> {
        &self.0[0]
    }

    /// From its indentation to its last token.
    pub fn span(self) -> Range<usize> {
        self.0[0].span().start - usize::from(self.0[0].indent)..self.0[self.0.len() - 1].span().end
    }
}

/// By characters and not by tokens, which a line that is read out of its place may split differently.
impl PartialEq for CodeLine<'_> {
    fn eq(&self, other: &Self) -> bool {
        let characters = |line: &Self| line.0.iter().flat_map(|token| token.text.bytes()).filter(|&byte| byte != b'\r');
        self.first().indent == other.first().indent && characters(self).eq(characters(other))
    }
}

/// Equal for two texts that Godot reads alike.
pub fn spelling(tokens: &[Token]) -> blake3::Hash {
    crate::ids::digest(tokens.iter().map(|token| (token.starts_line.then_some(token.indent), token.text)))
}
