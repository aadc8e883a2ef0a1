//! A command that has started.

use crate::Outcome;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// Far more than any command needs. It turns a hang into a failure, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(240);

/// Killed when dropped.
pub struct Running {
    child: Child,
    description: String,
    // Files, since a process that wrongly outlives the command would hold a pipe open.
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    /// Starts `command` as a shell does: in a process group of its own.
    pub fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        command.stdin(Stdio::null()).stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        let description = format!("{:?}", command.get_args().collect::<Vec<_>>());
        Self { child: command.spawn().unwrap(), description, stdout, stderr }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// `kill -9`, of this process alone.
    pub fn kill(self) {
        drop(self);
    }

    pub fn finish(mut self) -> Outcome {
        let has_ended = holds_within(PATIENCE, || self.has_ended());
        let text = |file: &NamedTempFile| String::from_utf8_lossy(&fs_err::read(file.path()).unwrap()).into_owned();
        let outcome = Outcome {
            command: self.description.clone(),
            code: self.child.try_wait().unwrap().and_then(|status| status.code()),
            stdout: text(&self.stdout),
            stderr: text(&self.stderr),
        };
        assert!(has_ended, "it hangs\n{outcome}");
        outcome
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only when it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn wait_until(what: &str, condition: impl FnMut() -> bool) {
    assert!(holds_within(PATIENCE, condition), "gave up waiting until {what}");
}

pub(crate) fn holds_within(limit: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > limit {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}
