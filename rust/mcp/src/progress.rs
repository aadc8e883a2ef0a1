//! From a run's events to progress notifications.

use mutiny_engine::results::Status;
use mutiny_engine::{Event, Phase};
use rmcp::model::{ProgressNotificationParam, ProgressToken};
use std::time::{Duration, Instant};

/// A client may end a call that says nothing for long.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// The protocol wants each notification to be further than the last.
const SMALLEST_STEP: f64 = 1.0 / 1024.0;

#[derive(Default)]
pub struct Progress {
    pub notes: Vec<String>,
    phase: Option<Phase>,
    total: usize,
    judged: usize,
    last: Option<Sent>,
}

struct Sent {
    at: Instant,
    progress: f64,
    message: String,
}

impl Progress {
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Phase(phase) => self.phase = Some(phase),
            Event::Note(note) => self.notes.push(note),
            Event::Planned(tally) => (self.total, self.judged) = (tally.count(Status::Pending), 0),
            Event::Judged { was, .. } => self.judged += usize::from(was == Status::Pending),
            Event::Suite(_) => {}
        }
    }

    /// The notification that is due, if one is.
    pub fn news(&mut self, token: ProgressToken) -> Option<ProgressNotificationParam> {
        let judged = self.judged;
        let message = match self.phase? {
            Phase::Judge => format!("Judged {judged} of {}", self.total),
            phase => phase.to_string(),
        };
        if self.last.as_ref().is_some_and(|last| last.message == message && last.at.elapsed() < LONGEST_SILENCE) {
            return None;
        }
        let progress = self.last.as_ref().map_or(0.0, |last| last.progress + SMALLEST_STEP).max(judged as f64);
        self.last = Some(Sent { at: Instant::now(), progress, message: message.clone() });
        let mut news = ProgressNotificationParam::new(token, progress).with_message(message);
        news.total = (self.total > 0).then(|| progress.max(self.total as f64));
        Some(news)
    }
}
