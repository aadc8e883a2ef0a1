//! One child Godot, started or forked, and the channel to it.

use super::output::{Output, Printed};
use super::switchboard::{Line, Switchboard};
use super::watchdog::{Allowance, Caps, Limit, POLL, Watchdog};
use crate::layout::MUTINY_DIR;
use crate::process::{self, Child, Meter};
use crate::protocol::{self, EXTENSION_VARIABLE, LAUNCH_VARIABLE, Launch, Message, Order};
use crate::rig::Rig;
use crate::sandbox::Cell;
use crate::{Error, Result};
use crossbeam_channel::RecvTimeoutError;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Makes Godot 4.5 and later behave as 4.3 and 4.4 do, so that tests can cover that path.
const STDERR_VARIABLE: &str = "MUTINY_ERRORS_ON_STDERR";
const START: Allowance = Allowance { cpu: Duration::from_secs(60), idle: Duration::from_secs(30), frames: 0 };
const LONGEST_START: Duration = Duration::from_secs(120);

pub enum Heard {
    Message(Message),
    Closed,
    Exceeded(Limit),
}

pub struct Session {
    pub version: String,
    line: Line,
    pid: u32,
    is_closed: bool,
    errors_on_stderr: bool,
    heard: VecDeque<Message>,
    output: Arc<Output>,
    output_before: u64,
    meter: Meter,
    /// `None` for a fork.
    child: Option<Child>,
}

impl Session {
    pub fn spawn(rig: &Rig, cell: &Cell, board: &Switchboard, adapter: &str, fixed_fps: Option<u32>) -> Result<Self> {
        let launch = Launch {
            socket: board.path.clone(),
            home: cell.home_dir().to_owned(),
            adapter: adapter.to_owned(),
            fixed_fps,
            errors_on_stderr: std::env::var_os(STDERR_VARIABLE).is_some(),
        };
        let mut command = cell.command(&rig.setup.godot);
        command
            .inner
            .args(["--headless", "-s", &format!("res://{MUTINY_DIR}/runners/worker.gd")])
            .args(fixed_fps.iter().flat_map(|fps| ["--fixed-fps".to_owned(), fps.to_string()]))
            .env(LAUNCH_VARIABLE, serde_json::to_string(&launch).map_err(io::Error::from)?)
            .env(EXTENSION_VARIABLE, rig.request.host.addon_dir.join("bin").join("mutiny.gdextension"));
        if rig.forks() {
            // Huge pages leave a fork far fewer page tables to copy and to free.
            command.inner.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        }
        board.hang_up_on_all();
        let cure = "Name a Godot 4.3 or later with --godot";
        let (mut child, pipe) = command.spawn().map_err(|error| Error::Setup(format!("{error}. {cure}")))?;
        let output = Output::drain(pipe);
        let started = Instant::now();
        let line = loop {
            rig.check_cancelled()?;
            let has_ended = child.wait_for(Duration::from_millis(2))?.is_some();
            match board.answer()? {
                Some(line) => break line,
                None if has_ended || started.elapsed() > LONGEST_START => {
                    drop(child);
                    output.printed.iter().for_each(drop);
                    let (godot, tail) = (rig.setup.godot.display(), output.tail());
                    return Err(Error::Internal(format!("{godot} did not start Mutiny's worker. {cure}.{tail}")));
                }
                None => {}
            }
        };
        let mut session = Self::greet(rig, line, output, Some(child))?;
        session.version = session.expect(rig, |message| match message {
            Message::Ready { version } => Some(version),
            _ => None,
        })?;
        Ok(session)
    }

    pub fn fork(&mut self, rig: &Rig, board: &Switchboard) -> Result<Self> {
        self.send(&Order::Fork);
        self.expect(rig, |message| matches!(message, Message::Forking).then_some(()))?;
        let line = board.answer()?.ok_or_else(|| Error::Internal("a fork of Godot did not connect".to_owned()))?;
        let mut copy = Self::greet(rig, line, self.output.clone(), None)?;
        copy.version.clone_from(&self.version);
        Ok(copy)
    }

