//! A throwaway copy of a real project, on which one tool is timed.

use crate::report::{Mutant, Report};
use crate::{addon, files, godot, real, shell};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;

pub const JOBS: &str = "2";

pub struct Subject {
    scratch: TempDir,
    godot: PathBuf,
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
        let left_out = [&[".git", ".godot/mutiny", addon::DIR], project.failing_tests].concat();
        Self::made_by(godot, |dir| files::copy_tree_without(&original, dir, &left_out).and_then(|()| prepare(dir)))
    }

    pub fn made_by(godot: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let subject = Self { scratch: tempfile::tempdir()?, godot: godot.to_owned() };
        make(&subject.dir())?;
        godot::import(godot, &subject.dir(), &subject.home())?;
        Ok(subject)
    }

    pub fn dir(&self) -> PathBuf {
        self.scratch.path().join("project")
    }

    pub fn home(&self) -> PathBuf {
        self.scratch.path().join("home")
    }

    pub fn mutiny(&self, arguments: &[&str]) -> Command {
        let mut command = addon::launcher(&self.dir(), &self.godot);
        godot::move_home(&mut command, &self.home()).args(arguments);
        command
    }

    /// The work that gdmutant does too.
    pub fn classic_run(&self, paths: &[&str], jobs: &str) -> Command {
        self.mutiny(&[&["run", "--operators", "classic", "--no-filters", "--jobs", jobs], paths].concat())
    }

    /// The whole suite, by the framework's own command.
    pub fn suite(&self, project: &real::Project) -> Command {
        let (mut command, tests) = (godot::headless(&self.godot, &self.dir(), &self.home()), project.peer.tests);
        match project.peer.runner {
            "gut" => command.args([
                "-s",
                "addons/gut/gut_cmdln.gd",
                "-gexit",
                "-ginclude_subdirs",
                &format!("-gdir={tests}"),
            ]),
            _ => command.args(["-s", "addons/gdUnit4/bin/GdUnitCmdTool.gd", "--ignoreHeadlessMode", "-c", "-a", tests]),
        };
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Times the whole of `command`, which must take `--json FILE`.
    pub fn measure(&self, command: &mut Command) -> Result<Measurement> {
        let json = self.scratch.path().join("report.json");
        godot::move_home(command, &self.home()).current_dir(self.dir()).arg("--json").arg(&json);
        Ok(Measurement { seconds: seconds(|| shell::read(command))?, report: Report::read(&json)? })
    }
}

pub fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64())
}

/// Of an odd number of tries.
pub fn median(tries: usize, measure: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    let mut times = (0..tries).map(measure).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[tries / 2])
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
