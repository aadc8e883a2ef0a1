//! The engine's one call, from the user's files to saved verdicts.

use crate::baseline::survey;
use crate::judge::Court;
use crate::layout::Layout;
use crate::lock::Lock;
use crate::results::{Journal, Results, Status, Tally, Verdict};
use crate::reuse::{self, Fingerprints};
use crate::rig::{Rig, Setup};
use crate::sandbox::Mirror;
use crate::schedule::{Recorder, judge_all};
use crate::targets::{self, Target};
use crate::workers::Worker;
use crate::{Cancel, Error, Event, Phase, Request, Result, Selection, trace};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};

/// Judges the request's mutants, and returns the results of those alone. Blocks until it is done;
/// `events` is called from several threads.
pub fn run(request: &Request, cancel: &Cancel, events: &(dyn Fn(Event) + Sync)) -> Result<Results> {
    let lock = Lock::acquire(&request.project)?;
    let mut journal = Journal::open(&request.project, &lock)?;
    if matches!(request.selection, Selection::Proposed(_)) {
        journal.make_draft();
    }
    let layout = Layout::find(&request.project, &request.options)?;
    let find = |events| targets::find(request, journal.saved(), &|path| layout.is_test(path), events);
    let mut targets = find(events)?;
    let setup =
        Setup::choose(request, &layout, &targets.iter().map(|target| target.path.as_str()).collect::<Vec<_>>())?;

    events(Event::Phase(Phase::Sandbox));
    let mut mirror = trace::timed("sandbox", || Mirror::refresh(request, &lock, cancel))?;
    // From here on only the mirror is read, so a verdict is for the text that is saved with it.
    while let Some(edited) = targets.iter().find(|target| !is_mirrored(target, &mirror)) {
        let (path, before) = (edited.path.clone(), edited.script.source().to_owned());
        (targets, mirror) = (find(&|_| {})?, Mirror::refresh(request, &lock, cancel)?);
        if targets
            .iter()
            .any(|target| target.path == path && target.script.source() == before && !is_mirrored(target, &mirror))
        {
            return Err(Error::Usage(format!("{path} is not part of the project's copy, so it cannot be mutated")));
        }
    }

    let whole = reuse::whole_fingerprint(request, &setup, &mirror);
    let reuses = !request.options.fresh && matches!(request.selection, Selection::Paths(_));
    let is_current = |verdict: &Verdict| reuses && reuse::is_current(verdict, &whole);
    let mut earlier =
        if request.options.fresh { HashMap::new() } else { journal.keep_outdated(&targets, is_current)? };
    if !reuses {
        // They still name the likeliest killers.
        earlier.values_mut().for_each(|verdict| verdict.inputs.clear());
    }
    journal.plan(&targets, is_current)?;
    let entries = targets.iter().flat_map(|target| journal.chosen_entries(target));
    let tally: Tally = entries.map(|entry| entry.verdict.status).collect();
    let due: Vec<Target> = targets.iter().filter_map(|target| pending_of(target, &journal)).collect();
    // Two, even for one mutant, since the baseline is two runs.
    let jobs = setup.jobs.min(tally.count(Status::Pending).max(2));
    events(Event::Planned(tally));
    if due.is_empty() {
        return Ok(journal.finish(&targets));
    }

    mirror.bring_up_to_date(&setup.godot, cancel, events)?;
    let rig = Rig::new(request, setup, mirror, &journal.saved().suite.tests, cancel, events)?;
    let recorder = Recorder { rig: &rig, journal: Mutex::new(journal) };
    let mut workers = (0..jobs).map(|index| Worker::new(&rig, index)).collect::<Result<Vec<_>>>()?;
    request.host.standby.hand_over(&rig, &mut workers);

    events(Event::Phase(Phase::Baseline));
    let (baseline, map) = survey(&mut workers, &due)?;
    let record_suite = || recorder.suite(&baseline);
    record_suite()?;
    let is_due = |path: &str| due.iter().any(|target| target.path == path);
    recorder.journal.lock().record_lines(|path| is_due(path).then(|| map.lines(path))?)?;
    events(Event::Phase(Phase::Judge));
    let fingerprints = Fingerprints::new(&rig, &baseline, whole);
    let court = Court::new(&rig, &baseline, &map, fingerprints, &record_suite);
    let skipped = judge_all(&court, &mut workers, &recorder, &due, &earlier)?;
    let skipped = skipped.first().map(|path| path.to_string());
    court.note_detours();
    request.host.standby.keep(&rig, workers);
    let results = recorder.journal.into_inner().finish(&targets);
    match skipped {
        Some(path) if results.entries().next().is_none() => {
            Err(Error::Setup(format!("there is nothing to judge, since Godot rejects {path}. Mend it first")))
        }
        _ => Ok(results),
    }
}

fn is_mirrored(target: &Target, mirror: &Mirror) -> bool {
    std::fs::read(mirror.project_dir().join(&target.path)).is_ok_and(|bytes| bytes == target.script.source().as_bytes())
}

fn pending_of(target: &Target, journal: &Journal) -> Option<Target> {
    let pending = journal.chosen_entries(target).filter(|entry| entry.verdict.status == Status::Pending);
    let ids: HashSet<&str> = pending.map(|entry| entry.mutant.id.as_str()).collect();
    let is_due = |place: &usize| ids.contains(target.script.mutants()[*place].id.as_str());
    let chosen: Vec<usize> = target.chosen.iter().copied().filter(is_due).collect();
    (!chosen.is_empty()).then(|| Target { path: target.path.clone(), script: target.script.clone(), chosen })
}
