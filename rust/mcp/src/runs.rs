//! This server's runs, one at a time in each project.

use mutiny_engine::{Cancel, Error, Project, Result};
use parking_lot::{Condvar, Mutex};
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct Runs {
    by_root: Mutex<HashMap<PathBuf, Cancel>>,
    one_ended: Condvar,
}

/// Dropping it frees the project.
pub struct Turn<'a> {
    runs: &'a Runs,
    root: PathBuf,
}

impl Runs {
    /// A client hears nothing of a call that it has cancelled, so the next call waits for that one to end.
    pub fn take_turn(&self, project: &Project, cancel: &Cancel) -> Result<Turn<'_>> {
        let (mut by_root, root) = (self.by_root.lock(), project.root().to_owned());
        while let Some(holder) = by_root.get(&root) {
            if holder.check().is_ok() {
                return Err(Error::Busy("another call is running on this project; wait for it, or cancel it".into()));
            }
            self.one_ended.wait(&mut by_root);
        }
        cancel.check()?;
        by_root.insert(root.clone(), cancel.clone());
        Ok(Turn { runs: self, root })
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.runs.by_root.lock().remove(&self.root);
        self.runs.one_ended.notify_all();
    }
}
