//! Reads a mutation-testing-elements report as a stranger would, with none of the product's code.

use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub files: BTreeMap<String, File>,
    #[serde(default)]
    pub test_files: BTreeMap<String, TestFile>,
}

#[derive(Debug, Deserialize)]
pub struct TestFile {
    pub tests: Vec<Test>,
}

#[derive(Debug, Deserialize)]
pub struct Test {
    pub id: String,
}

#[derive(Debug, Deserialize)]
pub struct File {
    pub source: String,
    pub mutants: Vec<Mutant>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mutant {
    pub id: String,
    pub mutator_name: String,
    #[serde(default)]
    pub replacement: String,
    pub location: Location,
    pub status: String,
    pub status_reason: Option<String>,
    #[serde(default)]
    pub covered_by: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Location {
    pub start: Position,
    pub end: Position,
}

/// From 1, in UTF-16 units, not counting a byte order mark.
#[derive(Debug, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Report {
    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_str(&fs_err::read_to_string(path)?).with_context(|| format!("{} is no report", path.display()))
    }

    /// Each mutant, with its file's path and text.
    pub fn mutants(&self) -> impl Iterator<Item = (&str, &str, &Mutant)> {
        self.files.iter().flat_map(|(path, file)| file.mutants.iter().map(move |one| (&**path, &*file.source, one)))
    }
}

impl Mutant {
    pub fn is_detected(&self) -> bool {
        matches!(&*self.status, "Killed" | "Timeout")
    }

    pub fn is_undetected(&self) -> bool {
        matches!(&*self.status, "Survived" | "NoCoverage")
    }

    /// The bytes of `source` that it replaces.
    pub fn span(&self, source: &str) -> Range<usize> {
        self.location.start.offset(source)..self.location.end.offset(source)
    }

    pub fn apply(&self, source: &str) -> String {
        let mut text = source.to_owned();
        text.replace_range(self.span(source), &self.replacement);
        text
    }
}

impl Position {
    fn offset(&self, source: &str) -> usize {
        let text = source.trim_start_matches('\u{feff}');
        let earlier_lines: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let mut column = 1;
        let earlier_in_line = text[earlier_lines..].chars().take_while(|letter| {
            column += letter.len_utf16();
            column <= self.column
        });
        source.len() - text.len() + earlier_lines + earlier_in_line.map(char::len_utf8).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::Position;

    #[test]
    fn columns_count_utf16_units_after_the_byte_order_mark() {
        let source = "\u{feff}a < b\n\"é😀\" < c\n";
        assert_eq!(&source[Position { line: 1, column: 3 }.offset(source)..][..3], "< b");
        assert_eq!(&source[Position { line: 2, column: 7 }.offset(source)..][..3], "< c");
    }
}
