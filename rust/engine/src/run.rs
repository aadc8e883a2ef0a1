//! The engine's one call, from the user's files to saved verdicts.

use crate::baseline::survey;
use crate::judge::Court;
use crate::layout::Layout;
use crate::lock::Lock;
use crate::results::{Journal, Results, Status, Verdict};
use crate::rig::{Rig, Setup};
use crate::sandbox::Mirror;
use crate::schedule::{Recorder, judge_all};
use crate::targets::{self, Target};
use crate::workers::Worker;
use crate::{Cancel, Error, Event, Phase, Request, Result, Selection, trace};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::io::Read;

/// The start of a program holds its build's id.
const PROGRAM_HEAD: u64 = 1 << 20;

/// Judges the request's mutants, and returns the results of those alone. Blocks until it is done;
/// `events` is called from several threads.
pub fn run(request: &Request, cancel: &Cancel, events: &(dyn Fn(Event) + Sync)) -> Result<Results> {
    let lock = Lock::acquire(&request.project)?;
    let mut journal = Journal::open(&request.project, &lock)?;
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

    let inputs = fingerprint(request, &setup, &mirror);
    let entries = journal.saved().entries();
    let last_killers: HashMap<_, _> =
        entries.filter_map(|(_, entry)| Some((entry.mutant.id.clone(), entry.verdict.killed_by?))).collect();
    let reuses = !request.options.fresh && matches!(request.selection, Selection::Paths(_));
    journal.plan(&targets, |verdict: &Verdict| {
        reuses && verdict.inputs == inputs && verdict.status != Status::RuntimeError
    })?;
    let planned = journal.results_of(&targets);
    events(Event::Planned(planned.clone()));
    let is_pending = |(_, entry): &(_, &crate::results::Entry)| entry.verdict.status == Status::Pending;
    let pending: HashSet<&str> =
        planned.entries().filter(is_pending).map(|(_, entry)| entry.mutant.id.as_str()).collect();
    if pending.is_empty() {
        return Ok(planned);
    }

    if mirror.needs_import()? {
        events(Event::Phase(Phase::Import));
        trace::timed("import", || mirror.import(&setup.godot, cancel))?;
    }
    let rig = Rig::new(request, setup, mirror, &planned.suite.tests, cancel, events)?;
    let recorder = Recorder { rig: &rig, journal: Mutex::new(journal), inputs };
    let due: Vec<Target> = targets.iter().filter_map(|target| only(target, &pending)).collect();
    let hints = if request.options.fresh { HashMap::new() } else { last_killers };
    // Two, even for one mutant, since the baseline is two runs.
    let jobs = rig.setup.jobs.min(pending.len().max(2));
    let mut workers = (0..jobs).map(|index| Worker::new(&rig, index)).collect::<Result<Vec<_>>>()?;

    events(Event::Phase(Phase::Baseline));
    let (baseline, map) = survey(&mut workers, &due)?;
    let record_suite = || recorder.suite(&baseline);
    record_suite()?;
    let is_due = |path: &str| due.iter().any(|target| target.path == path);
    recorder.journal.lock().record_lines(|path| is_due(path).then(|| map.lines(path))?)?;
    events(Event::Phase(Phase::Judge));
    let skipped = judge_all(&Court::new(&rig, &baseline, &map, &record_suite), &mut workers, &recorder, &due, &hints)?;
    let results = recorder.journal.lock().results_of(&targets);
    match skipped.first() {
        Some(path) if results.entries().next().is_none() => {
            Err(Error::Setup(format!("there is nothing to judge, since Godot rejects {path}. Mend it first")))
        }
        _ => Ok(results),
    }
}

fn is_mirrored(target: &Target, mirror: &Mirror) -> bool {
    std::fs::read(mirror.project_dir().join(&target.path)).is_ok_and(|bytes| bytes == target.script.source().as_bytes())
}

fn only(target: &Target, ids: &HashSet<&str>) -> Option<Target> {
    let is_due = |place: &usize| ids.contains(target.script.mutants()[*place].id.as_str());
    let chosen: Vec<usize> = target.chosen.iter().copied().filter(is_due).collect();
    (!chosen.is_empty()).then(|| Target { path: target.path.clone(), script: target.script.clone(), chosen })
}

/// Everything that a verdict depends on.
fn fingerprint(request: &Request, setup: &Setup, mirror: &Mirror) -> String {
    let mut hasher = blake3::Hasher::new();
    if let Ok(godot) = std::fs::File::open(&setup.godot) {
        hasher.update(&godot.metadata().map_or(0, |metadata| metadata.len()).to_le_bytes());
        let _ = hasher.update_reader(godot.take(PROGRAM_HEAD));
    }
    let options = &request.options;
    let choices = (setup.runner, &setup.suites, setup.isolation, &options.command, options.timeout);
    hasher.update(format!("{} {} {choices:?}", env!("CARGO_PKG_VERSION"), mirror.fingerprint()).as_bytes());
    hasher.finalize().to_hex()[..16].to_owned()
}
