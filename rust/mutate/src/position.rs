//! From byte offsets to lines and columns.

use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const BOM: char = '\u{feff}';

/// A place in a script: both count from 1, columns in UTF-16 units, without the BOM.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// The end is exclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub start: Position,
    pub end: Position,
}

/// Answers by binary search, so that one huge line costs no more than many short ones.
pub struct LineIndex {
    line_starts: Vec<usize>,
    /// For each non-ASCII character: where it ends, and by how much bytes exceed UTF-16 units up to there.
    surplus: Vec<(usize, usize)>,
}

impl LineIndex {
    pub fn new(source: &str) -> Self {
        let mut line_starts = vec![if source.starts_with(BOM) { BOM.len_utf8() } else { 0 }];
        let mut surplus = vec![(0, 0)];
        let mut total = 0;
        for (offset, character) in source.char_indices() {
            if character == '\n' {
                line_starts.push(offset + 1);
            } else if !character.is_ascii() {
                total += character.len_utf8() - character.len_utf16();
                surplus.push((offset + character.len_utf8(), total));
            }
        }
        Self { line_starts, surplus }
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    pub fn line_start(&self, line: u32) -> Option<usize> {
        self.line_starts.get(line.checked_sub(1)? as usize).copied()
    }

    pub fn location(&self, span: &Range<usize>) -> Location {
        Location { start: self.position(span.start), end: self.position(span.end) }
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let column = self.units_before(offset) - self.units_before(self.line_starts[line as usize - 1]) + 1;
        Position { line, column: column as u32 }
    }

    fn units_before(&self, offset: usize) -> usize {
        offset - self.surplus[self.surplus.partition_point(|&(end, _)| end <= offset) - 1].1
    }
}
