//! Results as people and programs read them. Runs nothing and writes no file.

mod json;
#[cfg(test)]
mod sample;
pub mod terminal;
mod words;

pub use json::json;
pub use words::{change_in_brief, change_in_words, counted, diff, percent, printable, status_in_words, test_label};
