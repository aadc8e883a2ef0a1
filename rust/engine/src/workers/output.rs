//! Drains what a child prints: counts it, keeps its tail, and picks out script errors for the cases
//! in which they exist nowhere else.

use crate::protocol::{STDERR_MARK, ScriptError};
use crossbeam_channel::{Receiver, Sender};
use parking_lot::Mutex;
use regex::Regex;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

const LONGEST_LINE: u64 = 16 << 10;
const TAIL_LINES: usize = 12;

#[derive(Debug, PartialEq)]
pub enum Printed {
    Error(ScriptError),
    /// The process with this id is about to send a message.
    Mark(u32),
}

/// Shared by a process and its forks, of which one runs at a time.
pub struct Output {
    bytes: AtomicU64,
    tail: Mutex<VecDeque<String>>,
    reads_errors: AtomicBool,
    /// Disconnects when the pipe closes.
    pub printed: Receiver<Printed>,
}

impl Output {
    pub fn drain(pipe: impl Read + Send + 'static) -> Arc<Self> {
        let (sender, printed) = crossbeam_channel::unbounded();
        let output = Arc::new(Self { bytes: 0.into(), tail: Mutex::default(), reads_errors: true.into(), printed });
        let drained = output.clone();
        std::thread::spawn(move || drained.read(BufReader::with_capacity(64 << 10, pipe), &sender));
        output
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    pub fn tail(&self) -> String {
        self.tail.lock().iter().map(|line| format!("\n    {line}")).collect()
    }

    pub fn ignore_errors(&self) {
        self.reads_errors.store(false, Ordering::Relaxed);
    }

    fn read(&self, mut pipe: impl BufRead, sender: &Sender<Printed>) {
        let (mut bytes, mut message) = (Vec::new(), None);
        while let Ok(count @ 1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            self.bytes.fetch_add(count as u64, Ordering::Relaxed);
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_end();
            if self.reads_errors.load(Ordering::Relaxed)
                && let Some(printed) = parse(line, &mut message)
            {
                let _ = sender.send(printed);
            }
            if !line.is_empty() && !line.starts_with(STDERR_MARK) {
                let mut tail = self.tail.lock();
                tail.push_back(line.chars().take(200).collect());
                if tail.len() > TAIL_LINES {
                    tail.pop_front();
                }
            }
            bytes.clear();
        }
    }
}

/// An error is a line with its message, and a later one with its place.
fn parse(line: &str, message: &mut Option<String>) -> Option<Printed> {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| Regex::new("\x1b\\[[0-9;]*m").expect("the pattern is fixed"));
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\s+at: .*? ?\((.*):-?\d+\)$").expect("the pattern is fixed"));
    if let Some(pid) = line.strip_prefix(STDERR_MARK) {
        return pid.trim().parse().ok().map(Printed::Mark);
    }
    let line = COLOUR.replace_all(line, "");
    if let Some((_, text)) = line.split_once("SCRIPT ERROR: ") {
        *message = Some(text.to_owned());
        return None;
    }
    message.as_ref()?;
    let place = PLACE.captures(&line)?;
    Some(Printed::Error(ScriptError::new(&place[1], &message.take()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_script_errors_among_other_output() {
        let text = format!(
            "ERROR: engine\n   at: f (core/a.cpp:1)\nhalf a lineSCRIPT ERROR: Bad (x)\r\n   at: _ready (res://a (1).gd:7)\r\n\
             {STDERR_MARK} 42\n\x1b[1;35mSCRIPT ERROR:\x1b[0;95m Two\nlines\n\x1b[0;90m   at: g (res://b.gd:3)\x1b[0m\n"
        );
        let output = Output::drain(std::io::Cursor::new(text.clone()));
        let error = |file, message| Printed::Error(ScriptError::new(file, message));
        let printed: Vec<Printed> = output.printed.iter().collect();
        assert_eq!(printed, [error("a (1).gd", "Bad (x)"), Printed::Mark(42), error("b.gd", "Two")]);
        assert_eq!(output.bytes(), text.len() as u64);
    }
}
