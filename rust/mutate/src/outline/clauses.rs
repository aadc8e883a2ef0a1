//! Breaks a condition into the simplest things that must all hold.

use super::one_line;
use crate::syntax::expressions::{loosest, unwrapped};
use crate::syntax::lex;

const OPPOSITES: [(&str, &str); 3] = [("==", "!="), ("<", ">="), (">", "<=")];

#[derive(Debug, PartialEq)]
pub enum Clause {
    /// It holds as it is written.
    Comparison(String),
    Is(String, bool),
}

/// What makes `condition` come out as `truth`, in source order.
pub fn clauses(condition: &str, truth: bool) -> Vec<Clause> {
    let tokens = lex(condition).tokens;
    let (mut clauses, mut waiting) = (Vec::new(), vec![(tokens.as_slice(), truth)]);
    while let Some((code, truth)) = waiting.pop() {
        let code = unwrapped(code);
        let at = loosest(code).unwrap_or_default();
        let operator = code.get(at).map_or("", |token| token.text);
        let mut swaps = OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        match (operator, truth, swaps.find(|(own, _)| *own == operator)) {
            ("not" | "!", ..) if at == 0 => waiting.push((&code[1..], !truth)),
            ("and" | "&&", true, _) | ("or" | "||", false, _) => {
                waiting.extend([(&code[at + 1..], truth), (&code[..at], truth)]);
            }
            (.., Some((own, opposite))) => {
                let (left, right) = (one_line(&code[..at]), one_line(&code[at + 1..]));
                clauses.push(Clause::Comparison(format!("{left} {} {right}", if truth { own } else { opposite })));
            }
            _ => clauses.push(Clause::Is(one_line(code), truth)),
        }
    }
    clauses
}
