//! The same project, with and without 2 GB of assets.

use super::subject::{JOBS, Subject, median};
use super::usage::{self, MB};
use crate::{addon, real};
use anyhow::Result;
use std::path::Path;

const FILES: usize = 1024;
const FILE_SIZE: usize = 2 << 20;

pub fn run(godot: &Path) -> Result<()> {
    let project = real::named("statecharts");
    let without = Subject::new(project, godot, addon::install)?;
    let with = Subject::new(project, godot, addon::install)?;
    // Godot imports no video, so these need no meaning.
    fs_err::create_dir(with.dir().join("videos"))?;
    for number in 0..FILES {
        let bytes = (number as u64).to_le_bytes().repeat(FILE_SIZE / 8);
        fs_err::write(with.dir().join(format!("videos/{number}.ogv")), bytes)?;
    }
    crate::godot::import(godot, &with.dir(), &with.home())?;

    let time = |subject: &Subject, jobs| {
        anyhow::Ok(subject.measure(subject.classic_run(project.benchmark_paths, jobs).arg("--fresh"))?.seconds)
    };
    let sandbox = |subject: &Subject| usage::disk(&subject.dir().join(".godot/mutiny")) as f64 / MB;
    let first = [time(&without, "8")?, time(&with, "8")?];
    let copies = (sandbox(&with) - sandbox(&without)) / ((FILES * FILE_SIZE) as f64 / MB);
    println!(
        "With 8 jobs the sandbox holds {copies:.2} copies of the assets; the first run takes {:.1} s, against {:.1} s",
        first[1], first[0]
    );
    // In turns, since a machine's speed drifts.
    let ratio = median(5, |_| {
        let (plain, loaded) = (time(&without, JOBS)?, time(&with, JOBS)?);
        println!("A later run with --fresh takes {loaded:.2} s, against {plain:.2} s");
        Ok(loaded / plain)
    })?;
    println!("The median ratio is {ratio:.2}x");
    Ok(())
}
