//! Rewrites a class member in the subset of GDScript that the grammar reads correctly.
//!
//! Comments, annotations and line continuations go. Every name and literal becomes `x`. A block
//! that shares its header's line moves to a line of its own, which is why offsets are mapped back.

use super::tokens::{Token, TokenKind};
use std::ops::Range;

#[derive(Default)]
pub struct Skeleton {
    pub text: String,
    /// Where each piece of the text starts, and the tokens that it stands for.
    pieces: Vec<(u32, Range<u32>)>,
}

impl Skeleton {
    /// `unread` holds logical lines, as ranges of `tokens`, to replace with something harmless.
    pub fn new(tokens: &[Token], unread: &[Range<usize>]) -> Self {
        let mut writer = Writer { tokens, skeleton: Skeleton::default(), moved: Vec::new(), lambdas: Vec::new() };
        let mut starts_line = false;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            starts_line |= token.starts_line;
            if token.in_annotation {
                index += 1;
                continue;
            }
            writer.separate(index, std::mem::take(&mut starts_line));
            let (text, end) = match unread.iter().find(|line| line.contains(&index)) {
                Some(line) => (placeholder(&tokens[..index], &tokens[index..line.end]), line.end),
                None => (spelling(tokens, index), index + 1),
            };
            writer.skeleton.pieces.push((writer.skeleton.text.len() as u32, index as u32..end as u32));
            writer.skeleton.text.push_str(text);
            index = end;
        }
        writer.close_lambdas(|_| true);
        writer.skeleton.text.push('\n');
        writer.skeleton
    }

    /// The tokens behind the pieces that start within these bytes of the text.
    pub fn tokens_in(&self, bytes: Range<usize>) -> Option<Range<usize>> {
        let pieces_before = |offset| self.pieces.partition_point(|(start, _)| (*start as usize) < offset);
        let pieces = &self.pieces[pieces_before(bytes.start)..pieces_before(bytes.end)];
        Some(pieces.first()?.1.start as usize..pieces.last()?.1.end as usize)
    }
}

struct Writer<'a> {
    tokens: &'a [Token<'a>],
    skeleton: Skeleton,
    /// The first token of each open block that was moved off its header's line. Each adds a space.
    moved: Vec<&'a Token<'a>>,
    /// The `func` of each open lambda that got a parenthesis: the grammar wants one after `else`.
    lambdas: Vec<&'a Token<'a>>,
}

impl Writer<'_> {
    /// Writes what goes between a token and the one before it.
    fn separate(&mut self, index: usize, starts_line: bool) {
        let token = &self.tokens[index];
        let previous = self.tokens[..index].last().map_or("", |previous| previous.text);
        let ends_expression = token.closes_bracket() || token.text == ",";
        self.close_lambdas(|lambda| {
            lambda.brackets == token.brackets && (ends_expression || starts_line && token.indent <= lambda.indent)
        });
        if starts_line {
            let continues_if = matches!(token.text, "elif" | "else");
            let is_over = |block: &mut &Token| {
                token.indent < block.indent || token.indent == block.indent && !(continues_if && block.text == "if")
            };
            while self.moved.pop_if(is_over).is_some() {}
            self.break_line(token);
        } else if matches!(previous, ":" | ";") && opens_block(self.tokens, index) {
            if previous == ":" {
                self.moved.push(token);
            }
            self.break_line(token);
        } else if previous == "else" && token.text == "func" {
            self.lambdas.push(token);
            self.skeleton.text.push('(');
        } else {
            self.skeleton.text.push(' ');
        }
    }

    /// Spaces, because the grammar counts a tab as eight and keeps an indentation in one byte.
    fn break_line(&mut self, token: &Token) {
        self.skeleton.text.push('\n');
        self.skeleton.text.extend(std::iter::repeat_n(' ', usize::from(token.indent) + self.moved.len()));
    }

    fn close_lambdas(&mut self, is_over: impl Fn(&Token) -> bool) {
        while self.lambdas.pop_if(|lambda| is_over(lambda)).is_some() {
            self.skeleton.text.push(')');
        }
    }
}

fn opens_block(tokens: &[Token], index: usize) -> bool {
    matches!(spelling(tokens, index), "if" | "for" | "while" | "match")
}

