//! Some tests passing shows that the whole suite would only if, run the same way, they still reach
//! the mutant, and it leaves nothing behind for the others to notice. One run of the original text
//! under probes answers both for all the mutants that share those tests.

use super::way::{Way, Width};
use super::{Case, Court, reloads};
use crate::Result;
use crate::baseline::Coverage;
use crate::protocol::SUITE_STATE_PREFIX;
use crate::results::TestId;
use crate::workers::{End, Outcome, Planned, Trial, Worker};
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
}

#[derive(Default)]
pub struct Rehearsals(Mutex<HashMap<u64, Arc<Mutex<Option<Rehearsal>>>>>);

pub fn compare(case: &Case, worker: &mut Worker, way: &Way, passed: &Outcome) -> Result<Finding> {
    if case.is_reference(way) {
        return Ok(Finding::Conclusive);
    }
    let slot =
        case.subject.rehearsals.0.lock().entry(way.prefix_keys().last().unwrap_or_default()).or_default().clone();
    let mut slot = slot.lock();
    let rehearsal = match &mut *slot {
        Some(rehearsal) => rehearsal,
        None => {
            let outcome = rehearse(case, worker, way)?;
            let coverage = Coverage::of(&outcome, case.court.baseline);
            let state = (outcome.end == End::Finished).then_some(outcome.summary.state);
            slot.insert(Rehearsal { coverage, state, noise: None })
        }
    };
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
