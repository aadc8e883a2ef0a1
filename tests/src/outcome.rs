//! A command that has ended.

use crate::{Running, Verdicts};
use std::fmt;
use std::process::Command;

pub struct Outcome {
    pub(crate) command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        Running::start(command).finish()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == Some(code), "wanted exit code {code}\n{self}");
        self
    }

    /// On stdout, where results go.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "wanted {text:?} on stdout\n{self}");
        self
    }

    /// On stderr, where notes and errors go.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "wanted {text:?} on stderr\n{self}");
        self
    }

    /// On either.
    #[track_caller]
    pub fn mentions(self, text: &str) -> Self {
        assert!(self.has(text), "wanted {text:?} in the output\n{self}");
        self
    }

    #[track_caller]
    pub fn never_mentions(self, text: &str) -> Self {
        assert!(!self.has(text), "wanted no {text:?} in the output\n{self}");
        self
    }

    /// Exit code 2, with no result and no noise, and a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) -> Self {
        assert!(self.stdout.is_empty(), "wanted nothing on stdout\n{self}");
        let quiet = self.exits(2).never_mentions("SCRIPT ERROR").never_mentions("panicked");
        words.iter().fold(quiet, |outcome, word| outcome.says(word))
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("stdout is not JSON: {error}\n{self}"))
    }

    /// Of the report on stdout.
    #[track_caller]
    pub fn verdicts(&self) -> Verdicts {
        Verdicts::from(&serde_json::from_value(self.json()).unwrap())
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, code, stdout, stderr } = self;
        write!(out, "command: {command}\nexit code: {code:?}\n--- stdout\n{stdout:.2000}\n--- stderr\n{stderr:.4000}")
    }
}
