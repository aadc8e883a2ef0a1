//! GDScript text in; mutants and probed text out. Pure, and the only crate that knows tree-sitter.

mod filters;
mod given;
mod ids;
mod ignore;
mod mentions;
mod mutants;
mod operators;
pub mod outline;
mod position;
mod probes;
mod refusal;
mod returns;
mod scopes;
mod script;
mod syntax;
#[cfg(test)]
mod tests;
mod types;

pub use filters::{Filters, UnknownFilter};
pub use given::{Flaw, Misfit, SUGGESTED, Suggestion};
pub use ignore::{IdleBecause, IdleComment, TextEdit, ignore_edit};
pub use operators::{Operators, UnknownOperator};
pub use position::{Location, Position};
pub use probes::{Alteration, Relation, Watch};
pub use refusal::{MAX_BYTES, MAX_NESTING, Refusal};
pub use script::Script;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The class that probed text calls. `PROBE_CLASS.hit(n)` returns nothing and is a statement;
/// `PROBE_CLASS.passed(n)` returns `true` and sits in conditions and initialisers;
/// `PROBE_CLASS.compare(n, left, relation, right)` stands for a comparison.
pub const PROBE_CLASS: &str = "MutinyProbe";
/// How the names of the member variables that probes add begin.
pub const PROBE_MEMBER_PREFIX: &str = "mutiny_probe_";

/// One span of one script and its replacement. A large project has 200,000, so short texts are held inline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mutant {
    /// Short, unique in the project, and the same after other functions are edited.
    pub id: CompactString,
    pub operator: CompactString,
    /// Bytes of the source as it is on disk, a BOM included.
    pub span: Range<usize>,
    pub location: Location,
    pub replacement: CompactString,
    /// The [`Scope::name`] of what holds it.
    pub scope: CompactString,
    /// Why a comment or a filter sets it aside.
    pub ignored: Option<String>,
}

impl Mutant {
    pub fn apply(&self, source: &str) -> String {
        replaced(source, &self.span, &self.replacement)
    }
}

fn replaced(source: &str, span: &Range<usize>, replacement: &str) -> String {
    [&source[..span.start], replacement, &source[span.end..]].concat()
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
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// This probe is hit. Probes count from 0 in each script.
    Probe(u32),
    /// Code that mentions one of these names runs: the piece is part of a constant (of a class or
    /// of a function), an enum (its name and all its members), or a static variable whose
    /// initialiser calls no script code. `is_static` says that it is the last, which a reload leaves as it is.
    Names { names: Vec<String>, is_static: bool },
    /// The script is loaded: `_static_init`, other static initialisers, and whatever has no
    /// narrower trigger.
    Load,
}
