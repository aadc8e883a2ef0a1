//! Runs gdmutant, and compares its verdicts with ours.

use super::subject::{JOBS, Measurement, Subject};
use crate::real;
use crate::report::{Mutant, Report};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The gdmutant that `$GDMUTANT` names, if it is set.
pub fn find() -> Result<Option<PathBuf>> {
    let named = std::env::var_os("GDMUTANT").filter(|name| !name.is_empty());
    named.map(|name| which::which(name).context("$GDMUTANT names no program")).transpose()
}

pub fn measure(gdmutant: &Path, project: &real::Project, godot: &Path) -> Result<Measurement> {
    let real::PeerSettings { runner, tests, coverage, timeout } = project.peer;
    let mut command = Command::new(gdmutant);
    command.arg("run").args(project.benchmark_paths).arg("--godot").arg(godot);
    command.args(["--project", ".", "--runner", runner, "--tests", tests, "--jobs", JOBS]);
    command.args(["--coverage-analysis", coverage, "--timeout", timeout]);
    Subject::new(project, godot, forget_test_folders)?.measure(&mut command)
}

/// gdmutant selects no tests while GUT's configuration names folders.
fn forget_test_folders(project: &Path) -> Result<()> {
    let path = project.join(".gutconfig.json");
    if path.exists() {
        let mut config: serde_json::Map<_, _> = serde_json::from_str(&fs_err::read_to_string(&path)?)?;
        config.retain(|key, _| key != "dirs" && key != "configured_dirs");
        fs_err::write(path, serde_json::to_string(&config)?)?;
    }
    Ok(())
}

/// Of the mutants that both tools make and score.
#[derive(Debug, PartialEq)]
pub struct Agreement {
    pub shared: usize,
    /// Where and how each that only one tool detects differs.
    pub differences: Vec<String>,
}

pub fn agreement(ours: &Report, theirs: &Report) -> Agreement {
    let theirs: HashMap<_, _> = scored(theirs).collect();
    let mut agreement = Agreement { shared: 0, differences: Vec::new() };
    for (key, mutant) in scored(ours) {
        let Some(other) = theirs.get(&key) else { continue };
        agreement.shared += 1;
        if mutant.is_detected() != other.is_detected() {
            let (path, line, text) = (key.0, mutant.location.start.line, &mutant.replacement);
            agreement.differences.push(format!("{path}:{line} {text:?}: {}, gdmutant {}", mutant.status, other.status));
        }
    }
    agreement
}

/// Keyed by the mutated text less its spaces, since the tools draw spans differently.
fn scored(report: &Report) -> impl Iterator<Item = ((&str, String), &Mutant)> {
    let scored = report.mutants().filter(|(_, _, mutant)| mutant.is_detected() || mutant.is_undetected());
    scored.map(|(path, source, mutant)| ((path, mutant.apply(source).replace([' ', '\r'], "")), mutant))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn report(mutants: &[(usize, usize, &str, &str)]) -> Report {
        let mutants = mutants.iter().map(|(start, end, replacement, status)| {
            let location = json!({"start": {"line": 1, "column": start}, "end": {"line": 1, "column": end}});
            json!({"id": "", "mutatorName": "", "location": location, "replacement": replacement, "status": status})
        });
        let file = json!({"source": "not a > 1", "mutants": mutants.collect::<Vec<_>>()});
        serde_json::from_value(json!({"files": {"a.gd": file}})).unwrap()
    }

    #[test]
    fn mutants_are_matched_by_the_text_that_they_make() {
        let ours = report(&[(1, 5, "", "Timeout"), (7, 8, ">=", "Survived"), (9, 10, "2", "Killed")]);
        let theirs = report(&[(1, 4, "", "Killed"), (7, 8, ">=", "Killed"), (9, 10, "0", "Killed")]);
        let differences = vec![r#"a.gd:1 ">=": Survived, gdmutant Killed"#.to_owned()];
        assert_eq!(agreement(&ours, &theirs), Agreement { shared: 2, differences });
    }
}