    fn greet(rig: &Rig, line: Line, output: Arc<Output>, child: Option<Child>) -> Result<Self> {
        let mut session = Self {
            version: String::new(),
            line,
            pid: 0,
            is_closed: false,
            errors_on_stderr: false,
            heard: VecDeque::new(),
            output_before: output.bytes(),
            output,
            meter: Meter::default(),
            child,
        };
        (session.pid, session.errors_on_stderr) = session.expect(rig, |message| match message {
            Message::Started { pid, errors_on_stderr } => Some(Ok((pid, errors_on_stderr))),
            Message::CannotFork(reason) => {
                rig.stop_forking(&reason);
                Some(Err(Error::Internal(reason)))
            }
            _ => None,
        })??;
        if session.errors_on_stderr {
            // What came before is an earlier child's.
            session.hear_stderr();
            session.heard.clear();
        } else {
            session.output.ignore_errors();
        }
        Ok(session)
    }

    /// Proves that the thread pool works and that a script error reaches the engine.
    pub fn check(&mut self, rig: &Rig) -> Result<()> {
        self.send(&Order::Check);
        let mut saw_error = false;
        self.expect(rig, |message| {
            saw_error |= matches!(message, Message::ScriptError(_));
            matches!(message, Message::Checked).then_some(())
        })?;
        saw_error.then_some(()).ok_or_else(|| Error::Internal("a script error in a fork went unseen".to_owned()))
    }

    /// Those of the scripts that it has loaded.
    pub fn loaded(&mut self, rig: &Rig, scripts: Vec<String>) -> Result<Vec<String>> {
        self.send(&Order::AskLoaded { scripts });
        self.expect(rig, |message| if let Message::Loaded { scripts } = message { Some(scripts) } else { None })
    }

    /// A child that has died says so when it is next listened to.
    pub fn send(&mut self, order: &Order) {
        let _ = protocol::send(&self.line.orders, order);
    }

    pub fn listen(&mut self, rig: &Rig, watchdog: &mut Watchdog) -> Result<Heard> {
        loop {
            if let Some(message) = self.heard.pop_front() {
                return match message {
                    Message::Fault(reason) => Err(Error::Internal(format!("a child Godot gave up: {reason}"))),
                    message => Ok(Heard::Message(message)),
                };
            }
            if self.is_closed {
                return Ok(Heard::Closed);
            }
            rig.check_cancelled()?;
            if watchdog.is_due()
                && let Some(limit) = self.measure(watchdog)
            {
                return Ok(Heard::Exceeded(limit));
            }
            match self.line.messages.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(message) => {
                    if self.errors_on_stderr {
                        self.hear_stderr();
                    }
                    self.heard.push_back(message);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.is_closed = true;
                    self.hear_until(POLL, |_| false);
                }
            }
        }
    }

    pub fn measure(&mut self, watchdog: &mut Watchdog) -> Option<Limit> {
        let usage = self.meter.process(self.pid).unwrap_or_default();
        watchdog.poll(usage, self.output.bytes() - self.output_before)
    }

    pub fn output_tail(&self) -> String {
        self.output.tail()
    }

    /// Takes in the errors that were printed before the message that has just come.
    fn hear_stderr(&mut self) {
        let pid = self.pid;
        self.hear_until(START.idle, |mark| mark == pid);
    }

    fn hear_until(&mut self, patience: Duration, is_last: impl Fn(u32) -> bool) {
        while self.errors_on_stderr
            && let Ok(printed) = self.output.printed.recv_timeout(patience)
        {
            match printed {
                Printed::Error(error) => self.heard.push_back(Message::ScriptError(error)),
                Printed::Mark(pid) if is_last(pid) => break,
                Printed::Mark(_) => {}
            }
        }
    }

    /// Waits for a message that comes unless Mutiny's own machinery fails.
    fn expect<T>(&mut self, rig: &Rig, mut pick: impl FnMut(Message) -> Option<T>) -> Result<T> {
        let mut watchdog = Watchdog::new(Caps::FIRST_RUN, START);
        loop {
            let what = match self.listen(rig, &mut watchdog)? {
                Heard::Message(message) => match pick(message) {
                    Some(picked) => return Ok(picked),
                    None => continue,
                },
                Heard::Closed => "ended",
                Heard::Exceeded(_) => "hung",
            };
            return Err(Error::Internal(format!("a child Godot {what} before it ran a test{}", self.output.tail())));
        }
    }
}

/// Waits for the end, so that the child writes nothing into the next mutant's files.
impl Drop for Session {
    fn drop(&mut self) {
        if self.child.is_none() && !self.is_closed && self.pid != 0 {
            process::kill(self.pid);
            let deadline = Instant::now() + START.idle;
            while self.line.messages.recv_deadline(deadline).is_ok() {}
        }
    }
}
