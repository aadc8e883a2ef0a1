//! The tools that read the saved results. They work during a run, and run none of the project's code.

use super::{Effect, Tool};
use crate::call::Call;
use crate::replies::{Brief, LONG_TEXT, Notes, Page, Score, Undetected, Window, clipped, few, test_name};
use mutiny_engine::results::{Results, Status};
use mutiny_engine::{Accepted, Result, Settings};
use mutiny_report::{RankedGroup, explain, test_skeleton};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use std::path::Path;

/// Only this script or folder, relative to the project.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Within(String);

/// Where the page starts: 0, or an earlier reply's `next_offset`.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Offset(#[schemars(with = "usize")] Option<usize>);

/// The size of the page: 20 by default, and 100 at the most.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Limit(#[schemars(with = "usize")] Option<usize>);

/// The saved results of a script or folder, and what should be said about them.
fn saved(call: &Call, Within(path): &Within) -> Result<(Results, Notes)> {
    let project = call.project()?;
    let (mut results, within) = (Accepted::load(&project)?.mark(Results::load(&project)?), project.locate(path)?);
    results.scripts.retain(|script, _| Path::new(script).starts_with(&within));
    let mut notes = results.outdated(&project);
    let scope = if within.is_empty() { String::new() } else { format!(" for {within}") };
    notes.extend(results.scripts.is_empty().then(|| format!("No results are saved{scope}; start with run_mutations.")));
    let notes = Notes::new(&results, notes);
    Ok((results, notes))
}

/// The saved score, and how many mutants have each status.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MutationScore {
    path: Within,
}

#[derive(Serialize, JsonSchema)]
pub struct SavedScore {
    #[serde(flatten)]
    score: Score,
    notes: Notes,
}

impl Tool for MutationScore {
    const NAME: &str = "mutation_score";
    const EFFECT: Effect = Effect::Reads;
    type Reply = SavedScore;

    fn answer(self, call: &Call) -> Result<SavedScore> {
        let (results, notes) = saved(call, &self.path)?;
        Ok(SavedScore { score: results.tally().into(), notes })
    }
}

impl Display for SavedScore {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}{}", self.score, self.notes)
    }
}

/// The saved score, and a page of the saved mutants with their verdicts.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowResults {
    path: Within,
    /// Only the mutants with this status.
    #[schemars(with = "String", extend("enum" = Status::ALL))]
    status: Option<Status>,
    offset: Offset,
    limit: Limit,
}

#[derive(Serialize, JsonSchema)]
pub struct SavedResults {
    #[serde(flatten)]
    score: Score,
    mutants: Page<Brief>,
    notes: Notes,
}

impl Tool for ShowResults {
    const NAME: &str = "show_results";
    const EFFECT: Effect = Effect::Reads;
    type Reply = SavedResults;

    fn answer(self, call: &Call) -> Result<SavedResults> {
        let (window, (results, notes)) = (Window::new(self.offset.0, self.limit.0)?, saved(call, &self.path)?);
        let mutants = window.mutants(&results, |status| self.status.is_none_or(|wanted| wanted == status));
        Ok(SavedResults { score: results.tally().into(), mutants, notes })
    }
}

impl Display for SavedResults {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}{}{}", self.score, self.mutants, self.notes)
    }
}

/// A page of the saved mutants that no test noticed: the survivors, and apart from them those that no test reaches.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowSurvivors {
    path: Within,
    offset: Offset,
    limit: Limit,
}

#[derive(Serialize, JsonSchema)]
pub struct Survivors {
    #[serde(flatten)]
    undetected: Undetected,
    notes: Notes,
}

impl Tool for ShowSurvivors {
    const NAME: &str = "show_survivors";
    const EFFECT: Effect = Effect::Reads;
    type Reply = Survivors;

    fn answer(self, call: &Call) -> Result<Survivors> {
        let (window, (results, notes)) = (Window::new(self.offset.0, self.limit.0)?, saved(call, &self.path)?);
        Ok(Survivors { undetected: Undetected::new(&results, window), notes })
    }
}

impl Display for Survivors {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}{}", self.undetected, self.notes)
    }
}

/// The undetected mutants in groups that one test is likely to kill, the likeliest to matter first, with reasons.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PrioritizeSurvivors {
    path: Within,
    offset: Offset,
    limit: Limit,
}

