//! Finds tests whose result changes from one unmutated run to the next.

use crate::Result;
use crate::protocol::TestResult;
use crate::results::TestId;
use crate::workers::{Counts, Planned, SEED, Start, Trial, Worker};
use indexmap::IndexSet;
use regex::Regex;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

const FEWEST_RUNS: u32 = 3;
const MOST_RUNS: u32 = 24;
/// Of the tests' own time, so that how a child starts does not decide how well they are examined.
const EFFORT: Duration = Duration::from_millis(300);

/// Repeats the trial with other seeds. Gives each test that both passed and failed, with a failure.
pub fn find_flaky(worker: &mut Worker, trial: &Trial) -> Result<BTreeMap<TestId, String>> {
    static SEEDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^#\n]*[^\w.]seed\(").expect("the pattern is fixed"));
    let rig = worker.rig;
    // A new seed in a warm child would undo one that the project chose while it loaded.
    let project_seeds =
        || rig.sources.iter().any(|(path, text)| !rig.setup.suites.contains(path) && SEEDS.is_match(text));
    let start = if trial.start == Start::Warm && project_seeds() { Start::Cold } else { trial.start };
    let plan = |listed: &IndexSet<TestId>| {
        (trial.plan)(listed).into_iter().map(|step| Planned { counts: Counts::Nothing, ..step }).collect()
    };
    let (mut passed, mut failed, mut spent) = (HashSet::new(), BTreeMap::new(), Duration::ZERO);
    for run in 1..=MOST_RUNS {
        let repeat = Trial { start, plan: &plan, seed: SEED + run, known_errors: None, ..trial.clone() };
        let outcome = worker.run(&repeat)?;
        for record in outcome.records {
            spent += record.cost.wall;
            match record.result {
                TestResult::Passed => drop(passed.insert(record.test)),
                TestResult::Failed(message) => drop(failed.insert(record.test, message)),
                TestResult::Skipped => {}
            }
        }
        if run >= FEWEST_RUNS && (spent > EFFORT || !rig.has_adapter()) {
            break;
        }
    }
    failed.retain(|test, _| passed.contains(test));
    Ok(failed)
}
