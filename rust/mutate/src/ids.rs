//! Gives mutants ids that do not depend on where their code is, or on the code around it.

use crate::syntax::{Kind, Node};
use std::collections::{HashMap, HashSet};

/// Without the letters that are taken for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// Ids cannot be compared across scripts here. With 45 bits, one project of 200,000 mutants in
/// 1,700 has a clash; with 40, one in 55.
const LENGTH: usize = 9;

pub struct Ids<'a> {
    path: &'a str,
    /// The digest of each statement met so far, with its path and scope, by node index.
    statements: HashMap<usize, blake3::Hash>,
    ordinals: HashMap<(blake3::Hash, &'static str), u32>,
    taken: HashSet<String>,
}

impl<'a> Ids<'a> {
    pub fn new(path: &'a str) -> Self {
        Self { path, statements: HashMap::new(), ordinals: HashMap::new(), taken: HashSet::new() }
    }

    /// The id of the next mutant that `operator` makes in `statement`.
    pub fn next(&mut self, scope: &str, statement: Node, operator: &'static str) -> String {
        let place = *self.statements.entry(statement.index).or_insert_with(|| {
            digest([self.path, scope].into_iter().chain(header(statement)).map(|text| (None, text)))
        });
        let ordinal = self.ordinals.entry((place, operator)).or_default();
        loop {
            *ordinal += 1;
            let mut hasher = blake3::Hasher::new_keyed(place.as_bytes());
            let hash = hasher.update(&ordinal.to_le_bytes()).update(operator.as_bytes()).finalize();
            let id = spelled(hash);
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

pub fn spelled(hash: blake3::Hash) -> String {
    hash.as_bytes()[..LENGTH].iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

/// A statement's tokens up to its first block, so that edits in its blocks keep its ids.
fn header<'t>(statement: Node<'t>) -> impl Iterator<Item = &'t str> {
    let block = statement.subtree().find(|node| matches!(node.kind(), Kind::Block | Kind::MatchBody));
    let end = block.map_or(usize::MAX, |block| block.span().start);
    statement.tokens().iter().take_while(move |token| token.span().start < end).map(|token| token.text)
}

/// Hashes pieces of text, each with the indentation before it where that matters, and without the
/// carriage returns that a multi-line string may hold.
pub fn digest<'s>(pieces: impl Iterator<Item = (Option<u16>, &'s str)>) -> blake3::Hash {
    // Neither byte occurs in UTF-8.
    const INDENT: u8 = 0xFE;
    const SEPARATOR: u8 = 0xFF;
    let mut bytes = Vec::new();
    for (indent, text) in pieces {
        if let Some(indent) = indent {
            bytes.push(INDENT);
            bytes.extend(indent.to_le_bytes());
        }
        bytes.extend(text.bytes().filter(|&byte| byte != b'\r'));
        bytes.push(SEPARATOR);
    }
    blake3::hash(&bytes)
}
