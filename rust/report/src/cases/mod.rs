//! What is said of a survivor, case by case. The text files hold the cases, with a blank line between them:
//!
//! ```text
//! # A comment.
//! OPERATOR CIRCUMSTANCE...
//! A script that marks the change as «old→new». If it starts with a tab, it is the body of `f(a, b)`.
//! > PART: what is expected, for any of gap, risk, start, rank and draft
//! ```

use crate::sample::marked;
use crate::{Explainer, explain, test_skeleton};
use mutiny_engine::RunnerKind;
use mutiny_engine::results::{Observed, Operand, Status, Verdict};
use similar::TextDiff;

macro_rules! files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(concat!(stringify!($name), ".txt"), include_str!(concat!(stringify!($name), ".txt")));
        }
    )*};
}

files!(calls, conditions, drafts, effects, godot, logic, members, observed, statements, values, weights);

/// Fails with the patch that would make the file say what the code does.
fn check(name: &str, file: &str) {
    let expected = file.replace('\r', "");
    let actual = Vec::from_iter(expected.split("\n\n").map(answered)).join("\n");
    assert!(actual == expected, "\n{}", TextDiff::from_lines(&expected, &actual).unified_diff().header(name, name));
}

/// The case, with the parts that it asks for as they are now.
fn answered(case: &str) -> String {
    let (expected, given): (Vec<_>, Vec<_>) = case.lines().partition(|line| line.starts_with("> "));
    let mut lines = given.iter().copied().skip_while(|line| line.starts_with('#'));
    let (header, source) = (lines.next().unwrap(), Vec::from_iter(lines).join("\n"));
    let mut words = header.split(' ');
    let signature = if source.starts_with('\t') { "func f(a, b):\n" } else { "" };
    let mut script = marked(words.next().unwrap(), &format!("{signature}{source}\n"));
    let mut runner = RunnerKind::Gut;
    words.for_each(|word| arrange(word, &mut script.entries[0].verdict, &mut runner));

    let entry = &script.entries[0];
    let explanation = explain(&script, entry).unwrap();
    let mut parts = Vec::from_iter(expected.iter().map(|line| line[2..].split(':').next().unwrap()));
    parts.dedup();
    assert!(!parts.is_empty(), "this case expects nothing:\n{case}");
    let answers = parts.into_iter().flat_map(|part| {
        let answers = match part {
            "rank" => {
                let group = &Explainer::new(&script).rank("a.gd", &script)[0];
                vec![format!("{}, {}", group.weight, group.reasons.join("; "))]
            }
            "draft" => {
                let function = test_skeleton("a.gd", &script, entry, runner).unwrap().function;
                let comments = function.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
                comments.filter(|comment| !comment.starts_with(' ')).map(String::from).collect()
            }
            _ => vec![explanation.parts().iter().find(|(label, _)| *label == part).unwrap().1.into()],
        };
        answers.into_iter().map(move |answer| format!("> {part}: {answer}\n"))
    });
    given.iter().map(|line| format!("{line}\n")).chain(answers).collect()
}

/// After `untried` or `unchecked` come the values that the run saw, such as `a=1,2`, with `+` if there were more.
fn arrange(circumstance: &str, verdict: &mut Verdict, runner: &mut RunnerKind) {
    match circumstance {
        "gdunit4" => *runner = RunnerKind::GdUnit4,
        "plain" => *runner = RunnerKind::Plain,
        "accepted" => verdict.reason = Some("Accepted: for now".into()),
        "unreached" => verdict.status = Status::NoCoverage,
        "untried" | "unchecked" => {
            verdict.observed =
                Some(Observed { changes_value: circumstance == "unchecked", operands: Vec::new() }.into());
        }
        _ => {
            let (code, values) = circumstance.split_once('=').unwrap();
            let has_more = values.ends_with('+');
            let values = values.trim_end_matches('+').split_terminator(',').map(String::from).collect();
            verdict.observed.as_mut().unwrap().operands.push(Operand { code: code.into(), values, has_more });
        }
    }
}
