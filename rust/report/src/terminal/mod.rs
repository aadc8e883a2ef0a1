//! Text for a terminal. It holds colour codes, which the caller strips where they are not wanted.

mod card;
mod findings;
mod ranking;
mod summary;

pub use card::{card, skeleton};
pub use findings::{findings, listing};
pub use ranking::{function_ranking, ranking};
pub use summary::{set_aside, summary};

use crate::printable;
use anstyle::{AnsiColor, Style};
use mutiny_engine::results::Status;
use mutiny_mutate::{Mutant, Position};
use std::fmt::Display;
use textwrap::WordSplitter::NoHyphenation;

const BOLD: Style = Style::new().bold();

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

fn style_of(status: Status) -> Style {
    match status {
        Status::Killed | Status::Timeout => AnsiColor::Green.on_default().bold(),
        Status::Survived | Status::RuntimeError => AnsiColor::Red.on_default().bold(),
        Status::NoCoverage => AnsiColor::Yellow.on_default().bold(),
        Status::CompileError | Status::Ignored | Status::Pending => BOLD,
    }
}

fn status_name(status: Status) -> String {
    paint(style_of(status), format_args!("{status:?}"))
}

/// In the form that editors and terminals turn into a link.
fn place(path: &str, mutant: &Mutant) -> String {
    let Position { line, column } = mutant.location.start;
    format!("{}:{line}:{column}", printable(path))
}

/// A paragraph that hangs from its label.
fn labelled(label: &str, text: &str) -> String {
    const WIDTH: usize = 90;
    let lines = textwrap::wrap(text, textwrap::Options::new(WIDTH).break_words(false).word_splitter(NoHyphenation));
    format!("  {} {}\n", paint(BOLD, format!("{label:6}")), lines.join("\n         "))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {}\n", printable(line))).collect()
}

#[cfg(test)]
fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
