//! The loop of editing and judging again. The dock's steps are in `tests/editor/bench_edit.gd`.

use super::mcp::Client;
use super::subject::{JOBS, Subject, median, seconds};
use crate::report::{Mutant, Report};
use crate::{addon, driver, real, shell};
use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

const TRIES: usize = 3;

/// Of the functions with a survivor, the one of median size.
#[derive(Serialize)]
struct Function {
    script: String,
    name: String,
    /// Of the survivor, from 1.
    line: usize,
    mutants: usize,
    /// The file of a test that reaches the survivor.
    test: String,
    tries: usize,
}

pub fn run(project: &real::Project, godot: &Path) -> Result<()> {
    let subject = Subject::new(project, godot, |dir| {
        fs_err::write(dir.join("mutiny.toml"), format!("jobs = {JOBS}\n"))?;
        addon::install(dir)
    })?;
    let function = choose(
        &subject
            .measure(
                subject.mutiny(&["run", "--operators", "comparison,boolean,constant"]).args(project.benchmark_paths),
            )?
            .report,
    )?;
    let edit = |file: &str, change: &dyn Fn(String) -> String| {
        let path = subject.dir().join(file);
        fs_err::write(&path, change(fs_err::read_to_string(&path)?))
    };
    let edit_test = || edit(&function.test, &|text| text + "\n# Edited\n");
    let edit_function = || {
        edit(&function.script, &|text| {
            text.replacen(&format!("func {}(", function.name), &format!("func {}( ", function.name), 1)
        })
    };

    let scope = format!("{}:{}", function.script, function.name);
    let mutants = subject.measure(&mut subject.mutiny(&["run", &scope]))?.judged();
    let judge = |edit: &dyn Fn() -> std::io::Result<()>| {
        median(TRIES, |_| {
            edit().map_err(Into::into).and_then(|()| seconds(|| shell::read(&mut subject.mutiny(&["run", &scope]))))
        })
    };
    let cli = [judge(&edit_function)?, judge(&edit_test)?];

    fs_err::write(subject.home().join("function.json"), serde_json::to_string(&function)?)?;
    driver::install(&subject.dir())?;
    shell::read(&mut driver::editor(godot, &subject.dir(), &subject.home(), "bench_edit.gd:measure"))?;
    let (dock, survivor): ([Vec<f64>; 3], String) =
        serde_json::from_slice(&fs_err::read(subject.home().join("times.json"))?)?;
    let dock = dock.iter().map(|times| median(TRIES, |place| Ok(times[place]))).collect::<Result<Vec<_>>>()?;

    let mut server = Client::start(&mut subject.mutiny(&["mcp"]))?;
    let mut rerun = || seconds(|| server.call("rerun_mutants", json!({"ids": [survivor]})));
    rerun()?;
    let mcp = median(TRIES, |_| edit_test().map_err(Into::into).and_then(|()| rerun()))?;
    drop(server);

    let suite = seconds(|| Ok(subject.suite(project).status()?))?;
    println!("{}: the suite takes {suite:.2} s; {} has {} mutants", project.name, function.name, mutants);
    for (edited, dock, cli) in [("function", dock[0], cli[0]), ("test", dock[1], cli[1])] {
        println!(
            "    after editing the {edited:<8}: dock {dock:.2} s ({:.2} suites), CLI {cli:.2} s ({:.2} suites)",
            dock / suite,
            cli / suite
        );
    }
    println!("    one mutant after editing its test: dock {:.2} s, MCP {mcp:.2} s ({:.2}x)", dock[2], mcp / dock[2]);
    Ok(())
}

fn choose(report: &Report) -> Result<Function> {
    let mut by_function: BTreeMap<(&str, &str), Vec<&Mutant>> = BTreeMap::new();
    for (path, source, mutant) in report.mutants().filter(|(_, _, mutant)| mutant.status != "Ignored") {
        let mut above = source[..mutant.span(source).start].lines().rev();
        let header = above.find(|line| line.starts_with(char::is_alphabetic)).unwrap_or_default();
        if let Some((name, _)) =
            header.trim_start_matches("static ").strip_prefix("func ").and_then(|rest| rest.split_once('('))
        {
            by_function.entry((path, name)).or_default().push(mutant);
        }
    }
    let describe = |((script, name), mutants): ((&str, &str), Vec<&Mutant>)| {
        let survivor = mutants.iter().find(|mutant| mutant.status == "Survived")?;
        let reaches = |test: &crate::report::Test| survivor.covered_by.contains(&test.id);
        Some(Function {
            script: script.to_owned(),
            name: name.to_owned(),
            line: survivor.location.start.line,
            mutants: mutants.len(),
            test: report.test_files.iter().find(|(_, file)| file.tests.iter().any(reaches))?.0.clone(),
            tries: TRIES,
        })
    };
    let mut functions = Vec::from_iter(by_function.into_iter().filter_map(describe));
    functions.sort_by_key(|function| function.mutants);
    let middle = functions.len() / 2;
    functions.into_iter().nth(middle).context("no function has a survivor")
}