fn spelling<'s>(tokens: &[Token<'s>], index: usize) -> &'s str {
    let token = &tokens[index];
    let previous = |distance| index.checked_sub(distance).map_or("", |at| tokens[at].text);
    let next = tokens.get(index + 1);
    match token.kind {
        TokenKind::Symbol if token.text == "}" && previous(1) == "{" && [2, 3].map(previous).contains(&"enum") => "x}",
        TokenKind::Symbol => token.text,
        // A string used as a comment, which the grammar does not allow in an inner class.
        TokenKind::String if token.starts_logical_line() && next.is_none_or(|next| next.starts_line) => "pass",
        TokenKind::Word if token.text == "match" && next.is_none_or(follows_only_names) => "x",
        TokenKind::Word if is_keyword(token.text) && previous(1) != "." => token.text,
        _ => "x",
    }
}

/// `match` is also a legal name.
fn follows_only_names(token: &Token) -> bool {
    let starts_operand = matches!(token.text, "(" | "[" | "{" | "-" | "+" | "~" | "!");
    token.starts_line || token.kind == TokenKind::Symbol && !starts_operand
}

#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "and" | "as" | "await" | "break" | "class" | "class_name" | "const" | "continue" | "elif" | "else" | "enum"
            | "extends" | "false" | "for" | "func" | "get" | "if" | "in" | "is" | "match" | "not" | "or" | "pass"
            | "return" | "set" | "signal" | "static" | "true" | "var" | "when" | "while"
    )
}

/// Keeps the line's place in the block structure, so that its neighbours can still be read.
fn placeholder(before: &[Token], line: &[Token]) -> &'static str {
    let header = before.iter().rfind(|token| token.starts_logical_line() && token.indent < line[0].indent);
    let is_match_arm = header.is_some_and(|header| header.text == "match");
    let has_block = line.last().is_some_and(|last| last.text == ":");
    match (line[0].text, has_block) {
        (_, true) if is_match_arm => "x:",
        (_, false) if is_match_arm => "x: pass",
        ("elif", true) => "elif x:",
        ("elif", false) => "elif x: pass",
        ("match", true) => "match x:",
        ("func" | "static", true) => "func x():",
        ("if", false) => "if x: pass",
        (_, true) => "if x:",
        (_, false) => "pass",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::lex;

    #[track_caller]
    fn check(source: &str, expected: &str) {
        assert_eq!(Skeleton::new(&lex(source).tokens, &[]).text.trim(), expected);
    }

    #[test]
    fn only_keywords_and_symbols_stay() {
        check("@a(1) var b = c.get(1, 'd') # e", "var x = x . x ( x , x )");
        check("'note'\n'a' + 'b'\nc", "pass\nx + x\nx");
        check("match -match.a:\nmatch b:\nc = match\n(d)", "match - x . x :\nmatch x :\nx = x\n( x )");
    }

    #[test]
    fn an_empty_enum_gets_a_member() {
        check(
            "enum {}\nenum A {}\nenum {b}\nc = {}\nenum {,}",
            "enum { x}\nenum x { x}\nenum { x }\nx = { }\nenum { , }",
        );
    }

    #[test]
    fn a_block_leaves_the_line_of_its_header() {
        check("a; for b in c: d", "x ;\nfor x in x : x");
        check("for a in b: if c:\n\td\nelse: e\nf", "for x in x :\n if x :\n  x\n else : x\nx");
        check("if a: for b in c: d\nelse: e", "if x :\n for x in x : x\nelse : x");
        check("if a:\n\tif b: if c: d\nelse: e", "if x :\n if x :\n  if x : x\nelse : x");
        check("if a: if b: c\nd", "if x :\n if x : x\nx");
    }

    #[test]
    fn a_lambda_after_else_gets_parentheses() {
        check("a else func(): b(c, d), e", "x else(func ( ) : x ( x , x )) , x");
        check("[a else func(): b]", "[ x else(func ( ) : x) ]");
        check("a else func():\n\tb\nc", "x else(func ( ) :\n x)\nx");
        check("a else func(): b", "x else(func ( ) : x)");
    }

    #[test]
    fn an_unread_line_keeps_its_place_among_the_blocks() {
        for (before, line, expected) in [
            ("match a:\n\t1: b\n\t", "?:", "x:"),
            ("match a:\n\t1: [\nb]\n\t", "?: b", "x: pass"),
            ("if a:\n\tmatch b:\n\t", "?", "pass"),
            ("", "elif ?:", "elif x:"),
            ("", "elif ?: b", "elif x: pass"),
            ("", "match ?:", "match x:"),
            ("", "static func ?:", "func x():"),
            ("", "if ?: b", "if x: pass"),
            ("", "while ?:", "if x:"),
        ] {
            let source = format!("{before}{line}");
            let tokens = lex(&source).tokens;
            let (before, line) = tokens.split_at(lex(before).tokens.len());
            assert_eq!(placeholder(before, line), expected, "{source}");
        }
    }
}
