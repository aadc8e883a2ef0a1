//! Leads one child through a trial, and writes down what happens.

use super::session::{Heard, Session};
use super::trial::{Cost, Counts, End, Outcome, Planned, SEED, TestRecord, Trial};
use super::watchdog::{Allowance, Limit, Watchdog};
use crate::protocol::{Message, Order, Preloads, Run, ScriptError, Step, TestResult, Window};
use crate::results::TestId;
use crate::rig::Rig;
use crate::{Result, RunnerKind};
use indexmap::IndexSet;
use std::time::{Duration, Instant};

const NOT_RUN: &str = "the test was not run";
/// A framework lets some pass by itself, which are no wait of the last test's.
const FRAMES_OF_ANY_ENDING: u64 = 60;
const LONGEST_MESSAGE: usize = 400;

/// Each stage does nothing once an earlier one has ended the trial.
pub struct Witness<'a> {
    rig: &'a Rig<'a>,
    trial: &'a Trial<'a>,
    session: &'a mut Session,
    watchdog: Watchdog,
    step_began: (Instant, Duration),
    was_loaded_here: bool,
    /// The child waits for another order.
    pub is_listening: bool,
    pub outcome: Outcome,
}

impl<'a> Witness<'a> {
    pub fn new(rig: &'a Rig<'a>, trial: &'a Trial<'a>, session: &'a mut Session) -> Self {
        Self {
            rig,
            trial,
            session,
            watchdog: Watchdog::new(trial.caps, trial.load_allowance),
            step_began: (Instant::now(), Duration::ZERO),
            was_loaded_here: false,
            is_listening: true,
            outcome: Outcome::default(),
        }
    }

    /// What happened while the parent of this fork loaded.
    pub fn inherit(&mut self, load: &Outcome) {
        self.outcome.errors.clone_from(&load.errors);
        self.outcome.load_cost = load.load_cost;
        self.watchdog.used.memory = load.used.memory;
    }

    pub fn load(&mut self) -> Result<IndexSet<TestId>> {
        let Trial { seed, suites, .. } = *self.trial;
        let scripts = self.trial.compiled();
        self.was_loaded_here = true;
        let Some(Message::Listed { tests, cpu }) =
            self.compile(&Order::Load { seed, scripts, suites: suites.to_vec() })?
        else {
            return Ok(IndexSet::new());
        };
        self.outcome.load_cost = self.end_step(cpu, 0, self.trial.load_allowance);
        self.session.measure(&mut self.watchdog);
        self.outcome.used = self.watchdog.used;
        Ok(self.rig.catalog.ids(tests))
    }

    pub fn reload(&mut self) -> Result<()> {
        if self.trial.subject.is_some()
            && let Some(Message::Reloaded { cpu }) = self.compile(&Order::Reload { scripts: self.trial.compiled() })?
        {
            self.end_step(cpu, 0, self.trial.load_allowance);
        }
        Ok(())
    }

    pub fn preload(&mut self, preloads: &Preloads) -> Result<()> {
        self.compile(&Order::Preload(preloads.clone())).map(drop)
    }

    /// Hears the order out, since a script that depends on the subject may complain before it does.
    fn compile(&mut self, order: &Order) -> Result<Option<Message>> {
        self.session.send(order);
        let mut errors = IndexSet::new();
        let answer = loop {
            match self.next()? {
                Some(Message::ScriptError(error)) => drop(errors.insert(error)),
                Some(Message::Hits { during, probes }) => self.outcome.hits.push((during, probes)),
                answer => break answer,
            }
        };
        let is_rejection =
            |error: &&ScriptError| error.is_rejection() && Some(error.script.as_str()) == self.trial.subject;
        if let Some(error) = errors.iter().find(is_rejection) {
            self.outcome.end = End::Rejected(error.clone());
        } else if let Some(error) = errors.iter().find(|error| self.trial.is_new(error)) {
            self.outcome.end = End::NewError(error.clone());
        }
        self.outcome.errors.extend(errors);
        Ok(answer)
    }

    pub fn run(&mut self, listing: &IndexSet<TestId>) -> Result<()> {
        if self.outcome.end != End::Finished {
            return Ok(());
        }
        let mut planned = (self.trial.plan)(listing);
        let is_lost = |step: &Planned| step.counts == Counts::Everything && !listing.contains(&step.test);
        if let Some(place) = planned.iter().position(is_lost) {
            self.stop_at(&planned, place, End::Failed(NOT_RUN.to_owned()));
            return Ok(());
        }
        planned.retain(|step| listing.contains(&step.test));
        planned.sort_by_key(|step| listing.get_index_of(&step.test));
        if !planned.is_empty() {
            self.send_run(&planned, listing);
            self.follow(&planned, listing)?;
            self.outcome.used = self.watchdog.used;
        }
        Ok(())
    }

