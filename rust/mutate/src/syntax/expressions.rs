//! Groups tokens into operands by Godot's precedence, which the grammar does not follow.

use super::tokens::{Token, TokenKind};
use std::ops::Range;

/// A stretch of a script's tokens.
pub type Code<'t> = &'t [Token<'t>];

pub const ASSIGNMENT: u8 = 17;
/// In tokens. Giving up on longer operands keeps a long chain from costing its square.
const MAX_OPERAND: usize = 200;

/// `code` is not empty.
pub fn span_of(code: &[Token]) -> Range<usize> {
    code[0].span().start..code[code.len() - 1].span().end
}

/// Whether they differ at most in spacing and comments.
pub fn is_same(a: &[Token], b: &[Token]) -> bool {
    a.iter().map(|token| token.text).eq(b.iter().map(|token| token.text))
}

/// How late the operator or separator at `at` is applied. Other tokens have none.
pub fn looseness(tokens: &[Token], at: usize) -> Option<u8> {
    let previous = tokens[..at].last().map_or("", |token| token.text);
    Some(match tokens[at].text {
        _ if matches!((previous, tokens[at].text), (".", _) | ("not", "in") | ("is", "not")) => return None,
        "await" => 0,
        "is" => 1,
        "**" => 2,
        "~" | "-" | "+" if is_prefix(tokens, at) => 3,
        "*" | "/" | "%" => 4,
        "+" | "-" => 5,
        "<<" | ">>" => 6,
        "&" => 7,
        "^" => 8,
        "|" => 9,
        "==" | "!=" | "<" | ">" | "<=" | ">=" => 10,
        "not" | "!" if is_prefix(tokens, at) => 12,
        "in" | "not" => 11,
        "and" | "&&" => 13,
        "or" | "||" => 14,
        "if" => 15,
        "as" => 16,
        "=" | ":=" | "+=" | "-=" | "*=" | "/=" | "%=" | "**=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => ASSIGNMENT,
        ":" | "->" | "when" => 18,
        "," => 19,
        _ => return None,
    })
}

fn is_prefix(tokens: &[Token], at: usize) -> bool {
    !tokens[..at].last().is_some_and(Token::ends_operand)
        && matches!(tokens[at].text, "~" | "-" | "+" | "not" | "!" | "await")
}

/// The places of those that are in no bracket of their own.
pub fn outermost(tokens: &[Token]) -> impl DoubleEndedIterator<Item = usize> {
    (0..tokens.len()).filter(|&at| tokens[at].brackets <= tokens[0].brackets)
}

/// The operator that is applied last.
pub fn loosest(tokens: &[Token]) -> Option<usize> {
    let operators = outermost(tokens).filter(|&at| at == 0 || !is_prefix(tokens, at));
    let ranked = operators.filter_map(|at| Some((looseness(tokens, at)?, at)));
    // Of equals it is the last, but a ternary groups to the right.
    ranked.max_by_key(|&(looseness, at)| (looseness, if tokens[at].text == "if" { !at } else { at })).map(|(_, at)| at)
}

/// What is between the bracket at `open` and its partner.
pub fn bracketed<'t, 's>(tokens: &'t [Token<'s>], open: usize) -> Option<&'t [Token<'s>]> {
    let opener = tokens.get(open).filter(|token| matches!(token.text, "(" | "[" | "{"))?;
    let inside = &tokens[open + 1..];
    let is_partner = |token: &Token| token.closes_bracket() && token.brackets == opener.brackets + 1;
    Some(&inside[..inside.iter().position(is_partner).unwrap_or(inside.len())])
}

/// Split at their own commas.
pub fn items<'t, 's>(tokens: &'t [Token<'s>]) -> impl Iterator<Item = &'t [Token<'s>]> {
    let depth = tokens.first().map(|first| first.brackets);
    tokens.split(move |token| token.text == "," && Some(token.brackets) == depth).filter(|item| !item.is_empty())
}

/// Without any parentheses around the whole.
pub fn unwrapped(mut code: Code) -> Code {
    while let Some(inside) = bracketed(code, 0).filter(|inside| code[0].text == "(" && inside.len() + 2 == code.len()) {
        code = inside;
    }
    code
}

/// The terms that any of these infix operators join at the top of an expression: itself, if none does.
pub fn terms<'t>(code: Code<'t>, joins: &[&str]) -> Vec<Code<'t>> {
    let code = unwrapped(code);
    if !loosest(code).is_some_and(|at| joins.contains(&code[at].text)) {
        return vec![code];
    }
    code.split(|token| token.brackets == code[0].brackets && joins.contains(&token.text)).map(unwrapped).collect()
}

