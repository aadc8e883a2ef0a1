//! The score and the top survivors, for a job summary or a comment on a pull request.

mod text;

pub use text::fence;

use crate::words::why_set_aside;
use crate::{RankedGroup, counted, diff, explain, percent, rank, test_label};
use mutiny_engine::Format;
use mutiny_engine::results::{Results, Status, Suite, Tally};
use text::{block, code, code_in_cell, prose};

/// In bytes, of each of three sections. GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary.
const SECTION_SIZES: [usize; 3] = [4_000, 40_000, 16_000];
const MOST_SURVIVORS: usize = 20;
const MOST_IDS: usize = 8;

/// `unaccepted` is `results` without the accepted survivors.
pub fn markdown(results: &Results, unaccepted: &Results) -> String {
    let sections = [set_aside(&results.suite), survivors(unaccepted), scripts(results)];
    let tally = results.tally();
    let accepted = tally.total() - unaccepted.tally().total();
    format!("{}\n{}{}", Format::Markdown.mark(), score(&tally, accepted), sections.concat())
}

fn score(tally: &Tally, accepted: usize) -> String {
    let mut text = format!("## Mutation score: {}\n\n", tally.score().map_or("none".into(), percent));
    if tally.total() == 0 {
        return text + "There is no mutant to judge.\n";
    }
    let total = counted(tally.detected() + tally.undetected(), "change");
    text += &format!("The tests noticed {} of {total} to the code.", tally.detected());
    if accepted > 0 {
        text += &format!(" The team has accepted {accepted} of the other {}.", tally.undetected());
    }
    let statuses = Vec::from_iter(Status::ALL.into_iter().filter(|&status| tally.count(status) > 0));
    let row = |cell: &dyn Fn(Status) -> String| {
        String::from_iter(statuses.iter().map(|&status| format!("| {} ", cell(status)))) + "|\n"
    };
    text + "\n\n"
        + &row(&|status| format!("{status:?}"))
        + &row(&|_| "--:".into())
        + &row(&|status| tally.count(status).to_string())
}

fn set_aside(suite: &Suite) -> String {
    let rows = suite.set_aside.iter().filter_map(|aside| {
        let label = code(&test_label(suite.tests.get(aside.test as usize)?));
        Some(format!("- {label} {}\n", why_set_aside(aside)))
    });
    section("\n### Tests whose failures count for nothing\n\n", rows, suite.set_aside.len(), SECTION_SIZES[0])
}

fn survivors(results: &Results) -> String {
    let groups = rank(results);
    let cards = groups.iter().take(MOST_SURVIVORS).zip(1..).filter_map(|(group, place)| card(results, group, place));
    section("\n### What no test noticed, the most important first\n", cards, groups.len(), SECTION_SIZES[1])
}

fn card(results: &Results, RankedGroup { path, function, line, ids, .. }: &RankedGroup, place: u32) -> Option<String> {
    let script = &results.scripts[path];
    let entry = script.entries.iter().find(|entry| entry.mutant.id == ids[0])?;
    let explanation = explain(script, entry)?;
    let [gap, risk, start] = [explanation.gap, explanation.risk, explanation.start].map(|text| prose(&text));
    let [at, function] = [&format!("{path}:{line}"), function].map(|text| code(text));
    let change = diff(&entry.mutant, &script.source);
    let change = block("diff", change.split_once('\n')?.1);
    let shown = Vec::from_iter(ids.iter().take(MOST_IDS).map(|id| code(id))).join(", ");
    let rest = if ids.len() > MOST_IDS { ", ..." } else { "" };
    Some(format!(
        "\n#### {place}. {at} in {function}\n\n{change}\n\
         - **Gap:** {gap}\n- **Risk:** {risk}\n- **Start:** {start}\n- **{}:** {shown}{rest}\n",
        counted(ids.len(), "mutant")
    ))
}

/// Those with the most undetected mutants come first.
fn scripts(results: &Results) -> String {
    const HEADING: &str = "\n### By script\n\n| Script | Score | Detected | Undetected |\n| :-- | --: | --: | --: |\n";
    let tallies = results.scripts.iter().filter_map(|(path, script)| {
        let tally: Tally = script.entries.iter().map(|entry| entry.verdict.status).collect();
        Some((path, tally.score()?, tally.detected(), tally.undetected()))
    });
    let mut tallies = Vec::from_iter(tallies);
    tallies.sort_by_key(|&(.., undetected)| std::cmp::Reverse(undetected));
    let rows = tallies.iter().map(|&(path, score, detected, undetected)| {
        format!("| {} | {} | {detected} | {undetected} |\n", code_in_cell(path), percent(score))
    });
    section(HEADING, rows, tallies.len(), SECTION_SIZES[2])
}

