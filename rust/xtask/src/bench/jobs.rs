//! Two jobs against one, on over a thousand mutants.

use super::subject::{JOBS, Subject};
use crate::{addon, real};
use anyhow::Result;
use std::path::Path;

const PATHS: [&str; 2] = ["addons/rmsmartshape/shapes/point_array.gd", "addons/rmsmartshape/shapes/edge.gd"];

pub fn run(godot: &Path) -> Result<()> {
    let measure = |jobs| {
        let subject = Subject::new(real::named("smartshape"), godot, addon::install)?;
        subject.measure(&mut subject.mutiny(&[&["run", "--jobs", jobs], &PATHS[..]].concat()))
    };
    let (one, two) = (measure("1")?, measure(JOBS)?);
    let (mutants, one, two) = (one.judged(), one.seconds, two.seconds);
    println!("smartshape, {mutants} mutants: one job {one:.1} s, two {two:.1} s: {:.2}x", one / two);
    Ok(())
}
