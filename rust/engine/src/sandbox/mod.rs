//! Copies of the project, so that the user's own files are only ever read.

use crate::lock::Lock;
use crate::process::Command;
use crate::{Cancel, Options, Project, Request, Result};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The one clean copy of the project, kept between runs. No test runs in it. `Sync`.
pub struct Mirror {}

impl Mirror {
    /// Copies what has changed since the last run. `addons/mutiny` comes from the host's addon,
    /// less its libraries, whatever the project has there.
    pub fn refresh(_request: &Request, _lock: &Lock, _cancel: &Cancel) -> Result<Self> {
        todo!()
    }

    /// Changes when the content of any of the project's files does.
    pub fn fingerprint(&self) -> &str {
        todo!()
    }

    pub fn project_dir(&self) -> &Path {
        todo!()
    }

    pub fn needs_import(&self) -> Result<bool> {
        todo!()
    }

    pub fn import(&mut self, _godot: &Path, _cancel: &Cancel) -> Result<()> {
        todo!()
    }

    /// A worker's cell, clean, whatever an earlier run left in it.
    pub fn cell(&self, _index: usize, _cancel: &Cancel) -> Result<Cell> {
        todo!()
    }
}

/// One worker's own project, home (with `user://`) and temporary folder. `Send`.
pub struct Cell {}

/// How a cell differs from a clean one: files written or removed, and folders made or removed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes {}

impl Changes {
    /// A hash of each changed entry's content, by its path in the cell.
    pub fn digests(&self) -> impl Iterator<Item = (&str, u64)> {
        std::iter::empty()
    }
}

impl Cell {
    pub fn project_dir(&self) -> &Path {
        todo!()
    }

    /// `user://` is somewhere below it.
    pub fn home_dir(&self) -> &Path {
        todo!()
    }

    /// A command that starts in the cell's project, has the cell's home and temporary folders, and
    /// may write nowhere else.
    pub fn command(&self, _program: impl AsRef<OsStr>) -> Command {
        todo!()
    }

    /// Makes the cell clean again, then applies `changes`. Called before every mutant.
    pub fn reset(&mut self, _changes: &Changes) -> Result<()> {
        todo!()
    }

    /// Replaces a script's text until the next reset. `path` is relative to the project.
    pub fn put(&mut self, _path: &str, _text: &str) -> Result<()> {
        todo!()
    }

    /// What children have changed, since the cell was clean. What `put` wrote is left out.
    pub fn changes(&mut self) -> Result<Changes> {
        todo!()
    }
}

/// Removes the project's sandbox and saved results, and returns what it removed.
pub fn clean(_project: &Project, _options: &Options) -> Result<Vec<PathBuf>> {
    todo!()
}
