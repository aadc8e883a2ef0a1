//! One function among a script's tokens.

use super::code_lines::{CodeLine, code_lines, spelling};
use crate::position::LineIndex;
use crate::syntax::{Token, lex};
use crate::{Scope, Script};
use std::ops::Range;

pub struct Function<'t> {
    pub scope: &'t Scope,
    pub source: &'t str,
    all: &'t [Token<'t>],
    /// Places in `all`, without the annotations.
    own: Range<usize>,
    body_start: usize,
}

impl<'t> Function<'t> {
    pub fn find(script: &'t Script, all: &'t [Token<'t>], name: &str) -> Option<Self> {
        let scope = script.scopes().iter().find(|scope| scope.name == name)?;
        Self::of(scope, script.source(), all, &LineIndex::new(script.source()))
    }

    /// `None` for another kind of member, and for a function that has no body or no line of its own.
    pub fn of(scope: &'t Scope, source: &'t str, all: &'t [Token<'t>], lines: &LineIndex) -> Option<Self> {
        let before_line = |line| all.partition_point(|token| lines.line(token.span().start) < line);
        let end = before_line(scope.last_line + 1);
        let start = (before_line(scope.first_line)..end).find(|&place| !all[place].in_annotation)?;
        let keyword = all[start..end].iter().find(|token| token.text != "static")?;
        let colon = (start..end).find(|&place| all[place].text == ":" && all[place].brackets == 0)?;
        (keyword.text == "func" && all[start].starts_line && colon + 1 < end).then_some(Self {
            scope,
            source,
            all,
            own: start..end,
            body_start: colon + 1,
        })
    }

    pub fn tokens(&self) -> &'t [Token<'t>] {
        &self.all[self.own.clone()]
    }

    pub fn lines(&self) -> Vec<CodeLine<'t>> {
        code_lines(self.tokens())
    }

    /// The function's tokens among those of an edited script, if nothing but its body differs.
    pub fn as_in<'e>(&self, edited: &'e [Token<'e>]) -> Option<&'e [Token<'e>]> {
        let (before, after) = (&self.all[..self.body_start], &self.all[self.own.end..]);
        let end = edited.len().checked_sub(after.len())?;
        let body = edited.get(self.body_start..end)?;
        let is_inside = |token: &Token| !token.starts_logical_line() || token.indent > self.tokens()[0].indent;
        let is_rest_kept = spelling(before) == spelling(&edited[..self.body_start])
            && spelling(after) == spelling(&edited[end..])
            && edited.get(end).is_none_or(Token::starts_logical_line);
        (is_rest_kept && body.iter().all(is_inside)).then(|| &edited[self.own.start..end])
    }

    /// With its comments, and without the indentation of the class that holds it.
    pub fn text(&self) -> String {
        let lines = self.lines();
        let whole = &self.source[lines[0].span().start..lines[lines.len() - 1].span().end];
        let margin = self.indentation(lines[0]);
        Vec::from_iter(whole.lines().map(|line| line.strip_prefix(margin).unwrap_or(line))).join("\n")
    }

    /// The code of another text of this function, indented as this one is. `None` if it is empty, or
    /// has a line to the left of its first.
    pub fn indent_alike(&self, text: &str) -> Option<String> {
        let tokens = lex(text).tokens;
        let (own, other) = (self.lines(), code_lines(&tokens));
        let margin = self.indentation(own[0]);
        let step = first_step(&own).map_or(self.usual_step(), |line| &self.indentation(line)[margin.len()..]);
        let other_margin = other.first()?.first().indent;
        let other_step = first_step(&other).map_or(1, |line| line.first().indent - other_margin);
        let indented = other.iter().map(|line| {
            let depth = line.first().indent.checked_sub(other_margin)?.div_ceil(other_step);
            Some([margin, &step.repeat(depth.into()), text[line.span()].trim_start()].concat())
        });
        Some(indented.collect::<Option<Vec<_>>>()?.join("\n"))
    }

    /// Godot rejects a script that mixes tabs and spaces.
    fn usual_step(&self) -> &'t str {
        let indented = code_lines(self.all).into_iter().find(|line| line.first().indent > 0);
        indented.map_or("\t", |line| self.indentation(line))
    }

    fn indentation(&self, line: CodeLine) -> &'t str {
        &self.source[line.span().start..line.first().span().start]
    }
}

/// The first line that is one level inside the header.
fn first_step<'t>(lines: &[CodeLine<'t>]) -> Option<CodeLine<'t>> {
    lines
        .iter()
        .copied()
        .find(|line| line.first().starts_logical_line() && line.first().indent > lines[0].first().indent)
}
