//! How many variants were kept, and why the others were not.

use mutiny_engine::suggestions::FILE;
use mutiny_mutate::Flaw;
use mutiny_report::counted;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    LeavesFunction,
    DoesNotParse,
    DoesNotCompile,
    Unchanged,
    Duplicate,
    NewPower,
}

impl From<Flaw> for Reason {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Stale | Flaw::LeavesFunction => Self::LeavesFunction,
            Flaw::DoesNotParse => Self::DoesNotParse,
            Flaw::Unchanged => Self::Unchanged,
            Flaw::Duplicate => Self::Duplicate,
            Flaw::NewPower(_) => Self::NewPower,
        }
    }
}

impl Reason {
    fn in_words(self) -> &'static str {
        match self {
            Self::LeavesFunction => "went beyond the function's body",
            Self::DoesNotParse => "did not parse",
            Self::DoesNotCompile => "did not compile",
            Self::Unchanged => "changed nothing",
            Self::Duplicate => "repeated another mutant",
            Self::NewPower => "could reach files, processes, the network or other code",
        }
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    /// Of the functions that got an answer.
    pub(crate) asked: usize,
    pub(crate) kept: usize,
    pub(crate) dropped: BTreeMap<Reason, usize>,
}

impl Tally {
    /// One variant, which was kept if there is no reason against it.
    pub(crate) fn count(&mut self, reason: Option<Reason>) {
        *reason.map_or(&mut self.kept, |reason| self.dropped.entry(reason).or_default()) += 1;
    }

    /// What the user can do next, if anything was kept.
    pub fn saved(&self) -> Option<String> {
        (self.kept > 0)
            .then(|| format!("Added {} to {FILE}. Review that file, and then run.", counted(self.kept, "mutant")))
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.asked += other.asked;
        self.kept += other.kept;
        other.dropped.into_iter().for_each(|(reason, count)| *self.dropped.entry(reason).or_default() += count);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self { asked, kept, .. }, dropped) = (self, self.dropped.values().sum::<usize>());
        write!(out, "asked for {asked}, got {}, kept {kept}, dropped {dropped}", kept + dropped)?;
        let reasons =
            Vec::from_iter(self.dropped.iter().map(|(reason, count)| format!("{count} {}", reason.in_words())));
        if reasons.is_empty() { write!(out, ".") } else { write!(out, " ({}).", reasons.join("; ")) }
    }
}
