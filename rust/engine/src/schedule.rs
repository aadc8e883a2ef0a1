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
use std::time::Duration;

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
        let was = self.journal.lock().record(path, id, verdict.clone())?;
        (self.rig.events)(Event::Judged { path: path.to_owned(), id: id.to_owned(), verdict, was });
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
    let mut sorted = share(workers, due.iter().enumerate(), |_, (order, (target, places))| {
        court.rig.check_cancelled()?;
        let (subject, mut to_run, mut to_compile) = (Arc::new(court.subject(target)), Vec::new(), Vec::new());
        let mut most_work = Duration::ZERO;
        for &place in places {
            let mutant = &target.script.mutants()[place];
            let reach = court.reach(&subject, mutant);
            let reuse = |earlier| court.fingerprints.reuse(&target.path, mutant, &reach, earlier);
            match earlier.get(mutant.id.as_str()).and_then(reuse) {
                Some(verdict) => {
                    recorder.verdict(&target.path, &mutant.id, verdict)?;
                    continue;
                }
                None if reach.tests.is_empty() => to_compile.push(place),
                None => to_run.push(place),
            }
            most_work += court.cost_of_surviving(&reach);
        }
        Ok((order, most_work, subject, to_run, to_compile))
    })?;
    sorted.sort_by_key(|(order, ..)| *order);

    let workers = worth_using(workers, sorted.iter().map(|(_, most_work, ..)| *most_work).sum());
    let total: usize = sorted.iter().map(|(.., to_run, to_compile)| to_run.len() + to_compile.len()).sum();
    let even_share = (total / (workers.len() * BATCHES_FOR_EACH_WORKER)).max(1);
    // Without forks, each batch that is only compiled costs a new Godot.
    let compiled_together =
        if court.rig.forks() { even_share.min(LARGEST_COMPILE_BATCH) } else { LARGEST_COMPILE_BATCH };
    // Each batch holds its subject, whose caches so last only as long as they are of use.
    let (mut run_batches, mut compile_batches) = (Vec::new(), Vec::new());
    for (_, _, subject, to_run, to_compile) in sorted {
        let batch = |places: &[usize]| (subject.clone(), places.to_vec());
        run_batches.extend(to_run.chunks(even_share.min(LARGEST_BATCH)).map(batch));
        compile_batches.extend(to_compile.chunks(compiled_together).map(batch));
    }
    share(workers, run_batches.into_iter().chain(compile_batches), |worker, (subject, places)| {
        places.into_iter().try_for_each(|place| {
            let mutant = &subject.target.script.mutants()[place];
            let last_killer = earlier.get(mutant.id.as_str()).and_then(|earlier| earlier.killed_by);
            recorder.verdict(&subject.target.path, &mutant.id, court.judge(worker, &subject, mutant, last_killer)?)
        })
    })?;
    Ok(())
}

/// Leaves out the workers that would still be loading the project when the others are done.
fn worth_using<'w, 'a>(workers: &'w mut [Worker<'a>], work: Duration) -> &'w mut [Worker<'a>] {
    let warm = workers.iter().take_while(|worker| worker.time_to_warm().is_some()).count();
    let is_soon_done = workers[0].time_to_warm().is_some_and(|loading| work < loading * warm as u32);
    if is_soon_done { &mut workers[..warm] } else { workers }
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
