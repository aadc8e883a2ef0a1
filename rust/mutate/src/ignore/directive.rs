//! The syntax of `# mutiny: ignore[operator, ...] reason`.

use crate::Operators;
use crate::syntax::is_word_char;
use std::ops::{BitOr, Range};

const TOOLS: [&str; 2] = ["mutiny:", "gdmutant:"];
const REACHES: [(&str, Reach); 3] =
    [("ignore", Reach::Line), ("ignore-function", Reach::Function), ("ignore-file", Reach::File)];

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Line,
    Function,
    File,
}

/// One request to ignore. A comment can hold several, after any other text.
pub struct Directive<'s> {
    /// `None` when it is misspelled.
    pub reach: Option<Reach>,
    /// With no brackets, every operator is meant.
    pub operators: Operators,
    /// The first name in the brackets that is no operator's.
    pub unknown: Option<&'s str>,
    /// Where the closing bracket is, or would be, in the script.
    pub list_end: usize,
    pub reason: &'s str,
}

impl<'s> Directive<'s> {
    /// `text` follows a `#` and ends at byte `end` of the script.
    fn parse(text: &'s str, end: usize) -> Option<Self> {
        let rest = TOOLS.iter().find_map(|tool| text.trim_start().strip_prefix(tool))?.trim_start();
        let (verb, rest) = rest.split_at(rest.find(|next| !is_word_char(next) && next != '-').unwrap_or(rest.len()));
        let mut reach = REACHES.iter().find(|(known, _)| *known == verb).map(|(_, reach)| *reach);
        let (list, reason) = match rest.trim_start().strip_prefix('[').map(|list| list.split_once(']')) {
            Some(Some(list_and_reason)) => list_and_reason,
            Some(None) => {
                reach = None;
                ("", rest)
            }
            None => ("all", rest),
        };
        let names = || list.split(',').map(str::trim).filter(|name| !name.is_empty());
        Some(Self {
            reach,
            operators: names().filter_map(Operators::named).fold(Operators::NONE, Operators::bitor),
            unknown: names().find(|name| Operators::named(name).is_none()),
            list_end: end - reason.len() - 1,
            reason: reason.trim(),
        })
    }

    pub fn all_in(source: &'s str, comment: &Range<usize>) -> Vec<Self> {
        let mut directives = Vec::new();
        let mut end = comment.end;
        for (at, _) in source[comment.clone()].rmatch_indices('#') {
            let hash = comment.start + at;
            // A reason may hold a `#`, so it runs on to the next directive.
            if let Some(directive) = Self::parse(&source[hash + 1..end], end) {
                directives.push(directive);
                end = hash;
            }
        }
        directives.reverse();
        directives
    }
}
