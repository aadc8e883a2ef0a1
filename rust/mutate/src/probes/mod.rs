//! Where probes go, and what they say about each piece of a script. Knows nothing of operators.

mod placement;
mod triggers;
mod watches;

pub use placement::Placement;
pub use triggers::{TriggerId, Triggers};
pub use watches::{Alteration, Relation, Watch};

use crate::{Mutant, PROBE_CLASS, PROBE_MEMBER_PREFIX};

/// The text to add to a script. None of it holds a line break.
#[derive(Default)]
pub struct Probes {
    count: u32,
    /// By byte offset, in order.
    insertions: Vec<(usize, Insertion)>,
    watches: Vec<Watch>,
}

enum Insertion {
    BeforeStatement(u32),
    BeforeCondition(u32),
    /// Closes a condition or a comparison.
    Parenthesis,
    BeforeComparison(u32),
    /// Takes the place of a comparison's operator, of this length.
    Relation(Relation, usize),
    BeforeMember(u32),
    BeforeOnreadyMember(u32),
}

impl Probes {
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The byte offset of each probe.
    pub fn places(&self) -> impl Iterator<Item = (usize, u32)> {
        self.insertions.iter().filter_map(|&(offset, ref insertion)| match *insertion {
            Insertion::BeforeStatement(probe)
            | Insertion::BeforeCondition(probe)
            | Insertion::BeforeMember(probe)
            | Insertion::BeforeOnreadyMember(probe) => Some((offset, probe)),
            _ => None,
        })
    }

    /// The watched comparison that the mutant alters, if it alters nothing else.
    pub fn altered_by(&self, source: &str, mutant: &Mutant) -> Option<(&Watch, Alteration)> {
        self.watches.iter().find_map(|watch| Some((watch, watch.alteration(source, mutant)?)))
    }

    pub fn insert_into(&self, source: &str, first_probe: u32) -> String {
        let mut probed = String::with_capacity(source.len() * 2);
        let mut copied = 0;
        for (offset, insertion) in &self.insertions {
            probed += &source[copied..*offset];
            copied = offset + if let Insertion::Relation(_, length) = insertion { *length } else { 0 };
            let follows_word = probed.ends_with(char::is_alphabetic);
            if follows_word && matches!(insertion, Insertion::BeforeCondition(_) | Insertion::BeforeComparison(_)) {
                probed.push(' ');
            }
            probed += &insertion.text(first_probe);
        }
        probed + &source[copied..]
    }
}

impl Insertion {
    fn text(&self, first_probe: u32) -> String {
        let member = |number: u32, suffix: &str| {
            format!("var {PROBE_MEMBER_PREFIX}{number}{suffix}: bool = {PROBE_CLASS}.passed({number}); ")
        };
        match self {
            Self::BeforeStatement(probe) => format!("{PROBE_CLASS}.hit({}); ", first_probe + probe),
            Self::BeforeCondition(probe) => format!("{PROBE_CLASS}.passed({}) and (", first_probe + probe),
            Self::Parenthesis => ")".into(),
            Self::BeforeComparison(watch) => format!("{PROBE_CLASS}.compare({}, ", first_probe + watch),
            Self::Relation(relation, _) => format!(", {},", relation.0),
            Self::BeforeMember(probe) => member(first_probe + probe, ""),
            Self::BeforeOnreadyMember(probe) => format!("@onready {}", member(first_probe + probe, "_ready")),
        }
    }
}
