//! Keeps the workers' parents from one run to the next, while what they loaded stays the same.

use super::switchboard::Switchboard;
use super::{Parent, Warm, Worker};
use crate::Project;
use crate::results::Test;
use crate::rig::Rig;
use crate::sandbox::CellIdentity;
use crossbeam_channel::Sender;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

const LONGEST_IDLE: Duration = Duration::from_secs(5 * 60);

/// Where each project's workers wait between runs. They end with its last clone.
#[derive(Clone, Default)]
pub struct Standby(Arc<Mutex<HashMap<PathBuf, Waiting>>>);

/// A project's idle workers, on a thread that dismisses them when nobody calls.
struct Waiting {
    call: Option<Sender<()>>,
    thread: Option<JoinHandle<Vec<Idle>>>,
}

// Fields drop in order, as a worker's do.
struct Idle {
    warm: Option<(Warm, Vec<Test>)>,
    early: Parent,
    switchboard: Switchboard,
    cell: CellIdentity,
    loaded_early: Vec<String>,
    early_inputs: String,
    warm_inputs: String,
}

impl Standby {
    /// Gives new workers the parents that still fit.
    pub(crate) fn hand_over(&self, rig: &Rig, workers: &mut [Worker]) {
        for (worker, idle) in workers.iter_mut().zip(self.take(&rig.request.project)) {
            if !rig.forks()
                || idle.cell != worker.cell.identity()
                || idle.early_inputs != early_inputs(rig, &idle.loaded_early)
            {
                continue;
            }
            let warm = idle.warm.filter(|_| idle.warm_inputs == warm_inputs(rig));
            worker.warm = warm.map(|(warm, tests)| Warm { listing: rig.catalog.ids(tests), ..warm });
            (worker.early, worker.switchboard) = (Some(idle.early), idle.switchboard);
            worker.loaded_early = idle.loaded_early;
        }
    }

    pub(crate) fn keep(&self, rig: &Rig, workers: Vec<Worker>) {
        if !rig.forks() {
            return;
        }
        let rest = |mut worker: Worker| {
            worker.compiler = None;
            let tests = |warm: &Warm| warm.listing.iter().map(|&test| rig.catalog.test(test)).collect();
            Some(Idle {
                warm: worker.warm.map(|warm| (tests(&warm), warm)).map(|(tests, warm)| (warm, tests)),
                early: worker.early?,
                switchboard: worker.switchboard,
                cell: worker.cell.identity(),
                early_inputs: early_inputs(rig, &worker.loaded_early),
                loaded_early: worker.loaded_early,
                warm_inputs: warm_inputs(rig),
            })
        };
        let idle: Vec<Idle> = workers.into_iter().map_while(rest).collect();
        let (call, called) = crossbeam_channel::bounded(1);
        let thread =
            std::thread::spawn(move || if called.recv_timeout(LONGEST_IDLE).is_ok() { idle } else { Vec::new() });
        self.0.lock().insert(rig.request.project.root().to_owned(), Waiting { call: Some(call), thread: Some(thread) });
    }

    fn take(&self, project: &Project) -> Vec<Idle> {
        let waiting = self.0.lock().remove(project.root());
        waiting.map(|mut waiting| waiting.end()).unwrap_or_default()
    }
}

impl std::fmt::Debug for Standby {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Standby")
    }
}

impl Waiting {
    fn end(&mut self) -> Vec<Idle> {
        // The thread has gone if it waited too long.
        _ = self.call.take().map(|call| call.send(()));
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or_default()
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.end();
    }
}

fn early_inputs(rig: &Rig, loaded: &[String]) -> String {
    let counts = |key: &str| rig.script_of(key).is_none_or(|script| loaded.iter().any(|path| path == script));
    format!(
        "{} {} {}",
        rig.setup.program_fingerprint,
        rig.setup.runner_name(),
        rig.mirror.fingerprint_with_caches(counts)
    )
}

fn warm_inputs(rig: &Rig) -> String {
    format!("{} {:?}", rig.mirror.fingerprint(), rig.setup.suites)
}
