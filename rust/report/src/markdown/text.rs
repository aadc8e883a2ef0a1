//! The user's text, as Markdown that shows it and does nothing else.

use crate::words::{printable, shortened};

/// In characters.
const LONGEST_LINE: usize = 160;
const MOST_LINES: usize = 16;

/// Sentences with code between backticks.
pub fn prose(text: &str) -> String {
    let pieces = text.split('`').enumerate().filter(|(_, piece)| !piece.is_empty());
    pieces.map(|(place, piece)| if place % 2 == 0 { escaped(piece) } else { code(piece) }).collect()
}

pub fn code(text: &str) -> String {
    let text = shortened(text, LONGEST_LINE);
    let fence = fence(&text, 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A table is cut into cells before its code is read.
pub fn code_in_cell(text: &str) -> String {
    code(text).replace('|', "\\|")
}

pub fn block(language: &str, text: &str) -> String {
    let lines = String::from_iter(text.lines().take(MOST_LINES).map(|line| shortened(line, LONGEST_LINE) + "\n"));
    let fence = fence(&lines, 3);
    format!("{fence}{language}\n{lines}{fence}\n")
}

fn escaped(text: &str) -> String {
    let is_markup = |character: char| "\\*_[]<>&|~#$!@".contains(character);
    printable(text).chars().flat_map(|one| is_markup(one).then_some('\\').into_iter().chain([one])).collect()
}

/// Longer than any run of backticks in the text.
pub fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(prose("a_b `<i>` <img> [x](y) `z"), "a\\_b `<i>` \\<img\\> \\[x\\](y) `z`");
        assert_eq!(code("a``b\x07\nc"), "``` a``b\\u{7}... ```");
        assert_eq!(code_in_cell("a|b"), "`a\\|b`");
        assert_eq!(block("diff", "a\n````"), "`````diff\na\n````\n`````\n");
    }

    #[test]
    fn long_text_is_cut() {
        assert_eq!(code(&"é".repeat(LONGEST_LINE + 1)), format!("`{}...`", "é".repeat(LONGEST_LINE)));
        assert_eq!(block("", &"a\n".repeat(99)).lines().count(), MOST_LINES + 2);
    }
}