/// As many of the items as fit, and how many of `total` are left. Nothing when there are none.
fn section(heading: &str, items: impl Iterator<Item = String>, total: usize, size: usize) -> String {
    if total == 0 {
        return String::new();
    }
    let (mut text, mut left) = (heading.to_owned(), total);
    for item in items {
        if text.len() + item.len() > size {
            break;
        }
        text += &item;
        left -= 1;
    }
    if left > 0 { format!("{text}\nAnd {left} more.\n") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use mutiny_engine::results::SetAside;
    use std::sync::Arc;

    const SOURCE: &str = "func f(a):\n\treturn a > a\n";

    #[test]
    fn gives_the_score_and_explains_a_survivor() {
        let mut results = sample::results(SOURCE, Status::Survived);
        let script = results.scripts.get_mut("a.gd").unwrap();
        script.entries[0].verdict.status = Status::Killed;
        let explanation = explain(script, &script.entries[1]).unwrap();
        let [gap, risk, start] = [explanation.gap, explanation.risk, explanation.start].map(|text| prose(&text));
        Arc::make_mut(&mut results.suite).set_aside.push(SetAside { test: 0, is_flaky: true, message: String::new() });
        let expected = format!(
            "<!-- Mutiny report -->
## Mutation score: 50.0%

The tests noticed 1 of 2 changes to the code.

| Killed | Survived |
| --: | --: |
| 1 | 1 |

### Tests whose failures count for nothing

- `test_a.gd: test_a` is flaky

### What no test noticed, the most important first

#### 1. `a.gd:2` in `f`

```diff
 func f(a):
-\treturn a > a
+\treturn a >= a
```

- **Gap:** {gap}
- **Risk:** {risk}
- **Start:** {start}
- **1 mutant:** `m1`

### By script

| Script | Score | Detected | Undetected |
| :-- | --: | --: | --: |
| `a.gd` | 50.0% | 1 | 1 |
"
        );
        assert_eq!(markdown(&results, &results), expected);
    }

    #[test]
    fn accepted_survivors_are_only_counted() {
        let text = markdown(&sample::results(SOURCE, Status::Survived), &Results::default());
        assert!(text.contains("accepted 2 of the other 2") && !text.contains("Gap"), "{text}");
        assert!(markdown(&Results::default(), &Results::default()).ends_with("none\n\nThere is no mutant to judge.\n"));
    }

    #[test]
    fn a_large_group_names_its_first_mutants() {
        let ids = |count: usize| {
            let text =
                survivors(&sample::results(&format!("func f():{}", "\n\tx = a".repeat(count)), Status::Survived));
            text.lines().last().unwrap().replace('`', "")
        };
        assert_eq!(ids(8), "- **8 mutants:** m0, m1, m2, m3, m4, m5, m6, m7");
        assert_eq!(ids(9), "- **9 mutants:** m0, m1, m2, m3, m4, m5, m6, m7, ...");
    }

    #[test]
    fn the_script_with_the_most_undetected_comes_first() {
        let mut results = sample::results(SOURCE, Status::Killed);
        for (path, status) in [("b.gd", Status::NoCoverage), ("c.gd", Status::Ignored)] {
            results.scripts.insert(path.into(), sample::results(SOURCE, status).scripts["a.gd"].clone());
        }
        assert!(scripts(&results).ends_with("--: |\n| `b.gd` | 0.0% | 0 | 2 |\n| `a.gd` | 100.0% | 2 | 0 |\n"));
    }

    #[test]
    fn a_section_holds_what_fits_and_counts_the_rest() {
        let section = |size| section("# ", ["one ", "two ", "three "].map(String::from).into_iter(), 3, size);
        assert_eq!(
            [9, 10, 16].map(section),
            ["# one \nAnd 2 more.\n", "# one two \nAnd 1 more.\n", "# one two three "]
        );
    }

    #[test]
    fn a_huge_run_fits_a_comment() {
        let long = "é".repeat(999);
        let mut results = sample::results(&format!("func f{long}(a):\n\treturn a > '{long}'\n"), Status::Survived);
        let script = results.scripts["a.gd"].clone();
        results.scripts.extend((0..200).map(|number| (format!("{number}{long}.gd"), script.clone())));
        Arc::make_mut(&mut results.suite).set_aside = vec![SetAside { test: 0, is_flaky: false, message: long }; 999];
        let text = markdown(&results, &results);
        assert!(text.len() < 65_536, "{}", text.len());
        assert_eq!(text.matches(" more.\n").count(), 3);
    }
}
