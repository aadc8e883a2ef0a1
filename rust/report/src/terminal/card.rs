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

    #[test]
    fn explains_an_undetected_mutant() {
        let mut results = sample::results("var a = true\n", Status::NoCoverage);
        let verdict = sample::verdicts(&mut results).next().unwrap();
        (verdict.reason, verdict.is_static, verdict.covered_by) = (Some("Accepted: for now".into()), true, [].into());
        let expected = "\
NoCoverage: No test runs this code.
    Accepted: for now
The change takes effect while scripts load.

  gap    No test runs code that uses `a`.
  risk   A flag with the wrong value could ship: whatever reads `a` would get the wrong value.
  start  Make a new instance. Check that `a` is `true`, before anything sets it.
  more   docs/survivors.md#constant
         Check the flag itself, or what depends on it. A first value that is always overwritten
         before it is read is equivalent.
";
        let text = plain(&card(&results, "a.gd", results.find("m0").unwrap().1));
        assert_eq!(text.split_once("false\n\n").unwrap().1, expected);
    }

    #[test]
    fn colours_the_diff_and_the_status() {
        let results = sample::results("var a = true\nvar b", Status::Killed);
        let expected = "\x1b[36m@@ -1,2 +1,2 @@\x1b[0m\n\x1b[31m-var a = true\x1b[0m\n\x1b[32m+var a = false\x1b[0m\n \
                        var b\n\n\x1b[1m\x1b[32mKilled\x1b[0m: ";
        let text = card(&results, "a.gd", results.find("m0").unwrap().1);
        assert!(text.contains(expected), "{text:?}");
    }

    #[test]
    fn a_skeleton_can_be_pasted() {
        let test = TestSkeleton { name: "t".into(), function: "func t():\n\tpass\n".into(), script: String::new() };
        assert_eq!(skeleton(&test), "\nA test to start from:\n\nfunc t():\n\tpass\n");
    }
}
