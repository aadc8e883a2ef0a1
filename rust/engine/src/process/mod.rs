//! Child processes that cannot outlive the run, write outside their folder, or take the machine.

mod meter;
#[cfg(all(test, unix))]
mod tests;

#[cfg(unix)]
mod keeper;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(all(unix, not(target_os = "linux")))]
use macos as system;
#[cfg(unix)]
use unix as family;
#[cfg(windows)]
use {windows as family, windows as system};

pub use meter::{Meter, Usage, available_memory};

use std::io::{self, PipeReader};
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

pub struct Command {
    pub inner: std::process::Command,
    /// The only folder that it may write in, where the system can enforce that.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows cannot"))]
    pub writable: PathBuf,
    /// Hard caps in bytes, for each process. The caller polls a [`Meter`] for finer ones.
    pub max_memory: u64,
    pub max_file_size: u64,
}

impl Command {
    /// Starts it with no input. Its stdout and stderr both go to the pipe.
    pub fn spawn(mut self) -> io::Result<(Child, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        self.inner.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        self.inner.env_remove(crate::suggestions::KEY_VARIABLE);
        let program = PathBuf::from(self.inner.get_program());
        let tree = family::Tree::spawn(self)
            .map_err(|error| io::Error::new(error.kind(), format!("cannot start {}: {error}", program.display())))?;
        Ok((Child { tree, status: None }, reader))
    }
}

/// Dropping it ends the process and all its descendants, and waits until they are gone. They also
/// end when the command exits, and when this process dies, however it dies.
pub struct Child {
    tree: family::Tree,
    status: Option<ExitStatus>,
}

impl Child {
    /// A process whose tree holds the command and all that it started.
    pub fn id(&self) -> u32 {
        self.tree.id()
    }

    /// Waits at most `limit` for the command to exit, and returns as soon as it does.
    pub fn wait_for(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.status = self.tree.wait_for(limit)?;
        }
        Ok(self.status)
    }
}

/// Runs `line` in the system's shell: `sh -c` or `cmd /C`.
pub fn shell_command(cell_command: impl FnOnce(&str) -> Command, line: &str) -> Command {
    let mut command = cell_command(family::SHELL);
    family::pass_shell_line(&mut command.inner, line);
    command
}

/// Kills one descendant of a [`Child`], such as a fork, with its process group. Does not wait.
pub fn kill(pid: u32) {
    family::kill(pid);
}

/// For `doctor`: what protects the user's files on this system, and what does not.
pub fn protection() -> String {
    format!(
        "Tests run in a copy of the project, with their own user://, home and temporary folders. {}",
        system::protection()
    )
}
