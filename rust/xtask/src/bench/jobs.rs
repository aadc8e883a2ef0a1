//! Two jobs against one, on over a thousand mutants.

use super::subject::{JOBS, Subject, median};
use crate::{addon, real};
use anyhow::Result;
use std::path::Path;

const PATHS: [&str; 2] = ["addons/rmsmartshape/shapes/point_array.gd", "addons/rmsmartshape/shapes/edge.gd"];

pub fn run(godot: &Path) -> Result<()> {
    let measure = |jobs| {
        let subject = Subject::new(real::named("smartshape"), godot, addon::install)?;
        subject.measure(&mut subject.mutiny(&[&["run", "--jobs", jobs], &PATHS[..]].concat()))
    };
    // In turns, since a machine's speed drifts.
    let ratio = median(3, |_| {
        let (one, two) = (measure("1")?, measure(JOBS)?);
        println!("smartshape, {} mutants: one job {:.1} s, two {:.1} s", one.judged(), one.seconds, two.seconds);
        Ok(one.seconds / two.seconds)
    })?;
    println!("The median ratio is {ratio:.2}x");
    Ok(())
}
