//! Plain text that every interface shares. The user's own text comes out printable.

use mutiny_engine::results::{SetAside, Status, Test};
use mutiny_mutate::Mutant;
use similar::TextDiff;

pub const BOM: char = '\u{feff}';

/// What a status means, as a sentence.
pub fn status_in_words(status: Status) -> &'static str {
    match status {
        Status::Killed => "The tests noticed this change.",
        Status::Timeout => "With this change the tests ran out of time or memory, which counts as noticed.",
        Status::Survived => "Tests run this code, and all of them still pass with this change.",
        Status::NoCoverage => "No test runs this code.",
        Status::CompileError => "Godot rejects the changed script, so it does not count.",
        Status::RuntimeError => "Mutiny failed to judge this change, so it does not count.",
        Status::Ignored => "This change is set aside, so it does not count.",
        Status::Pending => "This change has not been judged yet.",
    }
}

/// One line, such as "`>=` becomes `>`". `source` is the text that the mutant's span refers to.
pub fn change_in_words(mutant: &Mutant, source: &str) -> String {
    let original = excerpt(&source[mutant.span.clone()]);
    match mutant.replacement.trim() {
        "" | "pass" => format!("`{original}` is removed"),
        replacement => format!("`{original}` becomes `{}`", excerpt(replacement)),
    }
}

/// The same where room is short, such as ">=  →  >". The spaces keep the arrow apart from operators.
pub fn change_in_brief(mutant: &Mutant, source: &str) -> String {
    let original = excerpt(&source[mutant.span.clone()]);
    match mutant.replacement.trim() {
        "" | "pass" => format!("drop {original}"),
        replacement => format!("{original}  →  {}", excerpt(replacement)),
    }
}

fn excerpt(code: &str) -> String {
    shortened(code.trim(), 48)
}

/// The first line, printable, and with an ellipsis where anything is cut off.
pub fn shortened(text: &str, most_characters: usize) -> String {
    let start: String = text.lines().next().unwrap_or_default().chars().take(most_characters).collect();
    printable(&start) + if start == text { "" } else { "..." }
}

/// The change as unified diff hunks, with no file header.
pub fn diff(mutant: &Mutant, source: &str) -> String {
    let mutated = mutant.apply(source);
    let [old, new] = [source, &mutated].map(|text| text.trim_start_matches(BOM));
    let hunks = TextDiff::from_lines(old, new).unified_diff().missing_newline_hint(false).to_string();
    hunks.lines().map(|line| printable(line) + "\n").collect()
}

pub fn test_label(test: &Test) -> String {
    printable(&if test.file.is_empty() { test.name.clone() } else { format!("{}: {}", test.file, test.name) })
}

/// To follow the test's name.
pub fn why_set_aside(aside: &SetAside) -> &'static str {
    if aside.is_flaky { "is flaky" } else { "fails unmutated" }
}

/// To one decimal place, but never rounded up to a perfect score.
pub fn percent(score: f64) -> String {
    format!("{:.1}%", if score < 100.0 { score.min(99.9) } else { score })
}

/// "1 test", "2 tests".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One line of text, with whatever a terminal would obey spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let turns_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() && character != '\t' || turns_direction {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    fn changes(source: &str) -> Vec<String> {
        let results = sample::results(source, Status::Pending);
        results.entries().map(|(_, entry)| change_in_words(&entry.mutant, source)).collect()
    }

    #[test]
    fn a_change_fits_one_line() {
        assert_eq!(changes("var a = not b > c\n"), ["`not` is removed", "`>` becomes `>=`"]);
        assert_eq!(changes("func f():\n\tg(a,\n\t\tb)\n"), ["`g(a,...` is removed"]);
    }

    #[test]
    fn a_long_change_is_cut_short() {
        let source = format!("func f():\n\t{}()\n", "é".repeat(47));
        assert_eq!(changes(&source), [format!("`{}(...` is removed", "é".repeat(47))]);
    }

    #[test]
    fn a_diff_has_no_bom_and_no_carriage_return() {
        let source = "\u{feff}var a = true\r\nvar b";
        let results = sample::results(source, Status::Pending);
        let mutant = &results.entries().next().unwrap().1.mutant;
        assert_eq!(diff(mutant, source), "@@ -1,2 +1,2 @@\n-var a = true\n+var a = false\n var b\n");
    }

    #[test]
    fn only_a_perfect_score_reads_100() {
        assert_eq!([200.0 / 3.0, 99.99, 100.0].map(percent), ["66.7%", "99.9%", "100.0%"]);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\t\x1b[2J\r\u{9b}\u{202e}"), "é\t\\u{1b}[2J\\r\\u{9b}\\u{202e}");
    }
}
