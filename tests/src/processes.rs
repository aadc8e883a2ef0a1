//! The processes that work on one test's project.

use crate::running::holds_within;
use crate::{Project, Running};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::time::Duration;

/// What a terminal does on Ctrl-C.
pub fn interrupt(running: &Running) {
    kill_process_group(Pid::from_raw(running.id() as i32).unwrap(), Signal::INT).unwrap();
}

/// The id and command line of each live process whose working folder is in the project's private root.
pub fn of(project: &Project) -> Vec<(Pid, String)> {
    let process = |entry: std::fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let is_ours = std::fs::read_link(entry.path().join("cwd")).ok()?.starts_with(project.root());
        let command = is_ours.then(|| std::fs::read_to_string(entry.path().join("cmdline")))?.ok()?;
        Some((id, command.replace('\0', " ")))
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(process).collect()
}

/// Kills each child Godot of the project's run, and gives the ids of all that worked on it before.
pub fn kill_workers(project: &Project) -> Vec<Pid> {
    let before = of(project);
    for (id, _) in before.iter().filter(|(_, command)| command.contains("worker.gd")) {
        // It may have ended with its parent.
        let _ = kill_process(*id, Signal::KILL);
    }
    before.into_iter().map(|(id, _)| id).collect()
}

/// Ends whatever is left, so that a failure here slows no other test.
#[track_caller]
pub fn assert_none_outlives(project: &Project) {
    if !holds_within(Duration::from_secs(2), || of(project).is_empty()) {
        let left = of(project);
        for &(id, _) in &left {
            // It may just have ended.
            let _ = kill_process(id, Signal::KILL);
        }
        panic!("these outlived the run by two seconds: {left:#?}");
    }
}
