//! Mutation testing of Mutiny's own pure crates, by cargo-mutants.

use crate::{files, shell};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const VERSION: &str = "27.1.0";
const CRATES: [&str; 2] = ["mutiny-mutate", "mutiny-report"];
const WAIVERS: &str = ".cargo/mutants-waivers.toml";
/// All caught; some missed; some timed out, which counts as caught.
const FINISHED: [i32; 3] = [0, 2, 3];

#[derive(clap::Args)]
pub struct Choice {
    /// Only part K of N, with K from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
    /// Only the files that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    file: Vec<String>,
    /// List the mutants, and run nothing
    #[arg(long)]
    list: bool,
}

pub fn run(choice: &Choice) -> Result<()> {
    let waivers = waivers(&fs_err::read_to_string(files::checkout().join(WAIVERS))?).context(WAIVERS)?;
    let target = files::target_dir()?;
    let mut command = Command::new(program(&target)?);
    command.current_dir(files::checkout()).args(["mutants", "--gitignore=true", "--output"]).arg(&target);
    command.args(CRATES.map(|name| format!("--package={name}")));
    command.args(choice.file.iter().map(|glob| format!("--file={glob}")));
    command.args(choice.shard.as_deref().map(shard_option).transpose()?);
    if choice.list {
        return shell::run(command.arg("--list"));
    }
    let outcomes = target.join("mutants.out");
    if outcomes.exists() {
        fs_err::remove_dir_all(&outcomes)?;
    }
    let status = command.status()?;
    ensure!(status.code().is_some_and(|code| FINISHED.contains(&code)), "cargo-mutants failed ({status})");
    let missed = fs_err::read_to_string(outcomes.join("missed.txt")).context("no mutant was chosen")?;
    let unwaived = Vec::from_iter(missed.lines().filter(|mutant| !waivers.contains_key(&without_place(mutant))));
    ensure!(
        unwaived.is_empty(),
        "no test notices these. Add a test, or a waiver to {WAIVERS}:\n{}",
        unwaived.join("\n")
    );
    println!("Every mutant is caught, but for {} with a waiver.", missed.lines().count());
    Ok(())
}

/// The pinned version: on the PATH, or else installed in the target folder.
fn program(target: &Path) -> Result<PathBuf> {
    let is_pinned = |program: &PathBuf| {
        shell::read(Command::new(program).args(["mutants", "--version"])).is_ok_and(|said| said.contains(VERSION))
    };
    if let Some(found) = which::which("cargo-mutants").ok().filter(is_pinned) {
        return Ok(found);
    }
    let root = target.join("tools");
    shell::run(shell::cargo(&["install", "cargo-mutants", "--locked", "--version", VERSION, "--root"]).arg(&root))?;
    Ok(root.join("bin/cargo-mutants"))
}

/// cargo-mutants counts from 0.
fn shard_option(shard: &str) -> Result<String> {
    let numbers = shard.split_once('/').and_then(|(k, n)| Some((k.parse::<u32>().ok()?, n.parse::<u32>().ok()?)));
    let (k, n) = numbers.filter(|(k, n)| (1..=*n).contains(k)).context("--shard takes K/N, with K from 1 to N")?;
    Ok(format!("--shard={}/{n}", k - 1))
}

fn waivers(text: &str) -> Result<BTreeMap<String, String>> {
    let waivers: BTreeMap<String, String> = toml::from_str(text)?;
    for (mutant, reason) in &waivers {
        ensure!(!reason.trim().is_empty(), "the waiver of `{mutant}` gives no reason");
    }
    Ok(waivers)
}

/// From `FILE:LINE:COLUMN: CHANGE` to `FILE: CHANGE`, which outlives edits.
fn without_place(mutant: &str) -> String {
    let (place, change) = mutant.split_once(": ").unwrap_or((mutant, ""));
    format!("{}: {change}", place.split(':').next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_waiver_needs_a_reason_and_no_line() {
        let name = without_place("rust/a.rs:3:14: replace A::f -> u32 with 0");
        assert!(waivers("'rust/a.rs: replace A::f -> u32 with 0' = 'why'").unwrap().contains_key(&name));
        assert!(waivers("'rust/a.rs: replace f with ()' = ' '").is_err());
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!(shard_option("1/8").unwrap(), "--shard=0/8");
        assert!(shard_option("0/8").is_err() && shard_option("9/8").is_err());
    }
}
