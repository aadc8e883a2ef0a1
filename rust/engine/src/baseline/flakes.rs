//! Finds tests whose result changes from one unmutated run to the next.

use crate::Result;
use crate::protocol::TestResult;
use crate::results::TestId;
use crate::workers::{Planned, SEED, Start, Trial, Worker};
use indexmap::IndexSet;
use regex::Regex;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const FEWEST_RUNS: u32 = 3;
const MOST_RUNS: u32 = 24;
const EFFORT_IN_FORKS: Duration = Duration::from_millis(400);
const EFFORT_IN_PROCESSES: Duration = Duration::from_secs(3);

/// Repeats the trial with other seeds. Gives each test that both passed and failed, with a failure.
pub fn find_flaky(worker: &mut Worker, trial: &Trial) -> Result<BTreeMap<TestId, String>> {
    static SEEDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^#\n]*[^\w.]seed\(").expect("the pattern is fixed"));
    let rig = worker.rig;
    if matches!(trial.start, Start::RealClock | Start::CommandLine)
        || !rig.forks()
        || (trial.start == Start::Cold && rig.keeps_generators)
    {
        return repeat(worker, trial, trial.start, EFFORT_IN_PROCESSES);
    }
    let flaky = repeat(worker, trial, Start::Warm, EFFORT_IN_FORKS)?;
    // A new seed in a warm child undoes one that the project chose while it loaded.
    let seeds_itself = |(path, text): &(String, String)| !rig.setup.suites.contains(path) && SEEDS.is_match(text);
    if !flaky.is_empty() && rig.sources.iter().any(seeds_itself) {
        return repeat(worker, trial, Start::Cold, EFFORT_IN_PROCESSES);
    }
    Ok(flaky)
}

fn repeat(worker: &mut Worker, trial: &Trial, start: Start, effort: Duration) -> Result<BTreeMap<TestId, String>> {
    let plan = |listed: &IndexSet<TestId>| (trial.plan)(listed).into_iter().map(Planned::uncounted).collect();
    let (mut passed, mut failed, began) = (HashSet::new(), BTreeMap::new(), Instant::now());
    for run in 1..=MOST_RUNS {
        let repeat =
            Trial { purpose: "repeats", start, plan: &plan, seed: SEED + run, known_errors: None, ..trial.clone() };
        for record in worker.run(&repeat)?.records {
            match record.result {
                TestResult::Passed => drop(passed.insert(record.test)),
                TestResult::Failed(message) => drop(failed.insert(record.test, message)),
                TestResult::Skipped => {}
            }
        }
        if run >= FEWEST_RUNS && began.elapsed() > effort {
            break;
        }
    }
    failed.retain(|test, _| passed.contains(test));
    Ok(failed)
}
