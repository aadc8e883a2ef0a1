use crate::results::{Status, Suite, Tally, Verdict};
use std::sync::Arc;

/// What a run says while it works.
#[derive(Debug, Clone)]
pub enum Event {
    Phase(Phase),
    /// Something that the user should know, as a whole sentence.
    Note(String),
    /// The run's mutants, of which it will judge the Pending. Sent once, and the saved results hold the same by then.
    Planned(Tally),
    /// The tests are known, or one more was set aside. Verdicts name tests by their place in it.
    Suite(Arc<Suite>),
    /// A mutant's verdict, already saved.
    Judged {
        path: String,
        id: String,
        verdict: Verdict,
        /// The status of the one that it replaces: Pending, but for a mutant that this run judges again.
        was: Status,
    },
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
