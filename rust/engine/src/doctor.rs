//! Says what a run would use, having tried it as far as that runs none of the project's scripts.

use crate::layout::{Layout, outermost_folders};
use crate::lock::Lock;
use crate::rig::{Rig, Setup};
use crate::sandbox::Mirror;
use crate::workers::Worker;
use crate::{Cancel, Error, Event, Request, Result};
use parking_lot::Mutex;

/// One thing that a run would use, or that is missing.
#[derive(Debug, Clone)]
pub struct Finding {
    pub subject: &'static str,
    pub detail: String,
    /// A run would stop here; `detail` holds the cure.
    pub is_problem: bool,
}

fn fact(subject: &'static str, detail: String) -> Finding {
    Finding { subject, detail, is_problem: false }
}

fn problem(subject: &'static str, error: &Error) -> Finding {
    Finding { subject, detail: error.to_string(), is_problem: true }
}

pub fn doctor(request: &Request, cancel: &Cancel) -> Vec<Finding> {
    let mut findings = vec![fact("Project", request.project.root().display().to_string())];
    match Layout::find(&request.project, &request.options).and_then(|layout| Setup::choose(request, &layout, &[])) {
        Ok(setup) => {
            findings.extend(describe(request, &setup));
            let godot = setup.godot.display().to_string();
            findings.extend(try_a_child(request, setup, cancel).unwrap_or_else(|error| match error {
                Error::Busy(_) => vec![fact("Godot", format!("{godot}, not tried: {error}"))],
                error => vec![problem("Godot", &error)],
            }));
        }
        Err(error) => {
            let godot = request.options.godot.as_ref().unwrap_or(&request.host.godot);
            findings.extend([fact("Godot", godot.display().to_string()), problem("Tests", &error)]);
        }
    }
    findings.push(fact("Safety", crate::process::protection()));
    findings
}

fn describe(request: &Request, setup: &Setup) -> [Finding; 3] {
    let is_slow = setup.framework_version.is_some() && !setup.has_adapter;
    let how = if is_slow {
        ", through its own command line, which is slow. GUT 9 and gdUnit4 6.1 are driven directly"
    } else {
        ""
    };
    let folders = outermost_folders(&setup.suites);
    let tests = match (&request.options.command, setup.suites.len()) {
        (Some(command), 0) => command.clone(),
        (_, 1) => setup.suites[0].clone(),
        (_, count) => format!("{count} scripts in {}", folders.join(", ")),
    };
    [
        fact("Runner", format!("{}{how}", setup.runner_name())),
        fact("Tests", tests),
        fact("Jobs", setup.jobs.to_string()),
    ]
}

fn try_a_child(request: &Request, setup: Setup, cancel: &Cancel) -> Result<Vec<Finding>> {
    let lock = Lock::acquire(&request.project)?;
    let mut mirror = Mirror::refresh(request, &lock, cancel)?;
    if mirror.needs_import()? {
        mirror.import(&setup.godot, cancel)?;
    }
    let notes = Mutex::new(String::new());
    let keep_note = |event| {
        if let Event::Note(note) = event {
            *notes.lock() = format!(". {note}");
        }
    };
    let rig = Rig::new(request, setup, mirror, &[], cancel, &keep_note)?;
    let version = Worker::new(&rig, 0)?.check()?;
    let isolation = if rig.forks() { "fork" } else { "process" };
    Ok(vec![
        fact("Godot", format!("{version} at {}", rig.setup.godot.display())),
        fact("Isolation", format!("{isolation}{}", notes.lock())),
    ])
}
