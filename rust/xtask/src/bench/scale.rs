//! Long runs: whether time grows with the mutants, and nothing else does.

use super::generated;
use super::subject::{JOBS, Subject, seconds};
use super::usage::{self, MB, Memory, watch};
use crate::report::Report;
use crate::{addon, real, shell};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(500);
const LARGE_JUDGED: usize = 2000;

pub fn generated(godot: &Path) -> Result<()> {
    println!("| Judged | Controller, MB | Its open files | Workers, MB | Sandbox, MB |\n|---|---|---|---|---|");
    let (small, large) = (judge_generated(godot, 20, 1000)?, judge_generated(godot, 200, 1000)?);
    println!("2,000 mutants take {small:.1} s and 20,000 take {large:.1} s: {:.1} times as long", large / small);
    Ok(())
}

/// Prints a row after each `step` verdicts. Tests reach 19 scripts in 20.
fn judge_generated(godot: &Path, scripts: usize, step: usize) -> Result<f64> {
    let make = |dir: &Path| generated::write(dir, scripts, scripts * 19 / 20).and_then(|()| addon::install(dir));
    let subject = Subject::made_by(godot, make)?;
    let (mut judged, mut rows) = (Judged::default(), 0);
    let mut run = subject.mutiny(&["run", "--jobs", JOBS]);
    let time = seconds(|| {
        let status = watch(run.stdout(Stdio::null()).stderr(Stdio::null()), PAUSE, |run| {
            let count = judged.count(&subject);
            if count / step > rows {
                rows = count / step;
                let sandbox = usage::disk(&subject.dir().join(".godot/mutiny/sandbox"));
                let bytes = [Memory::of(run.id()).resident, Memory::of_workers(&subject.dir()).total(), sandbox];
                let [controller, workers, sandbox] = bytes.map(|bytes| bytes as f64 / MB);
                println!(
                    "| {count} | {controller:.0} | {} | {workers:.0} | {sandbox:.1} |",
                    usage::open_files(run.id())
                );
            }
        })?;
        ensure!(status.success(), "the run failed ({status})");
        Ok(())
    })?;
    println!("{:?}", statuses(&subject)?);
    Ok(time)
}

pub fn large(godot: &Path) -> Result<()> {
    let subject = Subject::new(&real::LARGE, godot, addon::install)?;
    let mut run = subject.mutiny(&[&["run", "--jobs", JOBS], real::LARGE.benchmark_paths].concat());
    let (mut judged, mut peak) = (Judged::default(), 0);
    let time = seconds(|| {
        watch(run.stdout(Stdio::null()), PAUSE, |run| {
            peak = peak.max(Memory::of(run.id()).resident);
            if judged.count(&subject) >= LARGE_JUDGED {
                // It may just have ended.
                _ = run.kill();
            }
        })
    })?;
    println!(
        "{}: {:?} after {time:.0} s; the controller peaks at {:.0} MB",
        real::LARGE.name,
        statuses(&subject)?,
        peak as f64 / MB
    );
    Ok(())
}

fn statuses(subject: &Subject) -> Result<BTreeMap<String, usize>> {
    let report: Report = serde_json::from_str(&shell::read(&mut subject.mutiny(&["results", "--json", "-"]))?)?;
    let mut counts = BTreeMap::new();
    report.mutants().for_each(|(_, _, mutant)| *counts.entry(mutant.status.clone()).or_default() += 1);
    Ok(counts)
}

/// Follows the saved results as they grow.
#[derive(Default)]
struct Judged {
    read: u64,
    count: usize,
}

impl Judged {
    fn count(&mut self, subject: &Subject) -> usize {
        let Ok(mut file) = std::fs::File::open(subject.dir().join(".godot/mutiny/results.jsonl")) else { return 0 };
        _ = file.seek(SeekFrom::Start(self.read));
        for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
            self.read += line.len() as u64 + 1;
            self.count += usize::from(line.starts_with(br#"{"verdict""#));
        }
        self.count
    }
}
