//! Shows a run's events on stderr: a bar on a terminal, and a line now and then in a log.

use crate::output;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use mutiny_engine::results::{Status, Tally};
use mutiny_engine::{Event, Phase};
use mutiny_report::counted;
use parking_lot::Mutex;
use std::time::{Duration, Instant};

const LOG_INTERVAL: Duration = Duration::from_secs(15);
const TICK: Duration = Duration::from_millis(120);
const WAITING: &str = "{spinner} {msg} ({elapsed})";
const JUDGING: &str = "{bar:24.cyan/blue} {pos}/{len}, about {eta} left{wide_msg}";

pub struct Progress {
    /// Hidden where stderr is no terminal, but it still estimates the time left.
    bar: ProgressBar,
    undetected: usize,
    is_judging: bool,
    last_logged: Instant,
}

impl Progress {
    /// Shows the events of `work`, and leaves the terminal clean.
    pub fn watch<T>(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> T) -> T {
        let progress = Mutex::new(Self {
            bar: ProgressBar::new(0).with_style(style(WAITING)),
            undetected: 0,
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
            Event::Planned(tally) => self.plan(&tally),
            Event::Phase(phase) => self.enter(phase),
            Event::Judged { was, verdict, .. } => self.count(was, verdict.status),
            Event::Suite(_) => {}
        }
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| output::note(text));
    }

    fn plan(&mut self, tally: &Tally) {
        let pending = tally.count(Status::Pending);
        self.undetected = tally.undetected();
        self.bar.set_length(pending as u64);
        let reused = match tally.total() - tally.count(Status::Ignored) - pending {
            0 => String::new(),
            count => format!(", and {} reused", counted(count, "saved verdict")),
        };
        self.say(&format!("{} to judge{reused}", counted(pending, "mutant")));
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

    fn count(&mut self, was: Status, status: Status) {
        self.bar.inc((was == Status::Pending).into());
        self.undetected = self.undetected + usize::from(status.is_undetected()) - usize::from(was.is_undetected());
        if !self.is_judging {
            return;
        }
        let undetected = format!(", {} undetected", self.undetected);
        if self.bar.is_hidden() && self.last_logged.elapsed() >= LOG_INTERVAL {
            self.last_logged = Instant::now();
            let (done, left) = (self.bar.position(), HumanDuration(self.bar.eta()));
            self.say(&format!(
                "{done}/{} judged, about {left} left{undetected}",
                self.bar.length().unwrap_or_default()
            ));
        }
        self.bar.set_message(undetected);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
