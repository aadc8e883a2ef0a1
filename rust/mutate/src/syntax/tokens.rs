//! Splits a script into tokens by the rules of Godot's tokenizer.

use crate::position::BOM;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// With any prefix: `r`, `&` or `^`.
    String,
    /// A whole `$A/B` or `%A`.
    NodePath,
    /// The `@name` alone.
    Annotation,
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'s> {
    pub text: &'s str,
    pub kind: TokenKind,
    start: u32,
    /// No token precedes it on its line, and no backslash joins that line to the one above.
    pub starts_line: bool,
    /// The number of tabs or spaces that begin its line.
    pub indent: u16,
    /// How many brackets are open before it.
    pub brackets: u16,
    /// It is an annotation's name, or part of its argument list.
    pub in_annotation: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.text.len()
    }

    pub fn starts_logical_line(&self) -> bool {
        self.starts_line && self.brackets == 0
    }

    pub fn is_empty_string(&self) -> bool {
        matches!(self.text.trim_start_matches(['r', '&', '^']), "\"\"" | "''" | "\"\"\"\"\"\"" | "''''''")
    }

    pub fn closes_bracket(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    pub(super) fn ends_operand(&self) -> bool {
        match self.kind {
            TokenKind::Word => !matches!(
                self.text,
                "and" | "or" | "not" | "in" | "if" | "elif" | "else" | "while" | "match" | "when" | "return" | "await"
            ),
            TokenKind::Symbol => self.closes_bracket(),
            _ => true,
        }
    }
}

#[derive(Default)]
pub struct Lexed<'s> {
    pub tokens: Vec<Token<'s>>,
    /// Each from its `#` to the end of its line, without the line ending.
    pub comments: Vec<Range<usize>>,
    /// Where the line feeds are that follow a backslash or lie in a string, in order.
    pub joining_line_feeds: Vec<usize>,
}

/// Never fails: what is not GDScript becomes symbols that the grammar rejects.
pub fn lex(source: &str) -> Lexed<'_> {
    let mut lexed = Lexed::default();
    let mut rest = source.strip_prefix(BOM).unwrap_or(source);
    let mut line_start = source.len() - rest.len();
    let (mut starts_line, mut indent, mut brackets) = (true, 0, 0u16);
    let mut after_backslash = false;
    let mut annotation_brackets = None;
    while let Some(&byte) = rest.as_bytes().first() {
        let start = source.len() - rest.len();
        let length = match byte {
            b' ' | b'\t' | b'\r' => 1,
            b'\n' => {
                starts_line |= !after_backslash;
                line_start = start + 1;
                1
            }
            b'#' => {
                let comment = rest.lines().next().unwrap_or(rest);
                lexed.comments.push(start..start + comment.len());
                comment.len()
            }
            b'\\' if rest.starts_with("\\\n") || rest.starts_with("\\\r\n") => {
                after_backslash = true;
                lexed.joining_line_feeds.extend(rest.find('\n').map(|at| start + at));
                1
            }
            _ => {
                let previous = lexed.tokens.last();
                let (kind, length) = scan(rest, || expects_operand(previous, starts_line, brackets));
                let text = &rest[..length];
                if starts_line {
                    indent = u16::try_from(start - line_start).unwrap_or(u16::MAX);
                }
                if text == "(" && !starts_line && previous.is_some_and(|token| token.kind == TokenKind::Annotation) {
                    annotation_brackets = Some(brackets);
                }
                let in_annotation = kind == TokenKind::Annotation || annotation_brackets.is_some();
                let token = Token { text, kind, start: start as u32, starts_line, indent, brackets, in_annotation };
                if matches!(text, "(" | "[" | "{") {
                    brackets = brackets.saturating_add(1);
                } else if token.closes_bracket() {
                    brackets = brackets.saturating_sub(1);
                    annotation_brackets.take_if(|outside| *outside == brackets);
                } else if kind == TokenKind::String {
                    lexed.joining_line_feeds.extend(text.match_indices('\n').map(|(at, _)| start + at));
                }
                lexed.tokens.push(token);
                (starts_line, after_backslash) = (false, false);
                length
            }
        };
        rest = &rest[length..];
    }
    lexed
}

pub fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii()
}

fn expects_operand(previous: Option<&Token>, starts_line: bool, brackets: u16) -> bool {
    previous.is_none_or(|previous| {
        // Inside brackets, a new line may begin a lambda's statement or go on formatting a string.
        let starts_statement = starts_line && (brackets == 0 || previous.kind != TokenKind::String);
        starts_statement || previous.in_annotation || !previous.ends_operand()
    })
}

fn scan(text: &str, expects_operand: impl Fn() -> bool) -> (TokenKind, usize) {
    match text.as_bytes() {
        [b'"' | b'\'', ..] => (TokenKind::String, string_length(text)),
        [b'r' | b'&' | b'^', b'"' | b'\'', ..] => (TokenKind::String, 1 + string_length(&text[1..])),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number_length(text)),
        [b'@', ..] => (TokenKind::Annotation, 1 + word_length(&text[1..])),
        [b'$', ..] => (TokenKind::NodePath, 1 + node_path_length(&text[1..])),
        [b'%', ..] if node_name_length(&text[1..]) > 0 && expects_operand() => {
            (TokenKind::NodePath, node_path_length(text))
        }
        _ if text.starts_with(is_word_char) => (TokenKind::Word, word_length(text)),
        bytes => (TokenKind::Symbol, symbol_length(bytes)),
    }
}

