//! A worker's memory with its child, against a plain run of the suite.

use super::subject::{JOBS, Subject};
use super::usage::{MB, Memory, watch};
use crate::{addon, real};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(50);

pub fn run(project: &real::Project, godot: &Path) -> Result<()> {
    let subject = Subject::new(project, godot, addon::install)?;
    let (jobs, mut ours, mut plain) = (JOBS.parse::<u64>()?, Vec::new(), 0);
    let mut run = subject.classic_run(project.benchmark_paths, JOBS);
    let status = watch(run.stdout(Stdio::null()).stderr(Stdio::null()), PAUSE, |_| {
        let Memory { own, mapped, .. } = Memory::of_workers(&subject.dir());
        ours.push(own / jobs + mapped);
    })?;
    ensure!(status.success(), "the run failed ({status})");
    watch(&mut subject.suite(project), PAUSE, |suite| plain = plain.max(Memory::of(suite.id()).total()))?;

    ours.sort_unstable();
    let [usual, peak, plain] = [ours[ours.len() / 2], ours[ours.len() - 1], plain].map(|bytes| bytes as f64 / MB);
    println!(
        "{:<12} the suite peaks at {plain:.0} MB; a worker takes {usual:.0} MB ({:.2}x) and peaks at {peak:.0} MB ({:.2}x)",
        project.name,
        usual / plain,
        peak / plain
    );
    Ok(())
}
