use crate::results::{Results, Suite, Verdict};
use std::sync::Arc;

/// What a run says while it works.
#[derive(Debug, Clone)]
pub enum Event {
    Phase(Phase),
    /// Something that the user should know, as a whole sentence.
    Note(String),
    /// The mutants of this run, with the verdicts that are reused. Those still Pending will be
    /// judged. Sent once, and the saved results hold the same by then.
    Planned(Results),
    /// The tests are known, or one more was set aside. Verdicts name tests by their place in it.
    Suite(Arc<Suite>),
    /// A mutant's verdict, already saved. A later one for the same id replaces it.
    Judged {
        path: String,
        id: String,
        verdict: Verdict,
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
