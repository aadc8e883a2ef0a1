//! Starts a command below a [keeper](super::keeper), and talks to that keeper.

use super::{Command, keeper, system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub const SHELL: &str = "/bin/sh";

/// No core file fits in one byte, and unlike zero it also stops Linux piping to a crash reporter.
const NO_CORE_DUMP: u64 = 1;

pub fn pass_shell_line(shell: &mut std::process::Command, line: &str) {
    shell.arg("-c").arg(line);
}

pub struct Tree {
    keeper: std::process::Child,
    lifeline: UnixStream,
}

impl Tree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let Command { mut inner, writable, max_memory, max_file_size } = command;
        let confinement = system::Confinement::new(&writable, max_memory)?;
        let (lifeline, keepers_end) = UnixStream::pair()?;
        let prepare = move || {
            // SAFETY: `pre_exec` calls this in a new fork.
            unsafe { keeper::split_off(keepers_end.as_raw_fd())? };
            lower_limit(Resource::Core, NO_CORE_DUMP)?;
            lower_limit(Resource::Fsize, max_file_size)?;
            confinement.enter()
        };
        // SAFETY: `prepare` only makes system calls. It neither allocates nor takes a lock.
        unsafe { inner.pre_exec(prepare) };
        Ok(Self { keeper: inner.spawn()?, lifeline })
    }

    pub fn id(&self) -> u32 {
        self.keeper.id()
    }

    pub fn wait_for(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        if !self.has_news_within(limit)? {
            return Ok(None);
        }
        let mut status = [0; 4];
        match self.lifeline.read_exact(&mut status) {
            Ok(()) => Ok(Some(ExitStatus::from_raw(i32::from_ne_bytes(status)))),
            // Someone killed the keeper itself.
            Err(_) => self.keeper.wait().map(Some),
        }
    }

    fn has_news_within(&self, limit: Duration) -> io::Result<bool> {
        let start = Instant::now();
        loop {
            let left = Timespec::try_from(limit.saturating_sub(start.elapsed())).ok();
            match poll(&mut [PollFd::new(&self.lifeline, PollFlags::IN)], left.as_ref()) {
                Err(Errno::INTR) => {}
                ready => return Ok(ready? > 0),
            }
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // Unlike closing, this reaches the keeper even while some other fork holds a copy.
        let _ = self.lifeline.shutdown(Shutdown::Write);
        let _ = self.keeper.wait();
    }
}

pub fn lower_limit(resource: Resource, limit: u64) -> io::Result<()> {
    // macOS refuses a limit past `i64::MAX`.
    let limit = Some(limit.min(getrlimit(resource).current.unwrap_or(i64::MAX as u64)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Async-signal-safe.
pub fn kill(pid: u32) {
    // As groups, 0 and 1 mean "my own" and "every process".
    if let Some(pid) = i32::try_from(pid).ok().filter(|&pid| pid > 1).and_then(Pid::from_raw) {
        let _ = kill_process_group(pid, Signal::KILL);
        let _ = kill_process(pid, Signal::KILL);
    }
}
