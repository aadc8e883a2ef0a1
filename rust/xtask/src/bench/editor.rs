//! The editor's frame times with 20,000 results. The steps are in `tests/editor/bench.gd`.

use crate::{addon, driver, shell};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;

const SCRIPTS: usize = 200;
/// With five mutants each.
const FUNCTIONS: usize = 20;
/// The rest have no test, which keeps the run short and gives the dock the most to show.
const TESTED_SCRIPTS: usize = 20;

pub fn run(godot: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (project, home) = (scratch.path().join("project"), scratch.path().join("home"));
    generate(&project)?;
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

fn generate(project: &Path) -> Result<()> {
    fs_err::create_dir_all(project.join("src"))?;
    fs_err::create_dir_all(project.join("test"))?;
    fs_err::write(project.join("project.godot"), "config_version=5\n")?;
    fs_err::write(project.join("mutiny.toml"), "operators = [\"comparison\", \"arithmetic\", \"numeric\"]\n")?;
    let function = |n| format!("\n\nstatic func sum_{n}(a: int, b: int) -> bool:\n\treturn a + b * 2 > a\n");
    let script = format!("extends RefCounted\n{}", String::from_iter((0..FUNCTIONS).map(function)));
    for unit in 0..SCRIPTS {
        fs_err::write(project.join(format!("src/unit_{unit}.gd")), &script)?;
    }
    for unit in 0..TESTED_SCRIPTS {
        let test = |n| format!("func test_{n}():\n\tassert(preload(\"res://src/unit_{unit}.gd\").sum_{n}(1, 1))\n");
        fs_err::write(project.join(format!("test/test_{unit}.gd")), String::from_iter((0..FUNCTIONS).map(test)))?;
    }
    Ok(())
}
