//! Child processes that cannot outlive the run, write outside their folder, or take the machine.

use std::io::{self, PipeReader};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

pub struct Command {
    pub inner: std::process::Command,
    /// The only folder that it may write in, where the system can enforce that.
    pub writable: PathBuf,
    /// Hard caps in bytes, for each process. The caller polls a [`Meter`] for finer ones.
    pub max_memory: u64,
    pub max_file_size: u64,
}

impl Command {
    /// Starts it with no input. Its stdout and stderr both go to the pipe.
    pub fn spawn(self) -> io::Result<(Child, PipeReader)> {
        todo!()
    }
}

/// Dropping it ends the process and all its descendants, and waits until they are gone. They also
/// end when this process dies, however it dies.
pub struct Child {}

impl Child {
    /// A process whose tree holds the command and all that it started.
    pub fn id(&self) -> u32 {
        todo!()
    }

    /// Waits at most `limit` for the command to exit, and returns as soon as it does.
    pub fn wait_for(&mut self, _limit: Duration) -> io::Result<Option<ExitStatus>> {
        todo!()
    }
}

/// The shell's program and flag: `sh -c` or `cmd /C`.
pub fn shell_command(_cell_command: impl FnOnce(&str) -> Command, _line: &str) -> Command {
    todo!()
}

/// Kills one descendant of a [`Child`], such as a fork, with its process group. Does not wait.
pub fn kill(_pid: u32) {
    todo!()
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// It is on a core or waiting for one, rather than asleep.
    pub is_runnable: bool,
}

/// Reads what processes use. Cheap enough to call every 25 ms.
#[derive(Default)]
pub struct Meter {}

impl Meter {
    pub fn process(&mut self, _pid: u32) -> Option<Usage> {
        todo!()
    }

    /// The sum over a process and its descendants.
    pub fn tree(&mut self, _pid: u32) -> Option<Usage> {
        todo!()
    }
}

/// Bytes of memory that new processes could use now.
pub fn available_memory() -> u64 {
    todo!()
}

/// For `doctor`: what protects the user's files on this system, and what does not.
pub fn protection() -> String {
    todo!()
}
