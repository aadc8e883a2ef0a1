//! The tools that take a turn on the project: those that run its tests, and `clean_cache`.

use super::{Effect, Tool};
use crate::call::Call;
use crate::replies::{Brief, LONGEST_PAGE, Notes, Page, Score, Undetected, Window};
use mutiny_engine::results::Status;
use mutiny_engine::{Error, Proposal, Result, RunnerKind, Selection, Settings, one_or_many};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};

/// The test framework. By default, the one that the project has.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(inline, extend("enum" = ["gut", "gdunit4", "plain", "command"]))]
struct Runner(#[schemars(with = "String")] Option<RunnerKind>);

/// Folders of tests. By default, they are found in the project.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Tests(
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "Vec<String>")]
    Vec<String>,
);

/// Changes the code one small step at a time, in a copy, runs the tests on each change, and replies when it has
/// finished. Survivors are a result, not an error. Each verdict is saved at once and reused while it holds, so after
/// a timeout, call it again and it resumes. Name paths: a whole project can take many minutes.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RunMutations {
    /// Scripts, folders or FILE:FUNCTION, relative to the project. By default, all but tests and addons.
    paths: Vec<String>,
    /// Only the lines that changed since this git branch, tag or commit, such as HEAD.
    since: Option<String>,
    runner: Runner,
    tests: Tests,
    /// Operators and groups of them, such as `comparison` or `classic`.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "Vec<String>")]
    operators: Vec<String>,
    /// Mutants to judge at once. By default, the cores.
    jobs: Option<usize>,
    /// Reuse no saved verdict.
    fresh: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Run {
    #[serde(flatten)]
    score: Score,
    #[serde(flatten)]
    undetected: Undetected,
    notes: Notes,
}

impl Tool for RunMutations {
    const NAME: &str = "run_mutations";
    const EFFECT: Effect = Effect::RunsTests;
    type Reply = Run;

    fn answer(self, call: &Call) -> Result<Run> {
        let Self { paths, since, runner: Runner(runner), tests: Tests(tests), operators, jobs, fresh } = self;
        let settings = Settings { since, runner, tests, operators, jobs, fresh, ..Settings::default() };
        let (results, notes) = call.run(Selection::Paths(paths), settings)?;
        let undetected = Undetected::new(&results, Window::FIRST);
        Ok(Run { score: results.tally().into(), undetected, notes: Notes::new(&results, notes) })
    }
}

impl Display for Run {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { score, undetected, notes } = self;
        write!(out, "{score}{undetected}{notes}For all the saved survivors, call show_survivors.")
    }
}

/// Judges saved mutants again, as after adding a test. With no `ids` and no `status`, all that are undetected.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RerunMutants {
    ids: Vec<String>,
    /// All the survivors, all that no test reaches, or all that an unfinished run left.
    #[schemars(with = "String", extend("enum" = ["Survived", "NoCoverage", "Pending"]))]
    status: Option<Status>,
    runner: Runner,
    tests: Tests,
}

#[derive(Serialize, JsonSchema)]
pub struct Rerun {
    #[serde(flatten)]
    score: Score,
    /// Those that were judged again. `show_results` has the rest of a long list.
    mutants: Page<Brief>,
    notes: Notes,
}

impl Tool for RerunMutants {
    const NAME: &str = "rerun_mutants";
    const EFFECT: Effect = Effect::RunsTests;
    type Reply = Rerun;

    fn answer(self, call: &Call) -> Result<Rerun> {
        let Self { ids, status, runner: Runner(runner), tests: Tests(tests) } = self;
        let selection = match (ids.is_empty(), status) {
            (true, None) => Selection::Undetected,
            (true, Some(status)) => Selection::Status(status),
            (false, None) => Selection::Ids(ids),
            (false, Some(_)) => return Err(Error::Usage("give `ids` or `status`, and not both".into())),
        };
        let (results, notes) = call.run(selection, Settings { runner, tests, ..Settings::default() })?;
        let mutants = Window::FIRST.mutants(&results, |_| true);
        Ok(Rerun { score: results.tally().into(), mutants, notes: Notes::new(&results, notes) })
    }
}

impl Display for Rerun {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "Of these alone: {}{}{}", self.score, self.mutants, self.notes)
    }
}

/// Judges bugs of your own making: runs the tests on each edit alone, in a copy of the project. The user's files and
/// the saved results stay as they are. An edit that Godot rejects gets the status CompileError.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TryMutants {
    #[schemars(length(min = 1, max = LONGEST_PAGE))]
    edits: Vec<Edit>,
    #[serde(default)]
    runner: Runner,
    #[serde(default)]
    tests: Tests,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Edit {
    /// A script, relative to the project.
    file: String,
    /// It must occur exactly once in the script, with its tabs.
    old_text: String,
    new_text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Tried {
    /// In the order of the edits.
    mutants: Vec<Brief>,
    notes: Notes,
}

impl Tool for TryMutants {
    const NAME: &str = "try_mutants";
    const EFFECT: Effect = Effect::RunsTests;
    type Reply = Tried;

    fn answer(self, call: &Call) -> Result<Tried> {
        let Self { edits, runner: Runner(runner), tests: Tests(tests) } = self;
        if !(1..=LONGEST_PAGE).contains(&edits.len()) {
            return Err(Error::Usage(format!("there are {} edits; give 1 to {LONGEST_PAGE}", edits.len())));
        }
        let proposals = Vec::from_iter((1..).zip(edits).map(|(number, edit)| Proposal {
            id: format!("edit-{number}"),
            file: edit.file,
            old: edit.old_text,
            new: edit.new_text,
        }));
        let settings = Settings { runner, tests, ..Settings::default() };
        let (results, notes) = call.run(Selection::Proposed(proposals.clone()), settings)?;
        // A note names a script that Godot rejects as it is.
        let judged = proposals.iter().filter_map(|proposal| results.find(&proposal.id).ok());
        let mutants = judged.map(|(path, entry)| Brief::new(&results, path, entry)).collect();
        Ok(Tried { mutants, notes: Notes::new(&results, notes) })
    }
}

impl Display for Tried {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.mutants.iter().try_for_each(|mutant| writeln!(out, "{mutant}"))?;
        self.notes.fmt(out)
    }
}

/// Removes the project's sandbox and its saved results. The next run starts from nothing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CleanCache {}

#[derive(Serialize, JsonSchema)]
pub struct Cleaned {
    removed: Vec<String>,
}

impl Tool for CleanCache {
    const NAME: &str = "clean_cache";
    const EFFECT: Effect = Effect::Removes;
    type Reply = Cleaned;

    fn answer(self, call: &Call) -> Result<Cleaned> {
        Ok(Cleaned { removed: call.clean()?.iter().map(|path| path.display().to_string()).collect() })
    }
}

impl Display for Cleaned {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "Removed {}.", if self.removed.is_empty() { "nothing".into() } else { self.removed.join(", ") })
    }
}
