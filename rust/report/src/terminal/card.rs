//! All that is known about one mutant.

use super::{BOLD, indented, labelled, paint, place, status_name};
use crate::words::{change_in_words, counted, diff, printable, status_in_words, test_label};
use crate::{TestSkeleton, explain, reference};
use anstyle::{AnsiColor, Style};
use mutiny_engine::results::{Entry, Results, TestId};

pub fn card(results: &Results, path: &str, entry @ Entry { mutant, verdict }: &Entry) -> String {
    let source = &results.scripts[path].source;
    let [id, scope, operator] = [&mutant.id, &mutant.scope, &mutant.operator].map(|text| printable(text));
    let mut text = format!("{}  {} in {scope}\n", paint(BOLD, id), place(path, mutant));
    text += &format!("{operator}: {}\n\n", change_in_words(mutant, source));
    text.extend(diff(mutant, source).lines().map(|line| paint(style_of_diff(line), line) + "\n"));
    text += &format!("\n{}: {}\n", status_name(verdict.status), status_in_words(verdict.status));
    text += &indented(verdict.reason.as_deref().unwrap_or_default());
    if verdict.is_static {
        text += "The change takes effect while scripts load.\n";
    }
    if let Some(explanation) = explain(&results.scripts[path], entry) {
        text += "\n";
        text.extend(explanation.parts().map(|(label, words)| labelled(label, words)));
        text.extend(reference(&mutant.operator).map(|entry| labelled("", &entry)));
    }
    let names = |tests: &[TestId]| -> String {
        let tests = tests.iter().filter_map(|&test| results.suite.tests.get(test as usize));
        tests.map(|test| indented(&test_label(test))).collect()
    };
    if let Some(killer) = verdict.killed_by {
        let seed = verdict.seed.map(|seed| format!(" (random seed {seed})")).unwrap_or_default();
        text += &format!("\nKilled by{seed}:\n{}", names(&[killer]));
    }
    if !verdict.covered_by.is_empty() {
        text += &format!("\nReached by {}:\n{}", counted(verdict.covered_by.len(), "test"), names(&verdict.covered_by));
    }
    text
}

/// Not indented and not coloured, so that it can be pasted.
pub fn skeleton(skeleton: &TestSkeleton) -> String {
    format!("\nA test to start from:\n\n{}", skeleton.function)
}

fn style_of_diff(line: &str) -> Style {
    match line.chars().next() {
        Some('-') => AnsiColor::Red.on_default(),
        Some('+') => AnsiColor::Green.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use crate::terminal::plain;
    use mutiny_engine::results::Status;

    #[test]
    fn shows_the_change_the_status_and_the_tests() {
        let results = sample::results("var a = true\n", Status::Killed);
        let (path, entry) = results.find("m0").unwrap();
        let expected = "\
m0  a.gd:1:9 in a
constant: `true` becomes `false`

@@ -1 +1 @@
-var a = true
+var a = false

Killed: The tests noticed this change.

Killed by:
    test_a.gd: test_a

Reached by 1 test:
    test_a.gd: test_a
";
        assert_eq!(plain(&card(&results, path, entry)), expected);
    }
}
