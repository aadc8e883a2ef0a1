//! What to test first: the top few in full, some more in brief, and a count of the rest.

use super::findings::{snippet, unjudged};
use super::{BOLD, labelled, paint, place, status_name};
use crate::words::{change_in_words, counted, printable, test_label};
use crate::{RankedGroup, explain, rank, rank_functions};
use mutiny_engine::results::{Entry, Results, Status};

const IN_BRIEF: usize = 12;
const MAX_COMPANIONS: usize = 4;

/// The first `top` groups are explained. What could not be judged comes last.
pub fn ranking(results: &Results, top: usize) -> String {
    let groups = rank(results);
    let mut numbered = (1..).zip(&groups);
    let mut text =
        String::from_iter(numbered.by_ref().take(top).map(|(number, group)| in_full(number, group, results)));
    text.extend(numbered.by_ref().take(IN_BRIEF).map(|(number, group)| in_brief(number, group, results)));
    if let rest @ 1.. = numbered.map(|(_, group)| group.ids.len()).sum() {
        text += &format!("And {}. `mutiny results` lists them all.\n", counted(rest, "more undetected mutant"));
    }
    if groups.len() > top {
        text += "`mutiny show ID` explains any of them, and `mutiny rank --top N` the first N.\n\n";
    }
    text + &unjudged(results)
}

fn entries<'a>(group: &'a RankedGroup, results: &'a Results) -> impl Iterator<Item = &'a Entry> {
    let entries = &results.scripts[&group.path].entries;
    group.ids.iter().filter_map(move |id| entries.iter().find(|entry| entry.mutant.id == *id))
}

fn in_full(number: usize, group: &RankedGroup, results: &Results) -> String {
    let script = &results.scripts[&group.path];
    let mut entries = entries(group, results);
    let Some(lead @ Entry { mutant, verdict }) = entries.next() else { return String::new() };
    let mut text =
        format!("{} {}", paint(BOLD, format!("{number}.")), snippet(&group.path, script, verdict.status, &[mutant]));
    let Some(explanation) = explain(script, lead) else { return text };
    let more = format!("{}; `mutiny show {}` has a skeleton of the test", explanation.more, printable(&mutant.id));
    text.extend(explanation.parts().map(|(label, words)| labelled(label, if label == "more" { &more } else { words })));
    if let [first, others @ ..] = &verdict.covered_by[..]
        && let Some(test) = results.suite.tests.get(*first as usize)
    {
        text += &labelled("tests", &(test_label(test) + &and_more(others.len())));
    }
    let others = group.ids[1..].len();
    let companion = |Entry { mutant, .. }: &Entry| {
        let (change, line) = (change_in_words(mutant, &script.source), mutant.location.start.line);
        format!("{change} on line {line} [{}]", printable(&mutant.id))
    };
    let also = match (others, verdict.status) {
        (0, _) => None,
        (_, Status::NoCoverage) => Some(format!("No test reaches {} near it.", counted(others, "other mutant"))),
        _ => {
            let companions = Vec::from_iter(entries.take(MAX_COMPANIONS).map(companion)).join("; ");
            let rest = and_more(others.saturating_sub(MAX_COMPANIONS));
            Some(format!("The same test is likely to kill: {companions}{rest}."))
        }
    };
    text.extend(also.map(|also| labelled("also", &also)));
    text + &labelled("why", &group.reasons.join(", ")) + "\n"
}

fn in_brief(number: usize, group: &RankedGroup, results: &Results) -> String {
    let Some(Entry { mutant, verdict }) = entries(group, results).next() else { return String::new() };
    let others = and_more(group.ids[1..].len());
    format!(
        "{} {}: {} in {}: {} [{}]{others}\n",
        paint(BOLD, format!("{number}.")),
        status_name(verdict.status),
        place(&group.path, mutant),
        printable(&group.function),
        change_in_words(mutant, &results.scripts[&group.path].source),
        printable(&mutant.id),
    )
}

fn and_more(count: usize) -> String {
    if count == 0 { String::new() } else { format!(", and {count} more") }
}

