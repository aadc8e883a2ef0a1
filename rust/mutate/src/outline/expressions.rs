//! Takes an expression apart around one place in it, by Godot's precedence.

use super::one_line;
use crate::syntax::expressions::{ASSIGNMENT, bracketed, items, looseness, loosest, outermost};
use crate::syntax::{Token, TokenKind};
use std::ops::Range;

/// One of the expressions that hold a place.
#[derive(Debug, Clone, PartialEq)]
pub enum Layer {
    Operation(Operation),
    /// `yes if condition else no`, whose parts are left, middle and right.
    Choice {
        yes: String,
        condition: String,
        no: String,
        part: Part,
    },
    /// `argument` is the one that holds the place.
    Call {
        call: Call,
        argument: Option<usize>,
    },
    /// `owner.name`, with the place on the name.
    Field {
        owner: String,
        name: String,
    },
    Index {
        collection: String,
    },
    /// A value in a dictionary.
    Entry {
        key: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Operation {
    /// Empty before a prefix operator.
    pub left: String,
    pub operator: String,
    pub right: String,
    pub part: Part,
}

/// Which part of an expression holds the place. It is the middle when neither side holds all of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Left,
    Middle,
    Right,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// Empty for a function of the class itself, and for a global one.
    pub receiver: String,
    pub method: String,
    pub arguments: Vec<String>,
}

/// Innermost first. `tokens` are those of one statement, and `span` is in their bytes.
pub fn layers(mut tokens: &[Token], span: &Range<usize>) -> Vec<Layer> {
    let holds = |part: &[Token]| match (part.first(), part.last()) {
        (Some(first), Some(last)) => first.span().start <= span.start && span.end <= last.span().end,
        _ => false,
    };
    if tokens.first().is_some_and(|first| matches!(first.text, "if" | "elif" | "while" | "match" | "return")) {
        tokens = &tokens[1..];
    } else if tokens.first().is_some_and(|first| first.text == "for") {
        tokens = &tokens[outermost(tokens).find(|&at| tokens[at].text == "in").map_or(0, |at| at + 1)..];
    }
    let mut layers = Vec::new();
    loop {
        let (layer, inner) = match loosest(tokens) {
            Some(at) => split(tokens, at, &holds),
            None => enter_chain(tokens, span, &holds),
        };
        layers.extend(layer);
        let Some(inner) = inner else { break };
        tokens = inner;
    }
    layers.reverse();
    layers
}

/// The layer that some tokens make, and the tokens inside it that hold the place.
type Descent<'t, 's> = (Option<Layer>, Option<&'t [Token<'s>]>);

fn split<'t, 's>(tokens: &'t [Token<'s>], at: usize, holds: &impl Fn(&[Token]) -> bool) -> Descent<'t, 's> {
    let is_pair = matches!(&tokens[at..], [a, b, ..] if matches!((a.text, b.text), ("not", "in") | ("is", "not")));
    let (left, rest) = tokens.split_at(at);
    let (operator, right) = rest.split_at(if is_pair { 2 } else { 1 });
    let part = |right: &[Token]| match () {
        _ if holds(left) => Part::Left,
        _ if holds(right) => Part::Right,
        _ => Part::Middle,
    };
    let inner = [left, right].into_iter().find(|side| holds(side));
    if operator[0].text == "if"
        && let Some(otherwise) = outermost(right).find(|&at| right[at].text == "else")
    {
        let (condition, no) = (&right[..otherwise], &right[otherwise + 1..]);
        let inner = [left, condition, no].into_iter().find(|side| holds(side));
        let choice =
            Layer::Choice { yes: one_line(left), condition: one_line(condition), no: one_line(no), part: part(no) };
        return (Some(choice), inner);
    }
    let layer = match (operator[0].text, left) {
        (":" | "=", [key]) if key.kind == TokenKind::String || key.brackets > 0 => {
            holds(right).then(|| Layer::Entry { key: key.text.into() })
        }
        _ if looseness(tokens, at) >= Some(ASSIGNMENT) => None,
        _ => {
            let [left_text, operator, right_text] = [left, operator, right].map(one_line);
            Some(Layer::Operation(Operation { left: left_text, operator, right: right_text, part: part(right) }))
        }
    };
    (layer, inner)
}

/// In a chain such as `a.b(c)[d]`.
fn enter_chain<'t, 's>(
    tokens: &'t [Token<'s>],
    span: &Range<usize>,
    holds: &impl Fn(&[Token]) -> bool,
) -> Descent<'t, 's> {
    for (open, inside) in outermost(tokens).filter_map(|at| Some((at, bracketed(tokens, at)?))) {
        if holds(inside) {
            let argument = items(inside).position(holds);
            let layer = match (tokens[open].text, call_at(tokens, open)) {
                (_, Some(call)) => Some(Layer::Call { call, argument }),
                ("[", _) if open > 0 => Some(Layer::Index { collection: one_line(&tokens[..open]) }),
                _ => None,
            };
            return (layer, items(inside).find(|item| holds(item)));
        }
    }
    let is_touched = |&at: &usize| tokens[at].span().end > span.start && tokens[at].span().start < span.end;
    let name = outermost(tokens).filter(is_touched).rfind(|&at| tokens[at].kind == TokenKind::Word);
    let layer = name.and_then(|name| match call_at(tokens, name + 1) {
        Some(call) => Some(Layer::Call { call, argument: None }),
        None => {
            (name > 1).then(|| Layer::Field { owner: one_line(&tokens[..name - 1]), name: tokens[name].text.into() })
        }
    });
    (layer, None)
}

/// The call that the tokens end in, if they are nothing else.
pub fn as_call(tokens: &[Token]) -> Option<Call> {
    call_at(tokens, outermost(tokens).next_back().filter(|_| loosest(tokens).is_none())?)
}

fn call_at(tokens: &[Token], open: usize) -> Option<Call> {
    let (method, before) = tokens.get(..open)?.split_last()?;
    let inside = bracketed(tokens, open).filter(|_| tokens[open].text == "(" && method.kind == TokenKind::Word)?;
    let receiver = one_line(before.split_last().filter(|(dot, _)| dot.text == ".").map_or(&[], |(_, owner)| owner));
    Some(Call { receiver, method: method.text.into(), arguments: items(inside).map(one_line).collect() })
}