/// One token, among all of its script's.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    tokens: Code<'t>,
    at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(tokens: Code<'t>, at: usize) -> Option<Self> {
        (at < tokens.len()).then_some(Self { tokens, at })
    }

    pub fn token(self) -> &'t Token<'t> {
        &self.tokens[self.at]
    }

    pub fn step(self, by: isize) -> Option<Self> {
        Self::new(self.tokens, self.at.checked_add_signed(by)?)
    }

    /// Of the token that many steps away, or nothing past the ends.
    pub fn text(self, by: isize) -> &'t str {
        self.step(by).map_or("", |other| other.token().text)
    }

    /// What is between this bracket and its partner.
    pub fn inside(self) -> Option<Code<'t>> {
        bracketed(self.tokens, self.at)
    }

    /// Of an infix operator. For a `.`, it is the chain that leads to it.
    pub fn left_operand(self) -> Option<Code<'t>> {
        let own = looseness(self.tokens, self.at);
        let is_part =
            |&at: &usize| !self.ends_operand_at(at, |other| Some(other) > own) && !self.begins_statement(at + 1);
        let length = (0..self.at).rev().take_while(is_part).take(MAX_OPERAND).count();
        (1..MAX_OPERAND).contains(&length).then(|| &self.tokens[self.at - length..self.at])
    }

    /// Of an infix operator of one token.
    pub fn right_operand(self) -> Option<Code<'t>> {
        let own = looseness(self.tokens, self.at);
        let is_part = |&at: &usize| {
            !self.ends_operand_at(at, |other| Some(other) >= own && !is_prefix(self.tokens, at))
                && !self.begins_statement(at)
        };
        let length = (self.at + 1..self.tokens.len()).take_while(is_part).take(MAX_OPERAND).count();
        (1..MAX_OPERAND).contains(&length).then(|| &self.tokens[self.at + 1..][..length])
    }

    fn ends_operand_at(self, at: usize, is_too_loose: impl Fn(u8) -> bool) -> bool {
        let (token, depth) = (&self.tokens[at], self.token().brackets);
        let is_keyword = matches!(token.text, "return" | "elif" | "else" | "while" | "match" | ";")
            && (at == 0 || self.tokens[at - 1].text != ".");
        token.brackets < depth
            || token.brackets == depth
                && (token.closes_bracket() || is_keyword || looseness(self.tokens, at).is_some_and(is_too_loose))
    }

    /// Inside brackets, that is a lambda's next statement.
    fn begins_statement(self, at: usize) -> bool {
        let token = &self.tokens[at];
        let goes_on = || token.kind == TokenKind::Symbol || looseness(self.tokens, at).is_some();
        token.starts_logical_line()
            || token.starts_line
                && token.brackets == self.token().brackets
                && self.tokens[at - 1].ends_operand()
                && !goes_on()
    }
}

/// `name(arguments)`, alone or after a dot.
#[derive(Clone, Copy)]
pub struct Call<'t> {
    pub name: Cursor<'t>,
    inside: Code<'t>,
}

impl<'t> Call<'t> {
    pub fn at(name: Cursor<'t>) -> Option<Self> {
        let is_call = |open: &Cursor| open.token().text == "(" && !open.token().starts_logical_line();
        let inside = name.step(1).filter(is_call).filter(|_| name.token().kind == TokenKind::Word)?.inside()?;
        Some(Self { name, inside })
    }

    /// The call that this code ends in, if it has no operator of its own.
    pub fn ending(code: Code<'t>) -> Option<Self> {
        let open = outermost(code).next_back().filter(|_| loosest(code).is_none())?;
        Self::at(Cursor::new(code, open.checked_sub(1)?)?)
    }

