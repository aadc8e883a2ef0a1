//! A detection counts only if the same tests, run in the same way with the original text, pass.

use super::way::{Way, Width};
use super::{Case, rehearsal};
use crate::Result;
use crate::baseline::find_flaky;
use crate::protocol::Chance;
use crate::results::TestId;
use crate::workers::{End, Outcome, Start, Trial, Worker};
use parking_lot::Mutex;
use std::collections::HashMap;

/// Words in a test's file that suggest it may not do the same thing twice.
const UNSTEADY_WORDS: [&str; 4] = ["RandomNumberGenerator", "Crypto", "get_ticks_", "get_unix_time"];

#[derive(Clone)]
pub enum Control {
    /// A chancy detection is believed only when it happens twice.
    Passes {
        is_chancy: bool,
    },
    Fails(String),
    /// A test has been set aside, so the mutant must be tried again.
    FoundFlakyTest,
}

/// By the key of a beginning of a way: how it used random numbers, or why it failed.
#[derive(Default)]
pub struct Controls(Mutex<HashMap<u64, Result<Chance, String>>>);

impl Controls {
    pub fn known_fault(&self, way: &Way) -> Option<String> {
        let known = self.0.lock();
        way.prefix_keys().map_while(|key| known.get(&key)).find_map(|control| control.clone().err())
    }
}

pub fn control(case: &Case, worker: &mut Worker, way: &Way, detection: &Outcome) -> Result<Control> {
    let (court, tests) = (case.court, &way.tests[..detection.begun]);
    if detection.culprit.is_some_and(|test| court.baseline.is_flaky(test)) && matches!(detection.end, End::Failed(_)) {
        return Ok(Control::FoundFlakyTest);
    }
    let keys: Vec<u64> = way.prefix_keys().take(tests.len() + 1).collect();
    // After a timeout the control is there to measure, so it is run afresh and does all that the trial did.
    let is_measuring = matches!(detection.end, End::Exceeded(_));
    let mut known = case.subject.controls.0.lock().get(&keys[tests.len()]).cloned().filter(|_| !is_measuring);
    if known.is_none() && !is_measuring {
        known = rehearsal::as_control(case, worker, way)?.map(Ok);
    }
    let chance = match known {
        Some(Ok(chance)) => chance,
        Some(Err(fault)) => return Ok(Control::Fails(fault)),
        None => {
            let source = case.subject.target.script.source();
            let outcome = case.with_unmutated(way, tests, source, |trial| {
                worker.run(&Trial { observe: trial.observe.filter(|_| is_measuring), ..trial })
            })?;
            court.baseline.learn_costs(&outcome);
            if outcome.end != End::Finished {
                return failed_control(case, worker, way, &outcome);
            }
            let mut controls = case.subject.controls.0.lock();
            for key in keys {
                controls.entry(key).or_insert(Ok(outcome.summary.chance));
            }
            outcome.summary.chance
        }
    };
    let Some(culprit) = detection.culprit else { return Ok(Control::Passes { is_chancy: false }) };
    let file = court.rig.catalog.test(culprit).file;
    let texts = [court.rig.source(&file), case.subject.target.script.source()];
    let is_chancy = chance == Chance::Reseeded
        || (court.rig.keeps_generators && way.start != Start::Warm)
        || texts.iter().any(|text| UNSTEADY_WORDS.iter().any(|word| text.contains(word)));
    let is_vetted = court.vetted.lock().contains(&culprit);
    if (is_chancy || chance == Chance::Drawn) && !is_vetted {
        // A new process costs more than more tests in it.
        let wider = (way.start == Start::Cold && !court.rig.forks()).then(|| case.reaching_way(way.start));
        let found_flaky = match wider.filter(|wider| wider.tests.contains(&culprit) && case.is_cheap(wider)) {
            Some(wider) => vet(case, worker, &wider, &wider.tests)?,
            None => vet(case, worker, way, in_last_file(case, tests))?,
        };
        if found_flaky {
            return Ok(Control::FoundFlakyTest);
        }
    }
    Ok(Control::Passes { is_chancy })
}

fn failed_control(case: &Case, worker: &mut Worker, way: &Way, outcome: &Outcome) -> Result<Control> {
    let fault = outcome.end.to_string();
    if let Some(culprit) = outcome.culprit {
        // Nothing but chance tells the reference from the baseline, where this test did not go wrong.
        let is_last_resort = matches!(way.start, Start::RealClock | Start::CommandLine) && way.width == Width::Suite;
        if is_last_resort && case.court.set_flaky(culprit, fault.clone())? {
            return Ok(Control::FoundFlakyTest);
        }
        let is_first_failure = matches!(outcome.end, End::Failed(_)) && case.court.vetted.lock().insert(culprit);
        if is_first_failure
            && way.start == Start::Warm
            && vet(case, worker, way, in_last_file(case, &way.tests[..outcome.begun]))?
        {
            return Ok(Control::FoundFlakyTest);
        }
    }
    let mut controls = case.subject.controls.0.lock();
    for (length, key) in way.prefix_keys().enumerate().take(outcome.begun + 1) {
        if length == outcome.begun {
            controls.insert(key, Err(fault.clone()));
        } else {
            controls.entry(key).or_insert(Ok(Chance::Reseeded));
        }
    }
    Ok(Control::Fails(fault))
}

fn in_last_file<'t>(case: &Case, tests: &'t [TestId]) -> &'t [TestId] {
    let file = case.court.baseline.whole_files(&tests[tests.len().saturating_sub(1)..]);
    &tests[tests.iter().position(|test| file.contains(test)).unwrap_or(0)..]
}

/// Repeats the tests. Says whether any turned out to be flaky.
fn vet(case: &Case, worker: &mut Worker, way: &Way, tests: &[TestId]) -> Result<bool> {
    let source = case.subject.target.script.source();
    let flaky =
        case.with_unmutated(way, tests, source, |trial| find_flaky(worker, &Trial { observe: None, ..trial }))?;
    let found =
        flaky.into_iter().try_fold(false, |found, (test, message)| Ok(case.court.set_flaky(test, message)? || found));
    case.court.vetted.lock().extend(tests);
    found
}
