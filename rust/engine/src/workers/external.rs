//! A trial by a command line: the user's own, or that of a framework which no adapter can drive.
//! It always runs whole files.

use super::junit;
use super::output::{Output, Printed};
use super::trial::{Cost, Counts, End, Outcome, TestRecord, Trial};
use super::watchdog::{POLL, Watchdog};
use crate::layout::{GDUNIT4_DIR, GUT_DIR};
use crate::process::{Command, Meter, shell_command};
use crate::protocol::TestResult;
use crate::results::Test;
use crate::rig::Rig;
use crate::sandbox::Cell;
use crate::{Result, RunnerKind};
use std::process::ExitStatus;
use std::time::Instant;

const REPORT_DIR: &str = "_mutiny_report";

pub fn run(rig: &Rig, cell: &Cell, trial: &Trial) -> Result<Outcome> {
    let started = Instant::now();
    let (mut child, pipe) = command(rig, cell, trial.suites)?.spawn()?;
    let output = Output::drain(pipe);
    let (mut watchdog, mut meter) = (Watchdog::new(trial.caps, trial.load_allowance), Meter::default());
    let (mut outcome, mut cpu) = (Outcome::default(), std::time::Duration::ZERO);
    let status = loop {
        rig.check_cancelled()?;
        let status = child.wait_for(POLL)?;
        // The pipe closes with the last process, so after the exit this reads to the end.
        let printed: Vec<Printed> =
            if status.is_some() { output.printed.iter().collect() } else { output.printed.try_iter().collect() };
        for printed in printed {
            if let Printed::Error(error) = printed {
                outcome.errors.insert(error);
            }
        }
        if let Some(error) = outcome.errors.iter().find(|error| trial.is_new(error)) {
            let is_own = error.is_rejection() && Some(error.script.as_str()) == trial.subject;
            outcome.end = if is_own { End::Rejected(error.clone()) } else { End::NewError(error.clone()) };
            break None;
        }
        if status.is_some() {
            break status;
        }
        let usage = meter.tree(child.id()).unwrap_or_default();
        cpu = cpu.max(usage.cpu);
        if let Some(limit) = watchdog.poll(usage, output.bytes()) {
            outcome.end = End::Exceeded(limit);
            break None;
        }
    };
    outcome.used = watchdog.used;
    // Processes that came and went between two polls are in the wall time only.
    outcome.load_cost = Cost { cpu: cpu.max(started.elapsed()), wall: started.elapsed(), frames: 0 };
    if let Some(status) = status {
        let results = results(rig, cell, status, &output);
        if results.is_empty() {
            outcome.end = End::Stopped(output.tail());
        } else {
            judge(rig, trial, results, &mut outcome);
        }
    }
    Ok(outcome)
}

fn command(rig: &Rig, cell: &Cell, suites: &[String]) -> Result<Command> {
    let suites = suites.iter().map(|suite| format!("res://{suite}"));
    let mut command = cell.command(&rig.setup.godot);
    let report_dir = cell.project_dir().join(REPORT_DIR);
    match rig.setup.runner {
        RunnerKind::Gut => {
            fs_err::create_dir_all(report_dir)?;
            command.inner.args(["--headless", "-s", &format!("{GUT_DIR}/gut_cmdln.gd"), "-gexit", "-gdir="]);
            command.inner.arg(format!("-gtest={}", suites.collect::<Vec<_>>().join(",")));
            command.inner.arg(format!("-gjunit_xml_file=res://{REPORT_DIR}/results.xml"));
        }
        RunnerKind::GdUnit4 => {
            command.inner.args(["--headless", "-s", &format!("{GDUNIT4_DIR}/bin/GdUnitCmdTool.gd")]);
            command.inner.args(["--ignoreHeadlessMode", "-c", "-rd", &format!("res://{REPORT_DIR}")]);
            command.inner.args(suites.flat_map(|suite| ["-a".to_owned(), suite]));
        }
        RunnerKind::Plain | RunnerKind::Command => {
            let line = rig.request.options.command.as_deref().unwrap_or_default();
            command = shell_command(|shell| cell.command(shell), line);
            command.inner.env("GODOT", &rig.setup.godot);
        }
    }
    Ok(command)
}

fn results(rig: &Rig, cell: &Cell, status: ExitStatus, output: &Output) -> Vec<(Test, TestResult)> {
    if rig.setup.runner == RunnerKind::Command {
        let failure = || TestResult::Failed(format!("the command ended with {status}{}", output.tail()));
        let test = Test { file: String::new(), name: "the command".to_owned() };
        return vec![(test, if status.success() { TestResult::Passed } else { failure() })];
    }
    let files = walkdir::WalkDir::new(cell.project_dir().join(REPORT_DIR)).into_iter().flatten();
    let reports = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "xml"));
    reports
        .filter_map(|file| std::fs::read_to_string(file.path()).ok())
        .flat_map(|xml| junit::read(&xml, &rig.setup.suites))
        .collect()
}

fn judge(rig: &Rig, trial: &Trial, results: Vec<(Test, TestResult)>, outcome: &mut Outcome) {
    let (tests, results): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let listing = rig.catalog.ids(tests);
    let record = |(&test, result)| TestRecord { test, result, cost: Cost::default() };
    outcome.records = listing.iter().zip(results).map(record).collect();
    let planned = (trial.plan)(&listing);
    outcome.begun = planned.len();
    for step in planned.iter().filter(|step| step.counts == Counts::Everything) {
        let message = match listing.get_index_of(&step.test).map(|place| &outcome.records[place].result) {
            Some(TestResult::Passed) => continue,
            Some(TestResult::Failed(message)) => message.lines().next().unwrap_or_default(),
            Some(TestResult::Skipped) | None => "the test was not run",
        };
        (outcome.end, outcome.culprit) = (End::Failed(message.to_owned()), Some(step.test));
        return;
    }
}