    pub fn name(self) -> &'t str {
        self.name.token().text
    }

    pub fn is_method(self) -> bool {
        self.name.text(-1) == "."
    }

    pub fn receiver(self) -> Option<Code<'t>> {
        self.name.step(-1).filter(|_| self.is_method())?.left_operand()
    }

    pub fn arguments(self) -> impl Iterator<Item = Code<'t>> {
        items(self.inside)
    }

    /// From the name, or the dot before it, to the closing parenthesis.
    pub fn span(self) -> Range<usize> {
        let first = self.name.step(-1).filter(|_| self.is_method()).unwrap_or(self.name);
        let last = self.name.step(self.inside.len() as isize + 2).unwrap_or(self.name);
        first.token().span().start..last.token().span().end
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::lex;

    /// Of the last such operator.
    fn operands(source: &str, operator: &str) -> [String; 2] {
        let tokens = lex(source).tokens;
        let cursor = Cursor::new(&tokens, tokens.iter().rposition(|token| token.text == operator).unwrap()).unwrap();
        [cursor.left_operand(), cursor.right_operand()].map(|code| source[span_of(code.unwrap())].into())
    }

    #[test]
    fn operands_follow_godots_precedence() {
        assert_eq!(operands("return not a.b(c, d) == -e ** 2 or f", "=="), ["a.b(c, d)", "-e ** 2"]);
        assert_eq!(operands("x = a - b * c + d[0] - e as int", "+"), ["a - b * c", "d[0]"]);
        assert_eq!(operands("f(a, b ^ c & d)", "&"), ["c", "d"]);
        assert_eq!(operands("a.match * not b.else * c", "*"), ["b.else", "c"]);
        assert_eq!(operands("a - b + not c - d", "+"), ["a - b", "not c"]);
        assert_eq!(operands("f((a) + (b or c)) * d", "+"), ["(a)", "(b or c)"]);
    }

    #[test]
    fn operands_stay_in_their_statement() {
        assert_eq!(operands("f()\na += b\ng()", "+="), ["a", "b"]);
        assert_eq!(operands("f(func():\n\tg()\n\ta += b\n\th())", "+="), ["a", "b"]);
        assert_eq!(operands("x = (a\n\t* b\n\t+ c\n\t.d)", "+"), ["a\n\t* b", "c\n\t.d"]);
        assert_eq!(operands("a\n(b) + c\n(d)", "+"), ["(b)", "c"]);
        assert_eq!(operands("(a +\n\tb\n\tis c)", "+"), ["a", "b\n\tis c"]);
        assert_eq!(operands("(a + f(func():\n\tb\n\tc))", "+"), ["a", "f(func():\n\tb\n\tc)"]);
        assert_eq!(operands("(a.\n\tb + c)", "+"), ["a.\n\tb", "c"]);
    }

    /// The index of the token.
    fn last_applied(source: &str) -> Option<usize> {
        loosest(&lex(source).tokens)
    }

    #[test]
    fn each_operator_is_applied_after_those_before_it() {
        let order = ["is", "**", "%", "-", "<<", "&", "^", "|", "<=", "in", "and", "||", "if", "as", "+=", "->", ","];
        for [tight, loose] in order.array_windows() {
            assert_eq!(last_applied(&format!("a {loose} b {tight} c")), Some(1), "{loose}");
        }
    }

    #[test]
    fn prefixes_pairs_of_words_and_equals_have_their_place() {
        for (source, expected) in [
            ("a", None),
            ("(a + b).in", None),
            ("await a", Some(0)),
            ("await a is b", Some(2)),
            ("-a ** b", Some(0)),
            ("-a * b", Some(2)),
            ("a * -b", Some(1)),
            ("not a in b", Some(0)),
            ("a not in b in c", Some(4)),
            ("a is not b", Some(1)),
            ("a == not b", Some(1)),
            ("a - b - c", Some(3)),
            ("a if b else c if d else e", Some(1)),
        ] {
            assert_eq!(last_applied(source), expected, "{source}");
        }
    }

    fn texts<'t>(source: &'t str, parts: impl IntoIterator<Item = Code<'t>>) -> Vec<&'t str> {
        parts.into_iter().map(|part| &source[span_of(part)]).collect()
    }

    #[test]
    fn terms_are_joined_at_the_top() {
        for (source, expected) in [
            ("((a and (b) and f(c and d)))", &["a", "b", "f(c and d)"][..]),
            ("a and b or c", &["a and b or c"]),
            ("(a).b", &["(a).b"]),
            ("[a]", &["[a]"]),
        ] {
            assert_eq!(texts(source, terms(&lex(source).tokens, &["and"])), expected);
        }
    }

    #[test]
    fn a_call_has_a_name_and_brackets_on_its_line() {
        let source = "a[0].b(c, [d, e],)";
        let tokens = lex(source).tokens;
        let call = Call::ending(&tokens).unwrap();
        assert_eq!((call.name(), &source[call.span()]), ("b", ".b(c, [d, e],)"));
        assert_eq!(texts(source, call.receiver().into_iter().chain(call.arguments())), ["a[0]", "c", "[d, e]"]);
        for source in ["a + b()", "a[b]", "a()()", "a\n(b)", "(a)"] {
            assert!(Call::ending(&lex(source).tokens).is_none(), "{source}");
        }
    }
}
