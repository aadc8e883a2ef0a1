//! A worker: one cell of the sandbox, and the child processes that run tests in it.

mod external;
mod junit;
mod output;
mod session;
mod standby;
mod switchboard;
mod trial;
mod watchdog;
mod witness;

pub use standby::Standby;
pub use trial::{Cost, Counts, End, Outcome, Planned, SEED, Start, Trial, no_tests};
pub use watchdog::{Allowance, Caps};

use crate::protocol::{Preloads, ScriptError};
use crate::results::TestId;
use crate::rig::Rig;
use crate::sandbox::{Cell, Changes};
use crate::{Error, Result, RunnerKind, trace};
use indexmap::IndexSet;
use session::Session;
use std::time::{Duration, Instant};
use switchboard::Switchboard;
use witness::Witness;

/// A child that waits to be forked, and the files as they were when it stopped.
struct Parent {
    session: Session,
    files: Changes,
}

/// A parent that has loaded the project and all its tests.
struct Warm {
    parent: Parent,
    listing: IndexSet<TestId>,
    load: Outcome,
    preloaded: Preloads,
    took: Duration,
}

/// A child that compiles one text of a script after another.
struct Compiler {
    session: Session,
    script: String,
}

// Fields drop in order: copies before the process that they came from, and all before their files.
pub struct Worker<'a> {
    compiler: Option<Compiler>,
    warm: Option<Warm>,
    early: Option<Parent>,
    preloads: Preloads,
    /// The project's scripts that Godot loads before the early stop, such as those of its theme.
    pub loaded_early: Vec<String>,
    switchboard: Switchboard,
    cell: Cell,
    pub index: usize,
    pub rig: &'a Rig<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(rig: &'a Rig<'a>, index: usize) -> Result<Self> {
        let cell = trace::timed("sandbox", || rig.mirror.cell(index, rig.cancel()))?;
        Ok(Self {
            compiler: None,
            warm: None,
            early: None,
            preloads: Preloads::default(),
            loaded_early: Vec::new(),
            switchboard: Switchboard::new()?,
            cell,
            index,
            rig,
        })
    }

    /// Runs tests in a child of their own. After a fault it tries once more, with new processes.
    pub fn run(&mut self, trial: &Trial) -> Result<Outcome> {
        self.compiler = None;
        if trial.start == Start::Warm
            && let Some(failed) = self.retrying(Self::start_warm)?
        {
            return Ok(failed);
        }
        let began = Instant::now();
        let outcome = self.retrying(|worker| worker.run_once(trial))?;
        trace::record(began, || trace::Span {
            what: if matches!(outcome.end, End::Exceeded(_)) { "hangs" } else { trial.purpose },
            test_seconds: outcome.records.iter().map(|record| record.cost.wall.as_secs_f64()).sum(),
            detail: format!("{:?}, {} tests: {}", trial.start, outcome.begun, outcome.end),
        });
        Ok(outcome)
    }

    /// Why Godot rejects this text of the script, if it does. Runs no test.
    pub fn rejection(&mut self, script: &str, text: &str) -> Result<Option<ScriptError>> {
        match trace::timed("compile checks", || self.retrying(|worker| worker.rejection_once(script, text))) {
            // The project may start only by the user's command, which then shows the rejection itself.
            Err(Error::Internal(_)) if !self.rig.has_adapter() => Ok(None),
            result => result,
        }
    }

    /// Loads the project ahead of the first mutant.
    pub fn warm_up(&mut self) -> Result<()> {
        self.retrying(|worker| worker.start_warm().map(drop))
    }

    /// Has the warm parent load these before its next fork. One that holds other scripts is replaced.
    pub fn expect(&mut self, preloads: &Preloads) {
        self.warm.take_if(|warm| warm.preloaded.scripts.iter().any(|script| !preloads.scripts.contains(script)));
        self.preloads = preloads.clone();
    }

    /// How long its warm parent took to load, if it has one.
    pub fn time_to_warm(&self) -> Option<Duration> {
        self.warm.as_ref().map(|warm| warm.took)
    }

    /// Starts the parent that all forks come from, where there are forks.
    pub fn start_up(&mut self) -> Result<()> {
        self.retrying(Self::start_early)
    }

    /// Starts a child and gives Godot's version.
    pub fn check(&mut self) -> Result<String> {
        self.retrying(|worker| Ok(worker.early_session(Start::Cold, &[])?.version.clone()))
    }

    pub fn dismiss_children(&mut self) {
        (self.compiler, self.warm, self.early) = (None, None, None);
    }

    fn retrying<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        match attempt(self) {
            Err(Error::Internal(_)) => {
                self.dismiss_children();
                attempt(self)
            }
            result => result,
        }
    }

    fn run_once(&mut self, trial: &Trial) -> Result<Outcome> {
        if trial.start == Start::CommandLine {
            self.prepare(&Changes::default(), &trial.texts)?;
            return external::run(self.rig, &self.cell, trial);
        }
        let mut outcome = match self.warm.as_mut().filter(|_| trial.start == Start::Warm) {
            Some(warm) => {
                prepare(&mut self.cell, &warm.parent.files, &trial.texts)?;
                let mut session = warm.parent.session.fork(self.rig, &self.switchboard)?;
                let mut witness = Witness::new(self.rig, trial, &mut session);
                witness.inherit(&warm.load);
                witness.reload()?;
                witness.run(&warm.listing)?;
                witness.outcome
            }
            None => {
                let mut session = self.early_session(trial.start, &trial.texts)?;
                let mut witness = Witness::new(self.rig, trial, &mut session);
                let listing = witness.load()?;
                witness.run(&listing)?;
                witness.outcome
            }
        };
        if trial.observe.is_some() && outcome.end == End::Finished {
            outcome.add_files(&self.cell.changes()?);
        }
        Ok(outcome)
    }

    fn rejection_once(&mut self, script: &str, text: &str) -> Result<Option<ScriptError>> {
        let trial = Trial { subject: Some(script), ..Trial::unmutated(Start::Warm, &[], &trial::no_tests) };
        let mut session = match self.compiler.take().filter(|compiler| compiler.script == script) {
            Some(compiler) => compiler.session,
            None => self.loaded_session(&trial)?,
        };
        self.cell.put(script, text)?;
        let mut witness = Witness::new(self.rig, &trial, &mut session);
        witness.reload()?;
        let (end, is_listening) = (witness.outcome.end, witness.is_listening);
        self.compiler = is_listening.then(|| Compiler { session, script: script.to_owned() });
        // A crash or a hang in a static initialiser comes after the script has compiled.
        Ok(if let End::Rejected(error) = end { Some(error) } else { None })
    }

    /// A child whose autoloads are ready, since scripts that name them compile only then.
    fn loaded_session(&mut self, trial: &Trial) -> Result<Session> {
        self.start_warm()?;
        if let Some(warm) = &mut self.warm {
            self.cell.reset(&warm.parent.files)?;
            return warm.parent.session.fork(self.rig, &self.switchboard);
        }
        let mut session = self.early_session(Start::Cold, &[])?;
        let trial = Trial::unmutated(Start::Cold, &[], trial.plan);
        let mut witness = Witness::new(self.rig, &trial, &mut session);
        witness.load()?;
        match witness.outcome.end {
            End::Finished => Ok(session),
            end => Err(Error::Internal(format!("while the autoloads started, {end}"))),
        }
    }

    /// Gives the outcome if the project does not load.
    fn start_warm(&mut self) -> Result<Option<Outcome>> {
        if !self.rig.forks() {
            self.warm = None;
        } else if self.warm.is_none() {
            let mut session = self.early_session(Start::Cold, &[])?;
            let trial = Trial::unmutated(Start::Cold, &self.rig.setup.suites, &trial::no_tests);
            let mut witness = Witness::new(self.rig, &trial, &mut session);
            let (listing, load) = (trace::timed("loading", || witness.load())?, witness.outcome);
            if load.end != End::Finished {
                return Ok(Some(load));
            }
            let (parent, took) = (Parent { session, files: self.cell.changes()? }, load.load_cost.wall);
            self.warm = Some(Warm { parent, listing, load, preloaded: Preloads::default(), took });
        }
        if let Some(warm) = self.warm.as_mut().filter(|warm| !warm.preloaded.includes(&self.preloads)) {
            let began = Instant::now();
            self.cell.reset(&warm.parent.files)?;
            let trial = Trial::unmutated(Start::Warm, &[], &trial::no_tests);
            let mut witness = Witness::new(self.rig, &trial, &mut warm.parent.session);
            trace::timed("loading", || witness.preload(&self.preloads))?;
            if !witness.is_listening {
                let fault = format!("while scripts loaded, {}", witness.outcome.end);
                self.preloads = Preloads::default();
                return Err(Error::Internal(fault));
            }
            warm.load.errors.extend(witness.outcome.errors);
            (warm.parent.files, warm.preloaded) = (self.cell.changes()?, self.preloads.clone());
            warm.took += began.elapsed();
        }
        Ok(None)
    }

    /// A child at the early stop, with these texts on its disk.
    fn early_session(&mut self, start: Start, texts: &[(&str, &str)]) -> Result<Session> {
        if start != Start::RealClock {
            self.start_early()?;
        }
        let Some(early) = self.early.as_mut().filter(|_| start != Start::RealClock && self.rig.forks()) else {
            self.prepare(&Changes::default(), texts)?;
            return self.spawn(start != Start::RealClock);
        };
        prepare(&mut self.cell, &early.files, texts)?;
        early.session.fork(self.rig, &self.switchboard)
    }

    fn start_early(&mut self) -> Result<()> {
        if self.rig.forks() && self.early.is_none() {
            self.early = Some(trace::timed("start-up", || self.early_parent())?);
        }
        Ok(())
    }

    fn early_parent(&mut self) -> Result<Parent> {
        self.prepare(&Changes::default(), &[])?;
        let mut session = self.spawn(true)?;
        let files = self.cell.changes()?;
        let checked = session.fork(self.rig, &self.switchboard).and_then(|mut copy| copy.check(self.rig));
        if let Err(Error::Internal(reason)) = &checked {
            self.rig.stop_forking(reason);
        }
        checked?;
        self.loaded_early =
            session.loaded(self.rig, self.rig.sources.iter().map(|(path, _)| path.clone()).collect())?;
        Ok(Parent { session, files })
    }

    fn spawn(&mut self, is_virtual: bool) -> Result<Session> {
        let adapter = match self.rig.setup.runner {
            _ if !self.rig.has_adapter() => "adapter",
            RunnerKind::Gut => "gut",
            RunnerKind::GdUnit4 => "gdunit4",
            RunnerKind::Plain | RunnerKind::Command => "plain",
        };
        Session::spawn(self.rig, &self.cell, &self.switchboard, adapter, is_virtual.then_some(self.rig.setup.fps))
    }

    fn prepare(&mut self, files: &Changes, texts: &[(&str, &str)]) -> Result<()> {
        prepare(&mut self.cell, files, texts)
    }
}

