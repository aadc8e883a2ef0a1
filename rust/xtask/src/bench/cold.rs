//! The cold run: an imported project, with no sandbox and no saved results.

use super::subject::{JOBS, Measurement, Subject};
use super::{Projects, breakdown, peer};
use crate::{addon, real};
use anyhow::Result;
use std::path::Path;

#[derive(Default, clap::Args)]
pub struct Options {
    #[command(flatten)]
    projects: Projects,
    /// Measure each of these against one run of gdmutant [default: the platform's own]
    #[arg(long, value_delimiter = ',', value_parser = ["fork", "process"])]
    isolation: Vec<String>,
}

pub fn run(options: &Options, godot: &Path) -> Result<()> {
    let gdmutant = peer::find()?;
    let isolations = match options.isolation.as_slice() {
        [] => vec![None],
        chosen => chosen.iter().map(|name| Some(name.as_str())).collect(),
    };
    let mut ratios = vec![Vec::new(); isolations.len()];

    println!("{:<12} {:<16} {:>7} {:>9} {:>10}", "project", "tool", "mutants", "time", "per mutant");
    for project in options.projects.chosen() {
        let theirs = gdmutant.as_ref().map(|gdmutant| peer::measure(gdmutant, project, godot)).transpose()?;
        if let Some(theirs) = &theirs {
            println!("{}", row(project, "gdmutant", theirs));
        }
        for (&isolation, ratios) in isolations.iter().zip(&mut ratios) {
            let trace = tempfile::NamedTempFile::new()?;
            let ours = measure(project, isolation, godot, trace.path())?;
            print!("{}", row(project, &label(isolation), &ours));
            match &theirs {
                Some(theirs) => ratios.push(print_comparison(&ours, theirs)),
                None => println!(),
            }
            breakdown::print(trace.path())?;
        }
    }
    if gdmutant.is_none() {
        println!("Set GDMUTANT to gdmutant's program to time it too.");
        return Ok(());
    }
    for (isolation, ratios) in isolations.into_iter().zip(ratios) {
        println!("Geometric mean of the ratios, {}: {:.1}x", label(isolation), geometric_mean(&ratios));
    }
    Ok(())
}

fn measure(project: &real::Project, isolation: Option<&str>, godot: &Path, trace: &Path) -> Result<Measurement> {
    let subject = Subject::new(project, godot, addon::install)?;
    let mut command = subject.classic_run(project.benchmark_paths, JOBS);
    command.args(isolation.into_iter().flat_map(|name| ["--isolation", name]));
    subject.measure(command.env("MUTINY_TRACE", trace))
}

fn label(isolation: Option<&str>) -> String {
    isolation.map_or("mutiny".to_owned(), |name| format!("mutiny ({name})"))
}

fn row(project: &real::Project, tool: &str, measured: &Measurement) -> String {
    let (mutants, seconds, each) = (measured.judged(), measured.seconds, 1000.0 * measured.seconds_per_mutant());
    format!("{:<12} {tool:<16} {mutants:>7} {seconds:>7.1} s {each:>7.0} ms", project.name)
}

/// Ends our row, and returns how many times faster we were.
fn print_comparison(ours: &Measurement, theirs: &Measurement) -> f64 {
    let ratio = theirs.seconds_per_mutant() / ours.seconds_per_mutant();
    let peer::Agreement { shared, differences } = peer::agreement(&ours.report, &theirs.report);
    println!("  {ratio:>5.1}x, agreeing on {} of {shared} shared mutants", shared - differences.len());
    for difference in differences {
        println!("    {difference}");
    }
    ratio
}

fn geometric_mean(values: &[f64]) -> f64 {
    values.iter().product::<f64>().powf(1.0 / values.len() as f64)
}
