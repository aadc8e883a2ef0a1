//! Tells a hang from a slow machine. Time spent waiting for a core counts against nothing.

use crate::process::Usage;
use std::time::{Duration, Instant};

pub const POLL: Duration = Duration::from_millis(25);

/// What one step, such as a test, may take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowance {
    pub cpu: Duration,
    /// Time asleep, which is all that a deadlock uses.
    pub idle: Duration,
    /// Virtual frames.
    pub frames: u64,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { cpu: Duration::MAX, idle: Duration::MAX, frames: u64::MAX };
    pub const FIRST_LOAD: Self = Self { cpu: Duration::from_secs(300), idle: Duration::from_secs(60), frames: 0 };
    /// An hour of virtual time at 60 frames a second.
    pub const FIRST_TEST: Self = Self { cpu: Duration::from_secs(60), idle: Duration::from_secs(60), frames: 216_000 };

    pub fn times(self, factor: u32) -> Self {
        Self {
            cpu: self.cpu.saturating_mul(factor),
            idle: self.idle.saturating_mul(factor),
            frames: self.frames.saturating_mul(factor.into()),
        }
    }
}

/// What a whole trial may take. Sizes are in bytes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Caps {
    pub memory: u64,
    pub output: u64,
    pub written: u64,
    /// The user's `--timeout`.
    pub wall: Option<Duration>,
}

impl Caps {
    pub const FIRST_RUN: Self = Self { memory: 6 << 30, output: 1 << 30, written: 4 << 30, wall: None };

    /// Caps that leave a mutant ample room beside what the unmutated tests used.
    pub fn with_margin(self) -> Self {
        Self {
            memory: 2 * self.memory + (768 << 20),
            output: 4 * self.output + (32 << 20),
            written: 4 * self.written + (128 << 20),
            wall: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Time,
    Frames,
    Memory,
    Output,
    Disk,
}

impl std::fmt::Display for Limit {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Time => "it ran past its budget of time",
            Self::Frames => "it waited past its budget of game time",
            Self::Memory => "it ran past its budget of memory",
            Self::Output => "it printed more than its budget of output",
            Self::Disk => "it wrote more than its budget of files",
        })
    }
}

pub struct Watchdog {
    caps: Caps,
    started: Instant,
    last_poll: Instant,
    allowance: Allowance,
    cpu_at_step: Duration,
    idle_in_step: Duration,
    pub used: Caps,
}

impl Watchdog {
    pub fn new(caps: Caps, allowance: Allowance) -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        let used = Caps::default();
        Self { caps, started: now, last_poll: now, allowance, cpu_at_step: zero, idle_in_step: zero, used }
    }

    pub fn begin_step(&mut self, allowance: Allowance, cpu_so_far: Duration) {
        (self.allowance, self.cpu_at_step, self.idle_in_step) = (allowance, cpu_so_far, Duration::ZERO);
    }

    pub fn is_due(&self) -> bool {
        self.last_poll.elapsed() >= POLL
    }

    pub fn poll(&mut self, usage: Usage, output: u64) -> Option<Limit> {
        // A long gap means that the whole machine stood still, or was asleep.
        let gap = std::mem::replace(&mut self.last_poll, Instant::now()).elapsed().min(4 * POLL);
        if !usage.is_runnable {
            self.idle_in_step += gap;
        }
        self.used.memory = self.used.memory.max(usage.memory);
        self.used.written = self.used.written.max(usage.written);
        self.used.output = output;
        let is_late = usage.cpu.saturating_sub(self.cpu_at_step) > self.allowance.cpu
            || self.idle_in_step > self.allowance.idle
            || self.caps.wall.is_some_and(|wall| self.started.elapsed() > wall);
        [
            (usage.memory > self.caps.memory, Limit::Memory),
            (output > self.caps.output, Limit::Output),
            (usage.written > self.caps.written, Limit::Disk),
            (is_late, Limit::Time),
        ]
        .into_iter()
        .find_map(|(is_past, limit)| is_past.then_some(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_done_and_sleep_count_as_time() {
        let allowance = Allowance { cpu: Duration::from_secs(1), idle: 6 * POLL, frames: 0 };
        let mut watchdog = Watchdog::new(Caps::FIRST_RUN, allowance);
        let mut poll_late = |cpu: u64, is_runnable: bool| {
            watchdog.last_poll -= Duration::from_secs(1);
            watchdog.poll(Usage { cpu: Duration::from_secs(cpu), is_runnable, ..Usage::default() }, 0)
        };
        assert_eq!([poll_late(1, true), poll_late(1, true), poll_late(1, true)], [None; 3]);
        assert_eq!(poll_late(2, true), Some(Limit::Time));
        assert_eq!([poll_late(0, false), poll_late(0, false)], [None, Some(Limit::Time)]);
    }
}
