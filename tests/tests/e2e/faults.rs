//! Runs that are interrupted, killed, doubled or disturbed.

use mutiny_tests::{Outcome, Project, Running, Test, Verdicts, processes, tests, wait_until};
use std::time::Instant;

/// The held mutant takes one job, and must not run out of time.
const HELD_RUN: &str = "run --jobs 2 --timeout 600 --json -";
const HELD: &str = "return {true => false}";

pub fn all() -> Vec<Test> {
    tests![
        kill_9_at_twenty_moments_harms_nothing,
        kill_9_leaves_no_grandchild_and_no_lock,
        workers_that_die_are_replaced_and_kill_nothing,
        ctrl_c_exits_130_and_the_next_run_resumes,
        results_can_be_read_during_a_run_but_a_second_run_exits_4,
        of_two_runs_started_at_once_one_proceeds,
        an_edit_during_a_run_gets_no_verdict,
    ]
}

fn held_puppet() -> Project {
    let project = Project::fixture("puppet");
    project.write_outside("hold", "");
    project
}

/// Returns once the held mutant is running, and another has its verdict saved.
fn start_held_run(project: &Project) -> Running {
    let mut run = project.start(HELD_RUN);
    wait_until("the held mutant runs", || {
        run.has_ended() || processes::of(project).iter().any(|(_, command)| command.contains("sleep 987"))
    });
    wait_until("a verdict is saved", || run.has_ended() || project.verdicts("results").count("Survived") > 0);
    assert!(!run.has_ended(), "the run was not held\n{}", run.finish());
    run
}

fn release(project: &Project) {
    fs_err::remove_file(project.outside("hold")).unwrap();
}

fn completed(run: Outcome) -> Verdicts {
    let verdicts = run.exits(0).verdicts();
    verdicts.assert_complete();
    verdicts
}

fn kill_9_at_twenty_moments_harms_nothing() {
    const MOMENTS: u32 = 20;
    let project = Project::fixture("puppet");
    let before = project.snapshot();
    // The clock only spreads the moments over a run.
    let start = Instant::now();
    let unbroken = completed(project.mutiny("run --json -"));
    let length = start.elapsed();

    for moment in 1..=MOMENTS {
        project.remove(".godot/mutiny");
        let run = project.start("run");
        std::thread::sleep(length * moment / (MOMENTS + 1));
        run.kill();
        processes::assert_none_outlives(&project);
        before.assert_unchanged();
        assert_eq!(project.verdicts("run").statuses(), unbroken.statuses(), "after moment {moment}");
    }
}

fn kill_9_leaves_no_grandchild_and_no_lock() {
    let project = held_puppet();
    start_held_run(&project).kill();
    processes::assert_none_outlives(&project);
    release(&project);
    completed(project.mutiny(HELD_RUN));
}

fn workers_that_die_are_replaced_and_kill_nothing() {
    let project = held_puppet();
    let mut run = start_held_run(&project);
    let before = processes::kill_workers(&project);
    wait_until("the held mutant runs again", || {
        let is_new_hold = |(id, command): &(_, String)| command.contains("sleep 987") && !before.contains(id);
        run.has_ended() || processes::of(&project).iter().any(is_new_hold)
    });
    assert!(!run.has_ended(), "the death was taken for a kill\n{}", run.finish());
    release(&project);
    assert_eq!(completed(run.finish()).statuses(), project.verdicts("run --fresh").statuses());
}

fn ctrl_c_exits_130_and_the_next_run_resumes() {
    let project = held_puppet();
    let run = start_held_run(&project);
    processes::interrupt(&run);
    run.finish().exits(130);
    processes::assert_none_outlives(&project);
    let saved = project.verdicts("results");
    assert_eq!(saved.status(HELD), "Pending");

    // Strict tests would kill the survivors, were those judged again.
    release(&project);
    let resumed = completed(project.write_outside("strict", "").mutiny(HELD_RUN));
    assert!(saved.count("Survived") > 0);
    assert_eq!(resumed.count("Survived"), saved.count("Survived"));
    assert_eq!(resumed.status(HELD), "Killed");
}

fn results_can_be_read_during_a_run_but_a_second_run_exits_4() {
    let project = held_puppet();
    let run = start_held_run(&project);
    let so_far = project.verdicts("results");
    assert_eq!(so_far.status(HELD), "Pending");
    project.mutiny(&format!("show {}", so_far.id(HELD))).exits(0).prints("Pending");
    project.mutiny("score").exits(0).never_mentions("%");
    project.mutiny("list").exits(0);
    for writer in ["run", "rerun", "clean"] {
        project.mutiny(writer).exits(4).says(&run.id().to_string());
    }
    release(&project);
    completed(run.finish());
    processes::assert_none_outlives(&project);
}

fn of_two_runs_started_at_once_one_proceeds() {
    let project = held_puppet();
    let [mut loser, mut winner] = [project.start(HELD_RUN), project.start(HELD_RUN)];
    wait_until("one run gives way", || loser.has_ended() || winner.has_ended());
    if winner.has_ended() {
        std::mem::swap(&mut loser, &mut winner);
    }
    loser.finish().exits(4);
    release(&project);
    completed(winner.finish());
}

fn an_edit_during_a_run_gets_no_verdict() {
    let project = held_puppet();
    let run = start_held_run(&project);
    project.edit("src/turnstile.gd", "return true", "return true or is_instance_valid(Engine)");
    release(&project);
    assert_eq!(completed(run.finish()).status(HELD), "Killed", "the report shows the text that was run");
    assert_eq!(project.verdicts("run").status(HELD), "Survived");
}
