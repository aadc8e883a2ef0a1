//! One unmutated run through some test files, with or without probes.

use super::coverage::Probes;
use super::preloads;
use crate::protocol::TestResult;
use crate::results::TestId;
use crate::workers::{Allowance, Counts, End, Outcome, Planned, Start, Trial, Worker};
use crate::{Result, RunnerKind};
use indexmap::IndexSet;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

/// When whichever test comes first breaks, the fault is in what runs before it.
const MOST_FALSE_STARTS: usize = 4;

/// A run of whole test files, less the tests that end the process or hang.
#[derive(Default)]
pub struct Pass {
    pub outcome: Outcome,
    pub listed: IndexSet<TestId>,
    pub broken: HashMap<TestId, String>,
}

impl Pass {
    pub fn passed(&self) -> HashSet<TestId> {
        let records = self.outcome.records.iter();
        records.filter(|record| record.result == TestResult::Passed).map(|record| record.test).collect()
    }

    pub fn failed(&self) -> HashSet<TestId> {
        let failures = self.outcome.records.iter().filter(|record| matches!(record.result, TestResult::Failed(_)));
        failures.map(|record| record.test).chain(self.broken.keys().copied()).collect()
    }
}

/// Which clock each test gets in a pass.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub start: Start,
    pub paced: &'a HashSet<TestId>,
}

pub fn pass(worker: &mut Worker, way: Way, suites: &[String], probes: Option<&Probes>) -> Result<Pass> {
    let patience = worker.rig.request.options.timeout.unwrap_or_default().max(Allowance::FIRST_TEST.cpu);
    let allowance = Allowance { cpu: patience, idle: patience, ..Allowance::FIRST_TEST };
    let (listed, mut broken) = (RefCell::default(), HashMap::new());
    let texts = probes.map(Probes::texts).unwrap_or_default();
    let paths = Vec::from_iter(worker.rig.sources.iter().map(|(path, _)| path).chain(&worker.rig.tooling).cloned());
    let load_hazards = (probes.is_some() && worker.rig.forks()).then(|| preloads::hazards(worker.rig));
    let mut gap = None;
    // The user's command has no suites.
    while !suites.is_empty() || !worker.rig.has_adapter() {
        let plan = |tests: &IndexSet<TestId>| {
            listed.replace(tests.clone());
            let step =
                |&test| Planned { test, counts: Counts::Nothing, is_paced: way.paced.contains(&test), allowance, gap };
            tests.iter().filter(|test| !broken.contains_key(*test)).map(step).collect()
        };
        let start = if probes.is_some() && way.start == Start::Warm { Start::Cold } else { way.start };
        let mut trial = Trial::unmutated(start, suites, &plan);
        trial.texts = texts.iter().map(|(path, text)| (*path, text.as_str())).collect();
        (trial.ask_loaded, trial.scout) = (&paths, load_hazards.as_deref());
        trial.purpose = if probes.is_some() { "coverage" } else { "baseline" };
        if start == Start::CommandLine {
            trial.load_allowance = trial.load_allowance.times(10);
        }
        let outcome = worker.run(&trial)?;
        // Godot quits only at the end of a frame, so blaming the right test takes a frame after each.
        if matches!(outcome.end, End::Stopped(_)) && worker.rig.setup.runner == RunnerKind::Plain && gap.is_none() {
            gap = Some(1);
            continue;
        }
        match outcome.culprit {
            Some(test) if !outcome.records.is_empty() || broken.len() < MOST_FALSE_STARTS => {
                broken.insert(test, outcome.end.to_string());
            }
            _ => return Ok(Pass { outcome, listed: listed.into_inner(), broken }),
        }
    }
    Ok(Pass::default())
}

/// A script loses its probes if it compiles only without them, or if they swallow an error of its own.
pub fn probed_pass(worker: &mut Worker, way: Way, probes: &mut Probes) -> Result<Pass> {
    loop {
        let mut probed = pass(worker, way, &worker.rig.setup.suites, Some(probes))?;
        let mut removed_any = false;
        let mut rejections: Vec<_> = probed.outcome.errors.iter().filter(|error| error.is_rejection()).collect();
        rejections.dedup_by_key(|error| &error.script);
        for error in rejections {
            if probes.has(&error.script) && worker.rejection(&error.script, worker.rig.source(&error.script))?.is_none()
            {
                removed_any = probes.remove(&error.script);
                break;
            }
        }
        for (&watch, _) in probed.outcome.summary.compared.iter().filter(|(_, compared)| compared.has_failed) {
            removed_any |= probes.script_of(watch).map(str::to_owned).is_some_and(|script| probes.remove(&script));
        }
        if !removed_any {
            preloads::add_hits(worker, &mut probed.outcome, probes)?;
            return Ok(probed);
        }
    }
}
