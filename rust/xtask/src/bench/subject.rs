//! A throwaway copy of a real project, on which one tool is timed.

use crate::report::{Mutant, Report};
use crate::{addon, files, godot, real, shell};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use tempfile::TempDir;

pub const JOBS: &str = "2";

pub struct Subject {
    scratch: TempDir,
}

pub struct Measurement {
    pub seconds: f64,
    pub report: Report,
}

impl Subject {
    /// Imported, with no sandbox and no saved results. `prepare` may change the copy before the import.
    pub fn new(project: &real::Project, godot: &Path, prepare: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let original = real::dir().join(project.name);
        ensure!(original.is_dir(), "{} is missing; set MUTINY_REAL to the folder that holds it", original.display());
        let subject = Self { scratch: tempfile::tempdir()? };
        let left_out = [&[".git", ".godot/mutiny", addon::DIR], project.failing_tests].concat();
        files::copy_tree_without(&original, &subject.dir(), &left_out)?;
        prepare(&subject.dir())?;
        godot::import(godot, &subject.dir(), &subject.home())?;
        Ok(subject)
    }

    pub fn dir(&self) -> PathBuf {
        self.scratch.path().join("project")
    }

    fn home(&self) -> PathBuf {
        self.scratch.path().join("home")
    }

    /// Times the whole of `command`, which must take `--json FILE`.
    pub fn measure(&self, command: &mut Command) -> Result<Measurement> {
        let json = self.scratch.path().join("report.json");
        godot::move_home(command, &self.home()).current_dir(self.dir()).arg("--json").arg(&json);
        let start = Instant::now();
        shell::read(command)?;
        Ok(Measurement { seconds: start.elapsed().as_secs_f64(), report: Report::read(&json)? })
    }
}

impl Measurement {
    pub fn judged(&self) -> usize {
        let is_judged = |mutant: &Mutant| !matches!(&*mutant.status, "Ignored" | "Pending" | "RuntimeError");
        self.report.mutants().filter(|(_, _, mutant)| is_judged(mutant)).count()
    }

    pub fn seconds_per_mutant(&self) -> f64 {
        self.seconds / self.judged() as f64
    }
}
