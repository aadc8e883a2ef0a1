//! A run with nothing changed.

use super::subject::{JOBS, Subject, median};
use crate::{addon, real};
use anyhow::Result;
use std::path::Path;

pub fn run(project: &real::Project, godot: &Path) -> Result<()> {
    let subject = Subject::new(project, godot, addon::install)?;
    let time = |_| Ok(subject.measure(&mut subject.classic_run(project.benchmark_paths, JOBS))?.seconds);
    let (cold, repeat) = (time(0)?, median(3, time)?);
    println!("{:<12} cold {cold:.1} s, repeat {repeat:.2} s: {:.3} of it", project.name, repeat / cold);
    Ok(())
}
