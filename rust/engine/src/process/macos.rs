//! macOS, and any other Unix but Linux: no confinement, and a keeper that knows only the
//! command's process group.

pub use super::meter::tree_by_parents as tree;
use std::io;
use std::path::Path;

pub struct Confinement;

impl Confinement {
    pub fn new(_writable: &Path, _max_memory: u64) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn enter(&self) -> io::Result<()> {
        Ok(())
    }
}

pub fn protection() -> &'static str {
    "Their file sizes are capped, and their memory is watched. Nothing stops code that writes to an absolute path, \
     and a program that a test starts with OS.create_process can outlive the run."
}

pub fn become_keeper() -> io::Result<()> {
    Ok(())
}

/// Orphans go to the system, so the keeper never has a child but the command.
pub fn kill_own_children() -> bool {
    false
}
