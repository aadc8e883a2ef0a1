//! An index from each word of a script's code and strings to the triggers of the places where it stands.

use crate::probes::{TriggerId, Triggers};
use crate::syntax::{TokenKind, is_word_char, lex};
use std::collections::HashMap;

pub struct Mentions {
    by_word: HashMap<Box<str>, Vec<TriggerId>>,
}

impl Mentions {
    pub fn new(source: &str, triggers: &Triggers) -> Self {
        let mut by_word = HashMap::<&str, Vec<TriggerId>>::new();
        for token in lex(source).tokens.iter().filter(|token| token.kind != TokenKind::Symbol) {
            let trigger = triggers.id_at(token.span().start);
            words(token.text).for_each(|word| by_word.entry(word).or_default().push(trigger));
        }
        for ids in by_word.values_mut() {
            ids.sort_unstable();
            ids.dedup();
        }
        Self { by_word: by_word.into_iter().map(|(word, ids)| (word.into(), ids)).collect() }
    }

    pub fn of(&self, name: &str) -> &[TriggerId] {
        self.by_word.get(name).map_or(&[], Vec::as_slice)
    }
}

/// In `"\tname"`, the word may be `tname` or `name`, depending on whether the string is raw.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character| !is_word_char(character);
    let after_escapes = text.split('\\').skip(1).filter_map(move |rest| rest.get(1..)?.split(is_separator).next());
    text.split(is_separator).chain(after_escapes).filter(|word| !word.is_empty())
}
