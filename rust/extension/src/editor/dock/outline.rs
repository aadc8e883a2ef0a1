//! The rows that the tree should have: scripts, their functions, and their mutants.

use crate::editor::model::{Model, MutantKey, ScriptModel, Shown};
use mutiny_engine::results::Status;
use std::collections::HashMap;

/// Rows start out open until there are this many. Godot's tree slows down with each row in it.
const OPEN_ROWS: usize = 120;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub statuses: Vec<Status>,
    /// In lower case. All must match.
    pub words: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Script {
        path: String,
    },
    Function {
        path: String,
        name: String,
    },
    Mutant(MutantKey),
    /// The only child of a closed row, which gives it its arrow.
    Placeholder,
}

pub struct Row {
    pub key: Key,
    pub content: Content,
    pub children: Vec<Row>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Content {
    pub text: String,
    /// A mutant's line, or how many mutants a row holds.
    pub number: usize,
    pub status: Option<Status>,
    pub is_stale: bool,
    pub is_open: bool,
}

#[derive(Default)]
pub struct Outline {
    pub filter: Filter,
    /// Decided when a row first appears, and by the user after that.
    pub is_open: HashMap<Key, bool>,
    row_count: usize,
}

impl Filter {
    fn admits(&self, shown: &Shown) -> bool {
        self.statuses.contains(&shown.status) && self.words.iter().all(|word| shown.searchable.contains(word))
    }
}

impl Outline {
    pub fn rows(&mut self, model: &Model) -> Vec<Row> {
        self.row_count = 0;
        let script_row = |(path, script): (&String, &ScriptModel)| {
            let mutants = Vec::from_iter(script.mutants(path).filter(|shown| self.filter.admits(shown)));
            let name = path.rsplit('/').next().unwrap_or(path);
            (!mutants.is_empty()).then(|| self.branch(Key::Script { path: path.clone() }, name, &mutants))
        };
        model.scripts.iter().filter_map(script_row).collect()
    }

    fn branch(&mut self, key: Key, text: &str, mutants: &[Shown]) -> Row {
        self.row_count += 1;
        let is_open = *self.is_open.entry(key.clone()).or_insert(self.row_count < OPEN_ROWS);
        let children = match &key {
            _ if !is_open => vec![Row { key: Key::Placeholder, content: Content::default(), children: Vec::new() }],
            Key::Script { path } => {
                let functions = mutants.chunk_by(|a, b| a.entry.mutant.scope == b.entry.mutant.scope);
                let function_row = |mutants: &[Shown]| {
                    let name = &mutants[0].entry.mutant.scope;
                    self.branch(Key::Function { path: path.clone(), name: name.clone() }, name, mutants)
                };
                functions.map(function_row).collect()
            }
            _ => {
                self.row_count += mutants.len();
                mutants.iter().map(leaf).collect()
            }
        };
        let content = Content { text: text.into(), number: mutants.len(), is_open, ..Content::default() };
        Row { key, content, children }
    }
}

fn leaf(shown: &Shown) -> Row {
    let content = Content {
        text: shown.change.into(),
        number: shown.line() as usize,
        status: Some(shown.status),
        is_stale: shown.place.is_stale,
        is_open: true,
    };
    Row { key: Key::Mutant(shown.key()), content, children: Vec::new() }
}
