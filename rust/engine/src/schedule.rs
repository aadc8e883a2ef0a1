//! Hands mutants to the worker threads, and saves each verdict as it comes.

use crate::baseline::Baseline;
use crate::judge::Court;
use crate::results::{Journal, Suite, Verdict};
use crate::rig::Rig;
use crate::targets::Target;
use crate::workers::{Worker, in_parallel};
use crate::{Event, Result};
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// Neighbours share controls and killers, so a worker takes them together.
const LARGEST_BATCH: usize = 16;
/// Mutants that are only compiled also share a child.
const LARGEST_COMPILE_BATCH: usize = 256;
/// Enough that no worker waits long for the last one.
const BATCHES_FOR_EACH_WORKER: usize = 16;

/// Saves what a run learns, and tells its listener.
pub struct Recorder<'a> {
    pub rig: &'a Rig<'a>,
    pub journal: Mutex<Journal>,
}

impl Recorder<'_> {
    pub fn suite(&self, baseline: &Baseline) -> Result<()> {
        let mut journal = self.journal.lock();
        let suite = Arc::new(Suite { set_aside: baseline.set_aside(), tests: self.rig.catalog.all() });
        journal.record_suite(suite.clone())?;
        (self.rig.events)(Event::Suite(suite));
        Ok(())
    }

    fn verdict(&self, path: &str, id: &str, verdict: Verdict) -> Result<()> {
        self.journal.lock().record(path, id, verdict.clone())?;
        (self.rig.events)(Event::Judged { path: path.to_owned(), id: id.to_owned(), verdict });
        Ok(())
    }
}

/// `targets` choose the mutants that need a verdict. `earlier` verdicts are by mutant id. Gives the
/// scripts that were skipped because Godot rejects them.
pub fn judge_all<'a>(
    court: &Court<'a>,
    workers: &mut [Worker],
    recorder: &Recorder,
    targets: &'a [Target],
    earlier: &HashMap<String, Verdict>,
) -> Result<BTreeSet<&'a str>> {
    let rejected = skip_rejected(court, workers, recorder, targets)?;
    let accepted = targets.iter().filter(|target| !rejected.contains(target.path.as_str()));
    let mut due: Vec<(&Target, Vec<usize>)> = accepted.map(|target| (target, target.chosen.clone())).collect();
    // A test may turn out to be flaky after it has killed.
    while !due.is_empty() {
        let flaky_before = court.baseline.flaky();
        judge_round(court, workers, recorder, &due, earlier)?;
        let flaky = &court.baseline.flaky() - &flaky_before;
        let journal = recorder.journal.lock();
        for (target, places) in &mut due {
            let entries = journal.saved().scripts.get(&target.path).into_iter().flat_map(|script| &script.entries);
            let is_void = |verdict: &Verdict| verdict.killed_by.is_some_and(|test| flaky.contains(&test));
            let void: HashSet<&str> =
                entries.filter(|entry| is_void(&entry.verdict)).map(|entry| entry.mutant.id.as_str()).collect();
            places.retain(|&place| void.contains(target.script.mutants()[place].id.as_str()));
        }
        due.retain(|(_, places)| !places.is_empty());
    }
    Ok(rejected)
}

fn skip_rejected<'a>(
    court: &Court,
    workers: &mut [Worker],
    recorder: &Recorder,
    targets: &'a [Target],
) -> Result<BTreeSet<&'a str>> {
    let rejected = share(workers, targets, |worker, target| {
        let Some(error) = court.rejection(worker, target)? else { return Ok(None) };
        recorder.journal.lock().forget(&target.path)?;
        court.rig.note(format!("Skipped {}, which Godot rejects as it is: {}", target.path, error.message));
        Ok(Some(target.path.as_str()))
    })?;
    Ok(rejected.into_iter().flatten().collect())
}

fn judge_round<'a>(
    court: &Court<'a>,
    workers: &mut [Worker],
    recorder: &Recorder,
    due: &[(&'a Target, Vec<usize>)],
    earlier: &HashMap<String, Verdict>,
) -> Result<()> {
    let total: usize = due.iter().map(|(_, places)| places.len()).sum();
    let even_share = (total / (workers.len() * BATCHES_FOR_EACH_WORKER)).max(1);
    // Each batch holds its subject, whose caches so last only as long as they are of use.
    let (mut to_run, mut to_compile) = (Vec::new(), Vec::new());
    for (target, places) in due {
        court.rig.check_cancelled()?;
        let subject = Arc::new(court.subject(target));
        let is_reached = |place: &usize| !court.reach(target, &target.script.mutants()[*place]).tests.is_empty();
        let (reached, unreached): (Vec<usize>, Vec<usize>) = places.iter().copied().partition(is_reached);
        let batch = |places: &[usize]| (subject.clone(), places.to_vec());
        to_run.extend(reached.chunks(even_share.min(LARGEST_BATCH)).map(batch));
        to_compile.extend(unreached.chunks(even_share.min(LARGEST_COMPILE_BATCH)).map(batch));
    }
    share(workers, to_run.into_iter().chain(to_compile), |worker, (subject, places)| {
        places.into_iter().try_for_each(|place| {
            let mutant = &subject.target.script.mutants()[place];
            let verdict = court.judge(worker, &subject, mutant, earlier.get(&mutant.id))?;
            recorder.verdict(&subject.target.path, &mutant.id, verdict)
        })
    })?;
    Ok(())
}

/// The workers take the items from a channel. Results come in no order.
fn share<Item: Send, Done: Send>(
    workers: &mut [Worker],
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(&mut Worker, Item) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    let (sender, queue) = crossbeam_channel::unbounded();
    items.into_iter().for_each(|item| drop(sender.send(item)));
    let done =
        in_parallel(workers, |_, worker| queue.try_iter().map(|item| work(worker, item)).collect::<Result<Vec<_>>>())?;
    Ok(done.into_iter().flatten().collect())
}
