use crate::results::{Suite, Tally, Verdict};
use std::collections::HashSet;
use std::sync::Arc;

/// What a run says while it works.
#[derive(Debug, Clone)]
pub enum Event {
    Phase(Phase),
    /// Something that the user should know, as a whole sentence.
    Note(String),
    /// Sent once, and the saved results hold the same by then.
    Planned(Plan),
    /// The tests are known, or one more was set aside. Verdicts name tests by their place in it.
    Suite(Arc<Suite>),
    /// A mutant's verdict, already saved. A later one for the same id replaces it.
    Judged {
        path: String,
        id: String,
        verdict: Verdict,
    },
}

/// The mutants of a run, before it judges any.
#[derive(Debug, Clone)]
pub struct Plan {
    pub tally: Tally,
    /// The ids of those that will get a verdict.
    pub waiting: HashSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Sandbox,
    Import,
    Baseline,
    Judge,
    Suggest,
}

impl std::fmt::Display for Phase {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Sandbox => "Copying the project",
            Self::Import => "Importing the project",
            Self::Baseline => "Running the tests unmutated",
            Self::Judge => "Judging mutants",
            Self::Suggest => "Asking the model",
        })
    }
}
