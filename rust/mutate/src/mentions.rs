//! An index from each word of a script's code and strings to the triggers of the places where it stands.

use crate::probes::{TriggerId, Triggers};
use crate::syntax::{TokenKind, is_word_char, lex};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub struct Mentions {
    /// Sorted. Words are only hashed, to keep a large project's small: a clash merely adds a trigger.
    places: Box<[(u64, TriggerId)]>,
}

impl Mentions {
    pub fn new(source: &str, triggers: &Triggers) -> Self {
        let mut places = Vec::new();
        for token in lex(source).tokens.iter().filter(|token| token.kind != TokenKind::Symbol) {
            let trigger = triggers.id_at(token.span().start);
            places.extend(words(token.text).map(|word| (hash(word), trigger)));
        }
        places.sort_unstable();
        places.dedup();
        Self { places: places.into() }
    }

    pub fn of(&self, name: &str) -> impl Iterator<Item = TriggerId> {
        let name = hash(name);
        let from_first = &self.places[self.places.partition_point(|(word, _)| *word < name)..];
        from_first.iter().take_while(move |(word, _)| *word == name).map(|(_, trigger)| *trigger)
    }
}

fn hash(word: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(word)
}

/// In `"\tname"`, the word may be `tname` or `name`, depending on whether the string is raw.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character| !is_word_char(character);
    let after_escapes = text.split('\\').skip(1).filter_map(move |rest| rest.get(1..)?.split(is_separator).next());
    text.split(is_separator).chain(after_escapes).filter(|word| !word.is_empty())
}