#[derive(Serialize, JsonSchema)]
pub struct Ranking {
    groups: Page<Group>,
    notes: Notes,
}

#[derive(Serialize, JsonSchema)]
struct Group {
    file: String,
    line: u32,
    function: String,
    reasons: Vec<String>,
    /// Call `show_mutant` on the first. A long list is cut short.
    ids: Vec<String>,
}

impl Tool for PrioritizeSurvivors {
    const NAME: &str = "prioritize_survivors";
    const EFFECT: Effect = Effect::Reads;
    type Reply = Ranking;

    fn answer(self, call: &Call) -> Result<Ranking> {
        const MOST_IDS: usize = 20;
        let (window, (results, notes)) = (Window::new(self.offset.0, self.limit.0)?, saved(call, &self.path)?);
        let unaccepted = Accepted::load(&call.project()?)?.left_out_of(&results);
        let groups = window.page(mutiny_report::rank(&unaccepted), |group| {
            let RankedGroup { path, line, function, reasons, mut ids, .. } = group;
            ids.truncate(MOST_IDS);
            Group { file: path, line, function, reasons, ids }
        });
        Ok(Ranking { groups, notes })
    }
}

impl Display for Ranking {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "Groups: {}\n{}{}", self.groups.total, self.groups, self.notes)
    }
}

impl Display for Group {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { file, line, function, reasons, ids } = self;
        write!(out, "{file}:{line} in {function} ({}): {}", reasons.join("; "), ids.join(" "))
    }
}

/// One saved mutant: its diff and the tests that reach it, and, if no test noticed it, what the tests miss and the
/// skeleton of a test that would.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowMutant {
    id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Card {
    #[serde(flatten)]
    mutant: Brief,
    diff: String,
    reaching_tests: Vec<String>,
    explanation: Option<Explanation>,
    test_skeleton: Option<Skeleton>,
    notes: Notes,
}

#[derive(Serialize, JsonSchema)]
struct Explanation {
    /// What the tests miss.
    gap: String,
    /// What could ship.
    risk: String,
    /// The test to add.
    start: String,
}

/// It fails until it is filled in.
#[derive(Serialize, JsonSchema)]
struct Skeleton {
    /// To add to a test script.
    function: String,
    /// The same as a test script of its own.
    script: String,
}

impl Tool for ShowMutant {
    const NAME: &str = "show_mutant";
    const EFFECT: Effect = Effect::Reads;
    type Reply = Card;

    fn answer(self, call: &Call) -> Result<Card> {
        let (project, (results, notes)) = (call.project()?, saved(call, &Within::default())?);
        let (path, entry) = results.find(&self.id)?;
        let runner = || mutiny_engine::runner_of(&project, &call.options(&project, Settings::default())?);
        let runner = entry.verdict.status.is_undetected().then(runner).transpose()?;
        let (script, clip) = (&results.scripts[path], |text: String| clipped(&text, LONG_TEXT));
        let (explanation, skeleton) =
            (explain(script, entry), runner.and_then(|runner| test_skeleton(path, script, entry, runner)));
        Ok(Card {
            mutant: Brief::new(&results, path, entry),
            diff: clip(mutiny_report::diff(&entry.mutant, &script.source)),
            reaching_tests: few(entry.verdict.covered_by.iter().filter_map(|&test| test_name(&results, test))),
            explanation: explanation.map(|it| Explanation {
                gap: clip(it.gap),
                risk: clip(it.risk),
                start: clip(it.start),
            }),
            test_skeleton: skeleton.map(|it| Skeleton { function: clip(it.function), script: clip(it.script) }),
            notes,
        })
    }
}

impl Display for Card {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let reaching = if self.reaching_tests.is_empty() { "no test".into() } else { self.reaching_tests.join(", ") };
        writeln!(out, "{}\n{}Reached by {reaching}.", self.mutant, self.diff)?;
        self.explanation.iter().try_for_each(|it| writeln!(out, "{} {} {}", it.gap, it.risk, it.start))?;
        self.test_skeleton.iter().try_for_each(|skeleton| writeln!(out, "{}", skeleton.function))?;
        self.notes.fmt(out)
    }
}
