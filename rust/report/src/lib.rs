//! Results as people and programs read them. Runs nothing and writes no file.

#[cfg(test)]
mod cases;
mod explain;
mod html;
mod json;
mod lcov;
mod markdown;
mod next_steps;
mod rank;
#[cfg(test)]
mod sample;
mod sarif;
mod skeleton;
mod subject;
pub mod terminal;
mod words;

pub use explain::{Cause, Explainer, Explanation, explain, reference};
pub use markdown::fence;
pub use rank::{RankedFunction, RankedGroup, rank, rank_functions};
pub use skeleton::{TestSkeleton, test_skeleton};
pub use subject::Subject;
pub use words::{
    change_in_brief, change_in_words, counted, diff, percent, printable, status_in_words, test_label, why_set_aside,
};