fn prepare(cell: &mut Cell, files: &Changes, texts: &[(&str, &str)]) -> Result<()> {
    cell.reset(files)?;
    texts.iter().try_for_each(|(path, text)| cell.put(path, text))
}

/// Does one piece of work on each worker, side by side. A failure stops the rest.
pub fn in_parallel<'a, T: Send>(
    workers: &mut [Worker<'a>],
    work: impl Fn(usize, &mut Worker<'a>) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results: Vec<Result<T>> = std::thread::scope(|scope| {
        let start = |(index, worker): (usize, _)| {
            let (work, worker): (_, &mut Worker<'a>) = (&work, worker);
            let rig = worker.rig;
            scope.spawn(move || {
                let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(index, worker)));
                let panicked = |_| Err(Error::Internal("a worker thread panicked; please report this".to_owned()));
                attempt.unwrap_or_else(panicked).inspect_err(|_| rig.halt())
            })
        };
        let threads: Vec<_> = workers.iter_mut().enumerate().map(start).collect();
        threads.into_iter().map(|thread| thread.join().expect("panics are caught")).collect()
    });
    // The workers that were halted say only that they were cancelled.
    let (cancelled, others): (Vec<_>, Vec<_>) =
        results.into_iter().partition(|result| matches!(result, Err(Error::Cancelled)));
    others.into_iter().chain(cancelled).collect()
}
