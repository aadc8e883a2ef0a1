//! What a script's use of its constants says about them.

use crate::syntax::{Token, TokenKind, Tree};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Mentions<'t> {
    /// The names that are followed by a literal or constant index, or by a property.
    indexed: HashSet<&'t str>,
    /// For each `Class.Enum` of another script, the members that this one uses.
    foreign_enums: HashMap<[&'t str; 2], BTreeSet<&'t str>>,
}

impl<'t> Mentions<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let mut mentions = Self::default();
        for tokens in tree.nodes().filter(|node| node.parent().is_none()).map(|member| member.tokens()) {
            for at in (1..tokens.len()).filter(|&at| matches!(tokens[at].text, "." | "[")) {
                mentions.add(&tokens[at - 1..]);
            }
        }
        mentions
    }

    /// The second token is a `.` or a `[`.
    fn add(&mut self, tokens: &'t [Token<'t>]) {
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        if text(1) == "[" {
            if tokens
                .get(2)
                .is_some_and(|index| index.kind != TokenKind::Word || index.text.starts_with(char::is_uppercase))
            {
                self.indexed.insert(text(0));
            }
        } else if is_type_name(text(0)) && is_type_name(text(2)) && text(3) == "." && is_constant_name(text(4)) {
            self.foreign_enums.entry([text(0), text(2)]).or_default().insert(text(4));
        } else if text(3) != "(" {
            self.indexed.insert(text(0));
        }
    }

    pub fn is_indexed(&self, name: &str) -> bool {
        self.indexed.contains(name)
    }

    /// In alphabetical order, since their own is not known.
    pub fn members_of(&self, class_and_enum: [&'t str; 2]) -> Vec<&'t str> {
        self.foreign_enums.get(&class_and_enum).into_iter().flatten().copied().collect()
    }
}

fn is_type_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

pub fn is_constant_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase)
}