    fn send_run(&mut self, planned: &[Planned], listing: &IndexSet<TestId>) {
        let step = |step: &Planned| {
            let test = listing.get_index_of(&step.test)?;
            Some(Step { test, is_paced: step.is_paced, max_frames: step.allowance.frames, gap: step.gap })
        };
        self.session.send(&Order::Run(Run {
            steps: planned.iter().filter_map(step).collect(),
            reseed: (!self.was_loaded_here && self.trial.seed != SEED).then_some(self.trial.seed),
            observe: self.trial.observe.map(<[String]>::to_vec),
            ask_loaded: self.trial.ask_loaded.to_vec(),
            scout: self.trial.scout.map(<[String]>::to_vec),
        }));
        self.watchdog.begin_step(planned[0].allowance, self.step_began.1);
    }

    fn follow(&mut self, planned: &[Planned], listing: &IndexSet<TestId>) -> Result<()> {
        let id = |place: usize| listing[place];
        let (mut current, mut error_in_test) = (0, None);
        let end = loop {
            // A test that the framework skips with its whole file is never reported.
            let first_lost =
                |from: usize, to: usize| (from..to).find(|&place| planned[place].counts == Counts::Everything);
            match self.next()? {
                None => break self.outcome.end.clone(),
                Some(Message::ScriptError(error)) => {
                    let counts = planned.get(current).is_none_or(|step| step.counts != Counts::Nothing);
                    if counts && self.trial.is_new(&error) {
                        break End::NewError(error);
                    }
                    error_in_test.get_or_insert_with(|| error.message.clone());
                    self.outcome.errors.insert(error);
                }
                Some(Message::Hits { during, probes }) => {
                    let during = match during {
                        Window::Suite(place) => Window::Suite(id(place) as usize),
                        Window::Test(place) => Window::Test(id(place) as usize),
                        other => other,
                    };
                    self.outcome.hits.push((during, probes));
                }
                Some(Message::TestEnded { test, result, cpu, frames }) => {
                    let Some(skipped) = planned[current..].iter().position(|step| step.test == id(test)) else {
                        continue;
                    };
                    if let Some(lost) = first_lost(current, current + skipped) {
                        current = lost;
                        break End::Failed(NOT_RUN.to_owned());
                    }
                    current += skipped;
                    let result = self.final_result(result, error_in_test.take());
                    let next = planned.get(current + 1).unwrap_or(&planned[current]);
                    let cost = self.end_step(cpu, frames, next.allowance);
                    self.outcome.records.push(TestRecord { test: id(test), result: result.clone(), cost });
                    match result {
                        _ if planned[current].counts != Counts::Everything => {}
                        TestResult::Passed => {}
                        TestResult::Failed(message) => break End::Failed(message),
                        TestResult::Skipped => break End::Failed("the test was skipped".to_owned()),
                    }
                    current += 1;
                }
                Some(Message::OutOfFrames) => break End::Exceeded(Limit::Frames),
                Some(Message::Finished { summary, cpu, frames }) => {
                    // Tear-down runs on the last test's allowance.
                    let ending = self.end_step(cpu, frames.saturating_sub(FRAMES_OF_ANY_ENDING), Allowance::UNLIMITED);
                    if let Some(TestRecord { cost, .. }) = self.outcome.records.last_mut() {
                        *cost = Cost {
                            cpu: cost.cpu + ending.cpu,
                            wall: cost.wall + ending.wall,
                            frames: cost.frames + ending.frames,
                        };
                    }
                    self.outcome.summary = summary;
                    let lost = first_lost(current, planned.len());
                    current = lost.unwrap_or(planned.len());
                    break lost.map_or(End::Finished, |_| End::Failed(NOT_RUN.to_owned()));
                }
                Some(_) => {}
            }
        };
        self.stop_at(planned, current, end);
        Ok(())
    }

    fn final_result(&self, reported: TestResult, error: Option<String>) -> TestResult {
        match (reported, error) {
            (TestResult::Failed(message), _) => TestResult::Failed(shorten(&message)),
            (_, Some(message)) if self.rig.setup.runner == RunnerKind::Plain => TestResult::Failed(shorten(&message)),
            (reported, _) => reported,
        }
    }

    fn stop_at(&mut self, planned: &[Planned], place: usize, end: End) {
        self.outcome.begun = planned.len().min(place + 1);
        self.outcome.culprit = planned.get(place).map(|step| step.test);
        self.outcome.end = end;
    }

    fn end_step(&mut self, cpu: Duration, frames: u64, next: Allowance) -> Cost {
        let (began, cpu_before) = std::mem::replace(&mut self.step_began, (Instant::now(), cpu));
        self.watchdog.begin_step(next, cpu);
        Cost { cpu: cpu.saturating_sub(cpu_before), wall: began.elapsed(), frames }
    }

    /// `None`, with the reason in the outcome, when no more will come.
    fn next(&mut self) -> Result<Option<Message>> {
        self.outcome.end = match self.session.listen(self.rig, &mut self.watchdog)? {
            Heard::Message(message) => return Ok(Some(message)),
            Heard::Closed => End::Stopped(self.session.output_tail()),
            Heard::Exceeded(limit) => End::Exceeded(limit),
        };
        self.is_listening = false;
        Ok(None)
    }
}

/// A framework's message as one line.
pub fn shorten(message: &str) -> String {
    message.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_MESSAGE).collect()
}
