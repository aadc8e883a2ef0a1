//! A project of any size, with 100 mutants in each script.

use anyhow::Result;
use std::path::Path;

/// With five mutants each.
const FUNCTIONS: usize = 20;

pub fn write(project: &Path, scripts: usize, tested_scripts: usize) -> Result<()> {
    fs_err::create_dir_all(project.join("src"))?;
    fs_err::create_dir_all(project.join("test"))?;
    fs_err::write(project.join("project.godot"), "config_version=5\n")?;
    fs_err::write(project.join("mutiny.toml"), "operators = [\"comparison\", \"arithmetic\", \"numeric\"]\n")?;
    let function = |n| format!("\n\nstatic func sum_{n}(a: int, b: int) -> bool:\n\treturn a + b * 2 > a\n");
    let script = format!("extends RefCounted\n{}", String::from_iter((0..FUNCTIONS).map(function)));
    for unit in 0..scripts {
        fs_err::write(project.join(format!("src/unit_{unit}.gd")), &script)?;
    }
    for unit in 0..tested_scripts {
        let test = |n| format!("func test_{n}():\n\tassert(preload(\"res://src/unit_{unit}.gd\").sum_{n}(1, 1))\n");
        fs_err::write(project.join(format!("test/test_{unit}.gd")), String::from_iter((0..FUNCTIONS).map(test)))?;
    }
    Ok(())
}
