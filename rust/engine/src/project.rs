use crate::Result;
use std::path::{Path, PathBuf};

/// A Godot project on disk. Only ever read, but for its data folder.
#[derive(Debug, Clone)]
pub struct Project {}

impl Project {
    pub fn open(_dir: &Path) -> Result<Self> {
        todo!()
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        todo!()
    }

    /// `.godot`, or `godot` by a project setting.
    pub fn data_dir_name(&self) -> &'static str {
        todo!()
    }

    /// `mutiny/` in the data folder: the lock, the saved results and, by default, the sandbox.
    pub fn state_dir(&self) -> PathBuf {
        self.root().join(self.data_dir_name()).join("mutiny")
    }

    /// A one-line value of `project.godot` (or `override.cfg`) by its full name, such as
    /// `physics/common/physics_ticks_per_second`. A string comes without its quotes.
    pub fn setting(&self, _name: &str) -> Option<&str> {
        todo!()
    }

    /// Every `.gd` file that Godot would see, sorted, relative and with forward slashes.
    pub(crate) fn scripts(&self) -> Result<Vec<String>> {
        todo!()
    }
}
