//! Comparisons whose operands the probed text reports, and what a mutant makes of one.

use crate::Mutant;
use crate::syntax::expressions::{Code, looseness, outermost, span_of};
use crate::syntax::{Kind, Node};
use std::cmp::Ordering;
use std::ops::Range;

/// In the order of Godot's `Variant.Operator`.
const RELATIONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// A place in [`RELATIONS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    fn parse(operator: &str) -> Option<Self> {
        RELATIONS.iter().position(|known| *known == operator).map(|place| Self(place as u8))
    }

    pub fn holds(self, order: Ordering) -> bool {
        [order.is_eq(), order.is_ne(), order.is_lt(), order.is_le(), order.is_gt(), order.is_ge()][usize::from(self.0)]
    }

    fn is_ordering(self) -> bool {
        self.0 > 1
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Watch {
    /// Numbered as probes are, after them.
    pub number: u32,
    pub relation: Relation,
    pub operator: Range<usize>,
    pub operands: [Range<usize>; 2],
    /// The value of each operand that is a plain number.
    pub literals: [Option<f64>; 2],
}

/// What a mutant does to a watched comparison.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Alteration {
    Relation(Relation),
    /// That operand becomes another number.
    Literal {
        side: usize,
        from: f64,
        to: f64,
    },
    /// The whole becomes a constant, so its operands are no longer worked out.
    Forced(bool),
}

impl Watch {
    /// `None` unless the node compares what are likely to be numbers.
    pub(super) fn at(node: Node, source: &str) -> Option<Self> {
        let operator = node.infix().filter(|_| node.kind() == Kind::Binary)?;
        let relation = Relation::parse(operator.token().text)?;
        let operands = [operator.left_operand()?, operator.right_operand()?];
        let is_plain = |code: &Code| {
            let is_tight = |at| {
                looseness(code, at).is_none()
                    || !matches!(code[at].text, "not" | "!") && Relation::parse(code[at].text).is_none()
            };
            outermost(code).all(is_tight) && code.iter().all(|token| token.text != "func")
        };
        let literals = operands.map(|code| number(&source[span_of(code)]));
        let is_numeric = relation.is_ordering() || literals.iter().any(Option::is_some);
        (is_numeric && operands.iter().all(is_plain)).then(|| Self {
            number: 0,
            relation,
            operator: operator.token().span(),
            operands: operands.map(span_of),
            literals,
        })
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.operands[0].start..self.operands[1].end
    }

    pub(super) fn alteration(&self, source: &str, mutant: &Mutant) -> Option<Alteration> {
        let Mutant { span, replacement, .. } = mutant;
        if *span == self.operator {
            return Relation::parse(replacement).map(Alteration::Relation);
        }
        if *span == self.span() {
            return replacement.parse().ok().map(Alteration::Forced);
        }
        let side = self.operands.iter().position(|operand| operand.start <= span.start && span.end <= operand.end)?;
        let operand = &self.operands[side];
        let to = number(&[&source[operand.start..span.start], replacement, &source[span.end..operand.end]].concat())?;
        Some(Alteration::Literal { side, from: self.literals[side]?, to })
    }
}

/// A decimal that a double holds well.
fn number(text: &str) -> Option<f64> {
    let digits = text.trim_matches(['(', ')']).replace('_', "");
    let is_decimal = !text.trim_start_matches(['(', '-']).starts_with('_')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    digits.parse().ok().filter(|value: &f64| is_decimal && value.abs() < 1e15)
}
