//! Mutation testing of Mutiny's own pure crates, by cargo-mutants.

mod mirror;
mod waivers;

use crate::{files, shell};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use waivers::{Sweep, WAIVERS, Waivers};

const VERSION: &str = "27.1.0";
const CRATES: [&str; 2] = ["mutiny-mutate", "mutiny-report"];
/// All caught; some missed; some timed out.
const FINISHED: [i32; 3] = [0, 2, 3];
/// Most of a mutant's cost is its tests'. A seed is fixed, so these cases are the first of an ordinary run.
const QUICK_TESTS: [(&str, &str); 4] =
    [("PROPTEST_CASES", "10"), ("PROPTEST_MAX_SHRINK_ITERS", "0"), ("RUST_BACKTRACE", "0"), ("RUST_TEST_THREADS", "1")];
/// Whether an endless loop is told by the CPU time and memory that it takes. A busy machine cannot fake those.
const IS_BOUNDED: bool = cfg!(target_os = "linux");
/// The variable lets the test program take `--fail-fast`.
const BOUNDED_RUNNER: &str = "target.'cfg(unix)'.runner = \
    'env RUSTC_BOOTSTRAP=1 prlimit --cpu=6 --data=1000000000 --core=0'";

#[derive(clap::Args)]
pub struct Choice {
    /// Only part K of N, with K from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
    /// Only the files that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    file: Vec<String>,
    /// Only the mutants whose names match; may be repeated
    #[arg(long, value_name = "REGEX")]
    re: Vec<String>,
    /// Skip what the last run, and the runs with this option before it, caught
    #[arg(long)]
    iterate: bool,
    /// List the mutants, and run nothing
    #[arg(long)]
    list: bool,
}

pub fn run(choice: &Choice) -> Result<()> {
    let target = files::target_dir()?;
    let program = program(&target)?;
    let in_files = |tree: &Path| {
        let mut command = shell::at(&program, tree);
        command.arg("mutants").args(CRATES.map(|name| format!("--package={name}")));
        command.args(choice.file.iter().map(|glob| format!("--file={glob}")));
        command
    };
    let mut narrowing = Vec::from_iter(choice.re.iter().map(|pattern| format!("--re={pattern}")));
    narrowing.extend(choice.shard.as_deref().map(shard_option).transpose()?);
    if choice.list {
        return shell::run(in_files(files::checkout()).args(narrowing).arg("--list"));
    }

    let folder = target.join("mutants");
    fs_err::create_dir_all(&folder)?;
    let lock = std::fs::File::create(folder.join("sweep.lock"))?;
    lock.try_lock().context("another `cargo xtask mutants` is running in this checkout")?;
    let tree = folder.join("tree");
    mirror::update(&tree)?;
    let waivers = Waivers::parse(&fs_err::read_to_string(tree.join(WAIVERS))?).context(WAIVERS)?;
    let listed = shell::read(in_files(&tree).arg("--list"))?;
    ensure!(!listed.is_empty(), "no mutant was chosen");

    let mut command = in_files(&tree);
    command.args(narrowing).args(choice.iterate.then_some("--iterate")).arg("--output").arg(&folder);
    let status = make_cheap(command.env("CARGO_TARGET_DIR", &target)).status()?;
    ensure!(status.code().is_some_and(|code| FINISHED.contains(&code)), "cargo-mutants failed ({status})");

    let outcome = |name: &str| fs_err::read_to_string(folder.join("mutants.out").join(name));
    let (missed, caught, timed_out) = (outcome("missed.txt")?, outcome("caught.txt")?, outcome("timeout.txt")?);
    ensure!(!IS_BOUNDED || timed_out.is_empty(), "these got too little CPU time for a verdict:\n{timed_out}");
    let sweep = Sweep { listed: &listed, missed: &missed, caught: &caught, is_of_all_files: choice.file.is_empty() };
    let faults = waivers.faults(&sweep);
    ensure!(faults.is_empty(), "add a test, or mend {WAIVERS}:\n{}", faults.join("\n"));
    println!("Every mutant is caught, but for {} with a waiver.", missed.lines().count());
    Ok(())
}

/// One incremental build of one test program for each mutant, which stops at its first failure.
fn make_cheap(command: &mut Command) -> &mut Command {
    command.args(["--in-place", "--profile=mutants", "--cargo-arg=--lib"]).envs(QUICK_TESTS);
    if IS_BOUNDED {
        command.arg("--timeout=1800").arg(format!("--cargo-test-arg=--config={BOUNDED_RUNNER}"));
        command.args(["--", "--", "-Zunstable-options", "--fail-fast"]);
    }
    command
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_one() {
        assert_eq!(shard_option("1/8").unwrap(), "--shard=0/8");
        assert!(shard_option("0/8").is_err() && shard_option("9/8").is_err());
    }
}
