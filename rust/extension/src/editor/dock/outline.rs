//! The rows that the tree should have: scripts, their functions and their mutants, perhaps after the top of the ranking.

use crate::editor::model::{Model, MutantKey, ScriptModel, Shown};
use mutiny_engine::results::Status;
use mutiny_report::RankedGroup;
use std::collections::{HashMap, HashSet};

/// Rows start out open until there are this many. Godot's tree slows down with each row in it.
const OPEN_ROWS: usize = 120;
/// The mutants of lower places stay under their scripts.
const RANKED_ROWS: usize = 100;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub statuses: Vec<Status>,
    /// In lower case. All must match.
    pub words: Vec<String>,
    pub is_ranked: bool,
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
    /// A place in the ranking, by its first mutant.
    Group(MutantKey),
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
    /// Why a group has its place.
    pub reasons: String,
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
        let mut ranked = HashSet::new();
        let mut rows = if self.filter.is_ranked { self.ranked_rows(model, &mut ranked) } else { Vec::new() };
        let script_row = |(path, script): (&String, &ScriptModel)| {
            let is_wanted = |shown: &Shown| self.filter.admits(shown) && !ranked.contains(&*shown.entry.mutant.id);
            let mutants = Vec::from_iter(script.mutants(path).filter(is_wanted));
            (!mutants.is_empty()).then(|| self.branch(Key::Script { path: path.clone() }, file_name(path), &mutants))
        };
        rows.extend(model.scripts.iter().filter_map(script_row));
        rows
    }

    /// Adds the ids that they hold to `ranked`.
    fn ranked_rows<'a>(&mut self, model: &'a Model, ranked: &mut HashSet<&'a str>) -> Vec<Row> {
        let admitted = model.mutants().filter(|shown| shown.status.is_undetected() && self.filter.admits(shown));
        let admitted: HashMap<&str, Shown> = admitted.map(|shown| (shown.entry.mutant.id.as_str(), shown)).collect();
        let group_row = |(place, group): (usize, &RankedGroup)| {
            let mutants = Vec::from_iter(group.ids.iter().filter_map(|id| admitted.get(id.as_str()).copied()));
            ranked.extend(mutants.iter().map(|shown| shown.entry.mutant.id.as_str()));
            let text = format!("{place}. {} · {}", group.function, file_name(&group.path));
            let mut row = self.branch(Key::Group(mutants.first()?.key()), &text, &mutants);
            row.content.reasons = group.reasons.join(", ");
            Some(row)
        };
        (1..).zip(model.ranking()).filter_map(group_row).take(RANKED_ROWS).collect()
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
                    self.branch(Key::Function { path: path.clone(), name: name.to_string() }, name, mutants)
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

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn leaf(shown: &Shown) -> Row {
    let content = Content {
        text: shown.change.into(),
        number: shown.line() as usize,
        status: Some(shown.status),
        is_stale: shown.place.is_stale,
        is_open: true,
        ..Content::default()
    };
    Row { key: Key::Mutant(shown.key()), content, children: Vec::new() }
}
