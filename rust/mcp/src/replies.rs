//! The parts that replies share. Each is bounded, so that no reply floods an agent's context.

use mutiny_engine::results::{Entry, Results, Status, Tally, TestId};
use mutiny_engine::{Error, Result};
use mutiny_report::{change_in_words, percent, test_label, why_set_aside};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// In characters.
pub const LONG_TEXT: usize = 4000;
const SHORT_TEXT: usize = 300;
const USUAL_PAGE: usize = 20;
pub const LONGEST_PAGE: usize = 100;

pub fn clipped(text: &str, limit: usize) -> String {
    text.char_indices().nth(limit).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// The first few, and a last item that counts the rest.
pub fn few(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts = texts.into_iter();
    let mut few = Vec::from_iter(texts.by_ref().take(USUAL_PAGE).map(|text| clipped(&text, SHORT_TEXT)));
    few.extend(Some(texts.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")));
    few
}

pub fn test_name(results: &Results, test: TestId) -> Option<String> {
    results.suite.tests.get(test as usize).map(test_label)
}

/// Which part of a list is asked for.
#[derive(Clone, Copy)]
pub struct Window {
    offset: usize,
    limit: usize,
}

impl Window {
    pub const FIRST: Self = Self { offset: 0, limit: USUAL_PAGE };

    pub fn new(offset: Option<usize>, limit: Option<usize>) -> Result<Self> {
        match limit.unwrap_or(USUAL_PAGE) {
            limit @ 1..=LONGEST_PAGE => Ok(Self { offset: offset.unwrap_or(0), limit }),
            limit => Err(Error::Usage(format!("`limit` is {limit}; give a number from 1 to {LONGEST_PAGE}"))),
        }
    }

    pub fn page<T, U>(self, all: impl IntoIterator<Item = T>, describe: impl FnMut(T) -> U) -> Page<U> {
        let all = Vec::from_iter(all);
        let (total, end) = (all.len(), self.offset.saturating_add(self.limit));
        let items = all.into_iter().skip(self.offset).take(self.limit).map(describe).collect();
        Page { items, total, next_offset: (end < total).then_some(end) }
    }

    pub fn mutants(self, results: &Results, keep: impl Fn(Status) -> bool) -> Page<Brief> {
        let kept = results.entries().filter(|(_, entry)| keep(entry.verdict.status));
        self.page(kept, |(path, entry)| Brief::new(results, path, entry))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub total: usize,
    /// The `offset` of the next page, or null on the last.
    next_offset: Option<usize>,
}

impl<T: Display> Display for Page<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.items.iter().try_for_each(|item| writeln!(out, "{item}"))?;
        self.next_offset.map_or(Ok(()), |next| writeln!(out, "{} more from offset {next}.", self.total - next))
    }
}

/// A mutant and its verdict.
#[derive(Serialize, JsonSchema)]
pub struct Brief {
    id: String,
    file: String,
    line: u32,
    function: String,
    operator: String,
    change: String,
    /// Killed, Timeout, Survived, NoCoverage, CompileError, RuntimeError, Ignored or Pending.
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    killed_by: Option<String>,
}

impl Brief {
    pub fn new(results: &Results, path: &str, Entry { mutant, verdict }: &Entry) -> Self {
        Self {
            id: mutant.id.to_string(),
            file: path.into(),
            line: mutant.location.start.line,
            function: mutant.scope.to_string(),
            operator: mutant.operator.to_string(),
            change: change_in_words(mutant, &results.scripts[path].source),
            status: format!("{:?}", verdict.status),
            reason: verdict.reason.as_deref().map(|reason| clipped(reason, SHORT_TEXT)),
            killed_by: verdict.killed_by.and_then(|test| test_name(results, test)),
        }
    }
}

impl Display for Brief {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { id, file, line, function, change, status, .. } = self;
        write!(out, "{id} {file}:{line} in {function}: {change}. {status}")?;
        self.killed_by.iter().try_for_each(|test| write!(out, " by {test}"))?;
        self.reason.iter().try_for_each(|reason| write!(out, " ({})", mutiny_report::printable(reason)))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Score {
    /// The percentage detected. Null with no results, and while a run is unfinished.
    score: Option<f64>,
    total: usize,
    /// Killed and Timeout.
    detected: usize,
    /// Survived and NoCoverage.
    undetected: usize,
    /// By status.
    counts: BTreeMap<String, usize>,
}

impl From<Tally> for Score {
    fn from(tally: Tally) -> Self {
        let counts = Status::ALL.map(|status| (format!("{status:?}"), tally.count(status))).into();
        let (detected, undetected) = (tally.detected(), tally.undetected());
        Self { score: tally.score(), total: tally.total(), detected, undetected, counts }
    }
}

impl Display for Score {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let counts = self.counts.iter().filter(|(_, count)| **count > 0).map(|(name, count)| format!("{count} {name}"));
        let counts = if self.total == 0 { "no mutants".into() } else { Vec::from_iter(counts).join(", ") };
        writeln!(out, "Score: {} ({counts})", self.score.map_or("none".into(), percent))
    }
}

/// The mutants that no test noticed.
#[derive(Serialize, JsonSchema)]
pub struct Undetected {
    /// Tests run this code, and still pass with the change.
    survivors: Page<Brief>,
    /// No test runs this code.
    no_coverage: Page<Brief>,
}

impl Undetected {
    pub fn new(results: &Results, window: Window) -> Self {
        let page = |wanted| window.mutants(results, |status| status == wanted);
        Self { survivors: page(Status::Survived), no_coverage: page(Status::NoCoverage) }
    }
}

impl Display for Undetected {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { survivors, no_coverage } = self;
        write!(out, "Survivors: {}\n{survivors}No test reaches: {}\n{no_coverage}", survivors.total, no_coverage.total)
    }
}

/// What the agent should know before it trusts the rest.
#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Notes(Vec<String>);

impl Notes {
    /// Adds the tests that were set aside.
    pub fn new(results: &Results, notes: Vec<String>) -> Self {
        let set_aside = results.suite.set_aside.iter().filter_map(|aside| {
            let (test, message) = (test_name(results, aside.test)?, aside.message.lines().next().unwrap_or_default());
            Some(format!("{test} {}, so its failures count for nothing. {message}", why_set_aside(aside)))
        });
        Self([few(notes), few(set_aside)].concat())
    }
}

impl Display for Notes {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|note| writeln!(out, "Note: {}", mutiny_report::printable(note.trim_end())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_hold_each_item_once() {
        for (total, limit) in [(0, 1), (6, 3), (7, 3), (2, 100)] {
            let (mut seen, mut offset) = (Vec::new(), Some(0));
            while offset.is_some() {
                let page = Window::new(offset, Some(limit)).unwrap().page(0..total, |item| item);
                offset = page.next_offset;
                seen.extend(page.items);
            }
            assert_eq!(seen, Vec::from_iter(0..total));
        }
        assert!(Window::new(Some(usize::MAX), None).unwrap().page(0..3, |item| item).items.is_empty());
        assert!(Window::new(None, Some(0)).is_err() && Window::new(None, Some(101)).is_err());
    }

    #[test]
    fn long_lists_and_texts_are_cut() {
        let few = few((0..50).map(|_| "é".repeat(1000)));
        assert_eq!((few.len(), few[0].chars().count(), few[20].as_str()), (21, 303, "and 30 more"));
    }
}
