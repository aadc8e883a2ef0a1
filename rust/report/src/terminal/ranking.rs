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
        text += &format!("And {rest} more undetected. `mutiny results` lists them all.\n");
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
    if let Some(test) = verdict.covered_by.first().and_then(|&test| results.suite.tests.get(test as usize)) {
        let others = if verdict.covered_by.len() > 1 {
            format!(" and {} more", verdict.covered_by.len() - 1)
        } else {
            String::new()
        };
        text += &labelled("tests", &format!("{}{others}", test_label(test)));
    }
    let others = group.ids.len() - 1;
    if others > 0 && verdict.status == Status::NoCoverage {
        text += &labelled("also", &format!("No test reaches {} near it.", counted(others, "other mutant")));
    } else if others > 0 {
        let companion = |Entry { mutant, .. }: &Entry| {
            let (change, line) = (change_in_words(mutant, &script.source), mutant.location.start.line);
            format!("{change} on line {line} [{}]", printable(&mutant.id))
        };
        let mut companions = Vec::from_iter(entries.take(MAX_COMPANIONS).map(companion));
        companions.extend((others > MAX_COMPANIONS).then(|| format!("and {} more", others - MAX_COMPANIONS)));
        text += &labelled("also", &format!("The same test is likely to kill: {}.", companions.join("; ")));
    }
    text + &labelled("why", &group.reasons.join(", ")) + "\n"
}

fn in_brief(number: usize, group: &RankedGroup, results: &Results) -> String {
    let Some(Entry { mutant, verdict }) = entries(group, results).next() else { return String::new() };
    let others = if group.ids.len() > 1 { format!(", and {} more", group.ids.len() - 1) } else { String::new() };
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
