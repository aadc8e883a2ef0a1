//! The editor's frame times with 20,000 results. The steps are in `tests/editor/bench.gd`.

use super::generated;
use crate::{addon, driver, shell};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

const SCRIPTS: usize = 200;
/// The rest have no test, which keeps the run short and gives the dock the most to show.
const TESTED_SCRIPTS: usize = 20;

pub fn run(godot: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (project, home) = (scratch.path().join("project"), scratch.path().join("home"));
    generated::write(&project, SCRIPTS, TESTED_SCRIPTS)?;
    addon::install(&project)?;
    driver::install(&project)?;
    shell::read(&mut driver::editor(godot, &project, &home, "bench.gd:measure"))?;

    let (tally, times): (String, BTreeMap<String, Vec<(f64, f64)>>) =
        serde_json::from_slice(&fs_err::read(project.join("times.json"))?)?;
    println!("The editor's main thread, in ms a frame, with no window ({tally})\n");
    println!("| While | Samples | CPU, median | CPU, 99th percentile | Clock, median | Clock, 99th percentile |");
    println!("|---|---|---|---|---|---|");
    for (activity, times) in times {
        let (clock, cpu): (Vec<f64>, Vec<f64>) = times.iter().copied().unzip();
        println!("| {activity} | {} | {} | {} |", times.len(), percentiles(cpu), percentiles(clock));
    }
    Ok(())
}

fn percentiles(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let [median, high] = [50, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    format!("{median:.1} | {high:.1}")
}
