//! Shows a run's events on stderr: a bar on a terminal, and a line now and then in a log.

use crate::output;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use mutiny_engine::results::Status;
use mutiny_engine::{Event, Phase, Plan};
use mutiny_report::counted;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const LOG_INTERVAL: Duration = Duration::from_secs(15);
const TICK: Duration = Duration::from_millis(120);
const WAITING: &str = "{spinner} {msg} ({elapsed})";
const JUDGING: &str = "{bar:24.cyan/blue} {pos}/{len}, about {eta} left{wide_msg}";

pub struct Progress {
    /// Hidden where stderr is no terminal, but it still estimates the time left.
    bar: ProgressBar,
    pending: HashSet<String>,
    undetected: HashSet<String>,
    undetected_before: usize,
    is_judging: bool,
    last_logged: Instant,
}

impl Progress {
    /// Shows the events of `work`, and leaves the terminal clean.
    pub fn watch<T>(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> T) -> T {
        let progress = Mutex::new(Self {
            bar: ProgressBar::new(0).with_style(style(WAITING)),
            pending: HashSet::new(),
            undetected: HashSet::new(),
            undetected_before: 0,
            is_judging: false,
            last_logged: Instant::now(),
        });
        let outcome = work(&|event| progress.lock().show(event));
        progress.lock().bar.finish_and_clear();
        outcome
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Note(text) => self.say(&text),
            Event::Planned(plan) => self.plan(plan),
            Event::Phase(phase) => self.enter(phase),
            Event::Judged { id, verdict, .. } => self.count(id, verdict.status),
            Event::Suite(_) => {}
        }
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| output::note(text));
    }

    fn plan(&mut self, Plan { tally, waiting }: Plan) {
        (self.pending, self.undetected_before) = (waiting, tally.undetected());
        self.bar.set_length(self.pending.len() as u64);
        let reused = match tally.total() - tally.count(Status::Ignored) - self.pending.len() {
            0 => String::new(),
            count => format!(", and {} reused", counted(count, "saved verdict")),
        };
        self.say(&format!("{} to judge{reused}", counted(self.pending.len(), "mutant")));
    }

    fn enter(&mut self, phase: Phase) {
        self.is_judging = phase == Phase::Judge;
        self.last_logged = Instant::now();
        self.bar.reset_elapsed();
        self.bar.reset_eta();
        self.bar.set_style(style(if self.is_judging { JUDGING } else { WAITING }));
        self.bar.set_message(if self.is_judging { String::new() } else { phase.to_string() });
        if self.bar.is_hidden() {
            self.say(&phase.to_string());
        } else {
            self.bar.enable_steady_tick(TICK);
        }
    }

    fn count(&mut self, id: String, status: Status) {
        if self.pending.remove(&id) {
            self.bar.inc(1);
        }
        if status.is_undetected() {
            self.undetected.insert(id);
        } else {
            self.undetected.remove(&id);
        }
        if !self.is_judging {
            return;
        }
        let undetected = format!(", {} undetected", self.undetected_before + self.undetected.len());
        if self.bar.is_hidden() && self.last_logged.elapsed() >= LOG_INTERVAL {
            self.last_logged = Instant::now();
            let (done, left) = (self.bar.position(), HumanDuration(self.bar.eta()));
            self.say(&format!("{done}/{} judged, about {left} left{undetected}", done + self.pending.len() as u64));
        }
        self.bar.set_message(undetected);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
