//! Listing the mutants of a large project.

use super::peer;
use super::subject::{Subject, median, seconds};
use crate::{addon, real, shell};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

pub fn run(godot: &Path) -> Result<()> {
    let (project, paths) = (&real::LARGE, real::LARGE.benchmark_paths);
    let subject = Subject::new(project, godot, addon::install)?;
    let time =
        |options: &[&str]| median(3, |_| seconds(|| shell::read(subject.mutiny(&["list"]).args(paths).args(options))));
    let (classic, default) = (time(&["--operators", "classic", "--no-filters"])?, time(&[])?);
    println!(
        "{}: list takes {classic:.2} s with the classic operators, and {default:.2} s with the default ones",
        project.name
    );
    if let Some(gdmutant) = peer::find()? {
        let mut command = Command::new(gdmutant);
        command.current_dir(subject.dir()).arg("run").args(paths).args(["--project", ".", "--dry-run"]);
        let theirs = seconds(|| shell::read(&mut command))?;
        println!("gdmutant takes {theirs:.1} s: {:.0}x and {:.0}x", theirs / classic, theirs / default);
    }
    Ok(())
}