fn word_length(text: &str) -> usize {
    text.find(|character| !is_word_char(character)).unwrap_or(text.len())
}

fn symbol_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'*', b'*', b'=', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'=' | b'!' | b':', b'=', ..] => 2,
        [first @ (b'*' | b'<' | b'>' | b'&' | b'|' | b'.'), second, ..] if first == second => 2,
        [b'-', b'>', ..] => 2,
        _ => 1,
    }
}

/// Any string may span lines. A backslash hides the next quote, in a raw string too.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = &bytes[..if bytes.starts_with(&[bytes[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    while at < bytes.len() {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len()
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    if matches!(bytes, [b'0', b'x' | b'X' | b'b' | b'B', ..]) {
        return word_length(text);
    }
    let digits_from = |at: usize| at + bytes[at..].iter().take_while(|b| matches!(b, b'0'..=b'9' | b'_')).count();
    let mut end = digits_from(0);
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        end = digits_from(end + 1);
    }
    match bytes[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits_from(end + 2),
        [b'e' | b'E', ..] => digits_from(end + 1),
        _ => end,
    }
}

fn node_name_length(text: &str) -> usize {
    if text.starts_with(['"', '\'']) { string_length(text) } else { word_length(text) }
}

/// Godot takes every `/` after a node's name as part of the path, with or without spaces.
fn node_path_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(['/', '%', ' ', '\t']);
        rest = &rest[node_name_length(rest)..];
        if !rest.trim_start_matches([' ', '\t']).starts_with('/') {
            return text.len() - rest.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str, fits: fn(&Token) -> bool) -> String {
        Vec::from_iter(lex(source).tokens.into_iter().filter(fits).map(|token| token.text)).join(" ")
    }

    #[test]
    fn each_of_these_is_one_token() {
        let table: [(TokenKind, &[&str]); 6] = [
            (TokenKind::Word, &["r", "_a1", "größe"]),
            (TokenKind::Number, &["1_000", "0xfE", "0b1", "1.", ".5", "12.25", "100e30", "100.5E-30", "100e+3"]),
            (TokenKind::String, &["''", "\"'\"", r"r'\''", "&'a'", "^\"a\"", "'''a'\n'''"]),
            (TokenKind::NodePath, &["$A", "$A/%B", "$/root / 'b c'", "%A/B", "%'a b'"]),
            (TokenKind::Annotation, &["@export_range"]),
            (TokenKind::Symbol, &["**=", "<<=", "...", ":=", "%=", "**", "&&", "..", "->", "%", "?", "\\"]),
        ];
        for (kind, texts) in table {
            for text in texts {
                let source = format!("{text} next");
                assert_eq!(
                    Vec::from_iter(lex(&source).tokens.iter().map(|it| (it.kind, it.text))),
                    [(kind, *text), (TokenKind::Word, "next")]
                );
            }
        }
    }

    #[test]
    fn tokens_need_no_space_between_them() {
        assert_eq!(texts("a*-1..2<>$B.c+'open", |_| true), "a * - 1 .. 2 < > $B . c + 'open");
    }

    #[test]
    fn a_percent_sign_begins_a_path_only_where_an_operand_may() {
        let paths = |source| texts(source, |token| token.kind == TokenKind::NodePath);
        assert_eq!(paths("%A %b; return %C; f(%D) %e; 1 %f; @g(1) %H"), "%A %C %D %H");
        assert_eq!(paths("'a'\n%B\nf('c'\n%d, func():\n\te\n\t%F)"), "%B %F");
    }

    #[test]
    fn an_annotation_takes_the_arguments_on_its_line() {
        assert_eq!(
            texts("@a(b(), [c]) d(e)\n@f\n(g)\n@h i", |token| token.in_annotation),
            "@a ( b ( ) , [ c ] ) @f @h"
        );
    }

    #[test]
    fn a_backslash_joins_lines_and_a_bracket_joins_logical_ones() {
        let source = "\u{feff}  a \\\n b \\\r\n c\n\t[\n\t\td] \\ e\nf";
        let starts = lex(source).tokens.into_iter().filter(|token| token.starts_line);
        assert_eq!(Vec::from_iter(starts.map(|it| (it.text, it.indent))), [("a", 2), ("[", 1), ("d", 2), ("f", 0)]);
        assert_eq!(texts(source, |token| token.starts_logical_line()), "a [ f");
    }

    #[test]
    fn comments_and_joining_line_feeds_are_noted() {
        let lexed = lex("ab # c\r\nd \\\r\n'ef\n' #");
        assert_eq!((lexed.comments, lexed.joining_line_feeds), (vec![3..6, 19..20], vec![12, 16]));
    }

    #[test]
    fn only_a_string_is_an_empty_string() {
        assert_eq!(texts("r'' '''''' &\"\" 'a' \"''\" r $''", |token| token.is_empty_string()), "r'' '''''' &\"\"");
    }
}
