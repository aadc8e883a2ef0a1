//! Some tests passing shows that the whole suite would only if, run the same way, they still reach
//! the mutant, and it leaves nothing behind for the others to notice. One run of the original text
//! under probes answers both for all the mutants that share those tests.

use super::way::{Way, Width};
use super::{Case, Court, reloads};
use crate::Result;
use crate::baseline::Coverage;
use crate::protocol::{Chance, SUITE_STATE_PREFIX, TestResult};
use crate::results::TestId;
use crate::workers::{End, Outcome, Planned, Start, Trial, Worker};
use indexmap::IndexSet;
use mutiny_mutate::PROBE_MEMBER_PREFIX;
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

type State = BTreeMap<String, u64>;

pub enum Finding {
    Conclusive,
    NotReached,
    /// The mutant changes state that tests up to this width can see.
    Leaks(Width),
}

struct Rehearsal {
    coverage: Coverage,
    /// `None` when it did not run to its end.
    state: Option<State>,
    /// The keys that differ between two runs with no mutant, such as times. Found when first needed.
    noise: Option<BTreeSet<String>>,
    /// How it used random numbers, if nothing went wrong in it.
    clean: Option<Chance>,
}

#[derive(Default)]
pub struct Rehearsals(Mutex<HashMap<u64, Arc<Mutex<Option<Rehearsal>>>>>);

impl Rehearsals {
    fn slot(&self, way: &Way) -> Arc<Mutex<Option<Rehearsal>>> {
        self.0.lock().entry(way.prefix_keys().last().unwrap_or_default()).or_default().clone()
    }
}

/// Where starting a child costs more than its tests, one rehearsal stands in for the way's controls.
/// A reload would not do, since the rehearsal's is not the mutant's.
pub fn as_control(case: &Case, worker: &mut Worker, way: &Way) -> Result<Option<Chance>> {
    let is_rehearsed = matches!(way.width, Width::Reaching | Width::Files);
    if way.start != Start::Cold || !is_rehearsed || !case.is_cheap(way) {
        return Ok(None);
    }
    let slot = case.subject.rehearsals.slot(way);
    // Only the tests that reseed need their kills confirmed, and a control tells which those are.
    Ok(held(&mut slot.lock(), case, worker, way)?.clean.filter(|&chance| chance != Chance::Reseeded))
}

pub fn compare(case: &Case, worker: &mut Worker, way: &Way, passed: &Outcome) -> Result<Finding> {
    if case.is_reference(way) {
        return Ok(Finding::Conclusive);
    }
    let slot = case.subject.rehearsals.slot(way);
    let mut slot = slot.lock();
    let rehearsal = held(&mut slot, case, worker, way)?;
    let mut probes = case.reach.own_probes.iter().chain(&case.reach.other_probes);
    let is_reached = |&probe: &u32| rehearsal.coverage.repeats(&case.court.map.coverage, probe, &way.tests);
    let Some(state) = rehearsal.state.as_ref().filter(|_| probes.all(is_reached)) else {
        return Ok(Finding::NotReached);
    };
    let mut changed = differences(state, &passed.summary.state);
    if way.width == Width::Files {
        changed.retain(|key| !key.starts_with(SUITE_STATE_PREFIX));
    }
    if !changed.is_empty() {
        let noise = match &mut rehearsal.noise {
            Some(noise) => noise,
            None => rehearsal.noise.insert(differences(state, &rehearse(case, worker, way)?.summary.state)),
        };
        changed.retain(|key| !noise.contains(key));
    }
    let width = |key: &String| if key.starts_with(SUITE_STATE_PREFIX) { Width::Files } else { Width::Suite };
    Ok(changed.iter().map(width).max().map_or(Finding::Conclusive, Finding::Leaks))
}

fn held<'s>(slot: &'s mut Option<Rehearsal>, case: &Case, worker: &mut Worker, way: &Way) -> Result<&'s mut Rehearsal> {
    if let Some(rehearsal) = slot {
        return Ok(rehearsal);
    }
    let (outcome, baseline) = (rehearse(case, worker, way)?, case.court.baseline);
    let is_whole = outcome.end == End::Finished;
    let has_passed = |&test: &TestId| {
        outcome.records.iter().any(|record| record.test == test && record.result == TestResult::Passed)
    };
    let is_clean = is_whole
        && way.tests.iter().filter(|&&test| baseline.passes(test)).all(has_passed)
        && outcome.errors.iter().all(|error| baseline.known_errors.contains(&error.without_numbers()));
    Ok(slot.insert(Rehearsal {
        coverage: Coverage::of(&outcome, baseline),
        clean: is_clean.then_some(outcome.summary.chance),
        state: is_whole.then_some(outcome.summary.state),
        noise: None,
    }))
}

/// A test may fail under probes and still show what it reaches.
fn rehearse(case: &Case, worker: &mut Worker, way: &Way) -> Result<Outcome> {
    let Court { rig, map, .. } = case.court;
    case.with_unmutated(way, &way.tests, "", |trial| {
        let mut scripts = trial.compiled();
        let probed = Vec::from_iter(scripts.iter().filter_map(|path| Some((path.clone(), map.probed_text(path)?))));
        if reloads(rig, way.start) {
            // A probe that is a member moves those of the scripts that extend its own.
            let grown = probed.iter().filter(|(_, text)| text.contains(PROBE_MEMBER_PREFIX));
            let family = rig.links().with_heirs(grown.filter_map(|(path, _)| rig.place_of(path)));
            let family =
                family.into_iter().map(|place| &rig.sources[place].0).filter(|path| map.is_known_to_load(path));
            let family = Vec::from_iter(family.cloned());
            scripts.retain(|path| !family.contains(path));
            scripts.splice(..0, family);
        }
        let plan = |listed: &IndexSet<TestId>| (trial.plan)(listed).into_iter().map(Planned::uncounted).collect();
        worker.run(&Trial {
            purpose: "rehearsals",
            texts: probed.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect(),
            subject: Some(&scripts[0]),
            scripts: &scripts[1..],
            plan: &plan,
            known_errors: None,
            ..trial.clone()
        })
    })
}

fn differences(one: &State, other: &State) -> BTreeSet<String> {
    one.keys().chain(other.keys()).filter(|key| one.get(*key) != other.get(*key)).cloned().collect()
}