/// The first `top` functions, each as the path that `run` takes.
pub fn function_ranking(results: &Results, top: usize) -> String {
    let functions = rank_functions(results);
    let width = functions.len().min(top).to_string().len();
    let rows = (1..).zip(functions.iter().take(top)).map(|(number, function)| {
        let name = paint(BOLD, printable(&format!("{}:{}", function.path, function.function)));
        let facts = [counted(function.mutants, "mutant")].into_iter().chain(function.reasons.clone());
        format!("{number:width$}. {name}\n{:width$}  {}\n", "", Vec::from_iter(facts).join(", "))
    });
    let rest = functions.len().saturating_sub(top);
    rows.chain((rest > 0).then(|| format!("And {}. --top N lists the first N.\n", counted(rest, "more function"))))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use crate::terminal::plain;

    /// A function of so many deletions, which share a place.
    fn function(name: usize, mutants: usize) -> String {
        format!("func f{name}(a):\n{}", "\tx = a\n".repeat(mutants))
    }

    #[test]
    fn explains_the_first_and_names_the_next() {
        let mut results = sample::results(&[function(1, 6), function(2, 3), function(3, 1)].concat(), Status::Survived);
        sample::verdicts(&mut results).next().unwrap().covered_by = [0, 1, 2].into();
        let expected = "\
1. Survived: a.gd:2:2 in f1
  |
2 | x = a
  | ^^^^^ `x = a` is removed [m0]
  gap    No test fails when `x = a` is removed.
  risk   A lost update could ship: `x` would keep its old value.
  start  Call `f1()` where `x` holds another value beforehand. Check that `x` is `a` afterwards.
  more   docs/survivors.md#statement-deletion; `mutiny show m0` has a skeleton of the test
  tests  test_a.gd: test_a, and 2 more
  also   The same test is likely to kill: `x = a` is removed on line 3 [m1]; `x = a` is removed on
         line 4 [m2]; `x = a` is removed on line 5 [m3]; `x = a` is removed on line 6 [m4], and 1
         more.
  why    it looks tested, it changes state

2. Survived: a.gd:9:2 in f2: `x = a` is removed [m6], and 2 more
3. Survived: a.gd:13:2 in f3: `x = a` is removed [m9]
`mutiny show ID` explains any of them, and `mutiny rank --top N` the first N.

";
        assert_eq!(plain(&ranking(&results, 1)), expected);
    }

    #[test]
    fn a_group_says_what_else_it_holds() {
        let end = |mutants, status| {
            let text = plain(&ranking(&sample::results(&function(1, mutants), status), 1));
            text.split_once("  tests  test_a.gd: test_a\n").unwrap().1.to_owned()
        };
        assert_eq!(end(1, Status::Survived), "  why    it looks tested, it changes state\n\n");
        assert_eq!(
            end(3, Status::NoCoverage),
            "  also   No test reaches 2 other mutants near it.\n  why    it changes state, no test reaches it\n\n"
        );
    }

    #[test]
    fn the_rest_are_counted_and_failures_come_last() {
        let source = String::from_iter((0..IN_BRIEF + 2).map(|name| function(name, 2)));
        let mut results = sample::results(&source, Status::Survived);
        sample::verdicts(&mut results).next().unwrap().status = Status::RuntimeError;
        let text = plain(&ranking(&results, 0));
        let expected = [
            "And 3 more undetected mutants. `mutiny results` lists them all.",
            "`mutiny show ID` explains any of them, and `mutiny rank --top N` the first N.",
            "",
            "RuntimeError: m0  a.gd:2:2  statement-deletion: `x = a` is removed",
            "",
        ];
        assert_eq!(Vec::from_iter(text.lines().skip(IN_BRIEF)), expected);
    }

    #[test]
    fn functions_are_named_as_run_takes_them() {
        let results = sample::results("func f(a): x = a\nfunc g(a): return a + a\n", Status::Pending);
        let first = "1. a.gd:g\n   2 mutants, pure, 1 calculation\n";
        assert_eq!(
            plain(&function_ranking(&results, 1)),
            format!("{first}And 1 more function. --top N lists the first N.\n")
        );
        assert_eq!(plain(&function_ranking(&results, 10)), format!("{first}2. a.gd:f\n   1 mutant\n"));
    }
}
