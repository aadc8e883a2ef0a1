//! GDScript text in; mutants and probed text out. Pure, and the only crate that knows tree-sitter.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The class that probed text calls. `PROBE_CLASS.hit(n)` returns nothing and is a statement;
/// `PROBE_CLASS.passed(n)` returns `true` and sits in conditions and initialisers.
pub const PROBE_CLASS: &str = "MutinyProbe";
/// How the names of the member variables that probes add begin.
pub const PROBE_MEMBER_PREFIX: &str = "mutiny_probe_";

/// A place in a script: both count from 1, columns in UTF-16 units, without the BOM.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The end is exclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub start: Position,
    pub end: Position,
}

/// A choice of operators. Parsed from a comma-separated list of names and groups.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Operators {}

#[derive(Debug, thiserror::Error)]
#[error("unknown operator `{name}`; choose from {}", known.join(", "))]
pub struct UnknownOperator {
    pub name: String,
    pub known: Vec<&'static str>,
}

impl std::str::FromStr for Operators {
    type Err = UnknownOperator;
    fn from_str(_list: &str) -> Result<Self, Self::Err> {
        todo!()
    }
}

impl Operators {
    pub fn contains(&self, _operator: &str) -> bool {
        todo!()
    }
}

/// One span of one script and its replacement.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mutant {
    /// Short, unique in the project, and the same after other functions are edited.
    pub id: String,
    pub operator: String,
    /// Bytes of the source as it is on disk, a BOM included.
    pub span: Range<usize>,
    pub location: Location,
    pub replacement: String,
    /// The [`Scope::name`] of what holds it.
    pub scope: String,
    /// Why a comment sets it aside.
    pub ignored: Option<String>,
}

impl Mutant {
    pub fn apply(&self, source: &str) -> String {
        [&source[..self.span.start], &self.replacement, &source[self.span.end..]].concat()
    }
}

/// A function, or another member of a class: a variable with its accessors, a constant, an enum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// Unique in the script: `hit`, or `Inner.hit` in an inner class.
    pub name: String,
    pub first_line: u32,
    pub last_line: u32,
    /// Changes with the scope's code; not with its place in the file, its comments, blank lines or
    /// line endings.
    pub fingerprint: String,
}

/// What must happen before a piece of a script can have any effect.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Trigger {
    /// This probe is hit. Probes count from 0 in each script.
    Probe(u32),
    /// Code that mentions one of these names runs: the piece is part of a constant (of a class or
    /// of a function), an enum (its name and all its members), or a static variable whose
    /// initialiser calls no script code. `is_static` says that a reload would not apply it.
    Names { names: Vec<String>, is_static: bool },
    /// The script is loaded: `_static_init`, other static initialisers, and whatever has no
    /// narrower trigger.
    Load,
}

/// Why a script gets no mutants at all.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {}

/// A script that has been read. `Send + Sync`, and it keeps no syntax tree.
pub struct Script {}

impl Script {
    /// `path` is relative to the project, with forward slashes, and only goes into ids.
    pub fn parse(_path: &str, _bytes: &[u8]) -> Result<Self, Refusal> {
        todo!()
    }

    pub fn source(&self) -> &str {
        todo!()
    }

    /// The mutants of every operator, in source order.
    pub fn mutants(&self) -> &[Mutant] {
        todo!()
    }

    pub fn scopes(&self) -> &[Scope] {
        todo!()
    }

    /// The lines that could not be read, and so have no mutants.
    pub fn unread_lines(&self) -> &[u32] {
        todo!()
    }

    /// The trigger of the code at this byte offset, such as a mutant's `span.start`.
    pub fn trigger_at(&self, _offset: usize) -> Trigger {
        todo!()
    }

    /// The triggers of each place where `name` stands as a whole word in code or in a string,
    /// without repeats. A mention in a constant's own declaration gives that constant's trigger.
    pub fn mentions(&self, _name: &str) -> Vec<Trigger> {
        todo!()
    }

    pub fn probe_count(&self) -> u32 {
        todo!()
    }

    /// The source with its probes, numbered from `first_probe`. Every line keeps its number.
    pub fn probed(&self, _first_probe: u32) -> String {
        todo!()
    }
}
