//! The dock and the gutter, in the real editor. The steps are in `tests/editor/scenarios.gd`.

use mutiny_tests::model::{MockModel, Reply};
use mutiny_tests::{Need, Outcome, Project, Running, Test, tests, wait_until};
use xtask::{addon, driver, godot};

pub fn all() -> Vec<Test> {
    tests![
        a_run_fills_the_tree_the_card_and_the_gutter,
        the_tree_sorts_by_rank_and_the_card_explains,
        markers_follow_edits_and_turn_stale,
        ignoring_writes_a_comment_that_undo_takes_back,
        the_dock_accepts_opens_the_report_and_runs_what_changed needs Need::Linux,
        saving_judges_again,
        suggesting_asks_the_model_of_editor_settings_and_never_the_projects,
        scopes_narrow_a_run_and_problems_show_their_cure,
        a_new_editor_shows_the_results_of_the_command_line,
        an_open_editor_notices_the_command_line,
        cancelling_keeps_what_was_judged,
        disabling_ends_the_run_and_leaves_nothing,
        quitting_ends_the_run,
        workers_are_kept_while_what_they_loaded_stays needs Need::Fork,
        a_missing_library_gives_one_message,
    ]
}

/// The file by which a scenario says that it is the test's turn.
const WAITING: &str = ".godot/waiting";

fn door() -> Project {
    let project = Project::fixture("door");
    driver::install(&project.dir()).unwrap();
    project
}

fn judged_door() -> Project {
    let project = door();
    project.mutiny("run").exits(0);
    project
}

/// With a mutant that sleeps for an hour, so that the run never ends by itself.
fn endless_door() -> Project {
    let project = door();
    let sleeper = "static func nap(hours: int) -> void:\n\tif hours > 0:\n\t\tOS.delay_msec(3_600_000)\n";
    let test = "func test_nap() -> void:\n\tpreload(\"res://src/sleeper.gd\").nap(0)\n";
    let settings = project.read("mutiny.toml") + "jobs = 2\ntimeout = 3600\n";
    project.write("src/sleeper.gd", sleeper).write("test/test_sleeper.gd", test).write("mutiny.toml", settings);
    project
}

fn start(project: &Project, scenario: &str) -> Running {
    Running::start(&mut editor(project, scenario))
}

fn editor(project: &Project, scenario: &str) -> std::process::Command {
    let (home, scenario) = (project.root().join("home"), format!("scenarios.gd:{scenario}"));
    driver::editor(&godot::find().unwrap(), &project.dir(), &home, &scenario)
}

#[track_caller]
fn finish(editor: Running) -> Outcome {
    editor.finish().never_mentions("ERROR").never_mentions("WARNING").exits(0).prints("scenario finished")
}

#[track_caller]
fn play(project: &Project, scenario: &str) {
    finish(start(project, scenario));
    #[cfg(target_os = "linux")]
    mutiny_tests::processes::assert_none_outlives(project);
}

fn wait_for_turn(project: &Project, editor: &mut Running) {
    wait_until("the scenario waits", || project.path(WAITING).exists() || editor.has_ended());
}

fn a_run_fills_the_tree_the_card_and_the_gutter() {
    play(&door(), "running_and_browsing");
}

fn the_tree_sorts_by_rank_and_the_card_explains() {
    play(&judged_door(), "ranking_and_explaining");
}

fn markers_follow_edits_and_turn_stale() {
    play(&judged_door(), "editing");
}

fn ignoring_writes_a_comment_that_undo_takes_back() {
    play(&judged_door(), "ignoring");
}

fn suggesting_asks_the_model_of_editor_settings_and_never_the_projects() {
    let variant = "func fits(size: int, width: int) -> bool:\n\treturn width >= size - 1";
    let (project, own, foreign) = (door(), MockModel::new([Reply::variants(&[variant])]), MockModel::new([]));
    let overrides = format!("\n[editor_overrides]\n\nmutiny/suggestions/model_url=\"{}\"\n", foreign.url());
    project.write("project.godot", project.read("project.godot") + &overrides).write(".godot/url", own.url());
    project.edit("mutiny.toml", "comparison", "suggested");
    play(&project, "suggesting");
    assert!(foreign.requests().is_empty() && own.requests()[0].contains("Bearer key-of-the-editor"));
}

fn the_dock_accepts_opens_the_report_and_runs_what_changed() {
    let project = judged_door();
    project.commit();
    let opened = project.path(".godot/opened");
    let path = project.stand_in("xdg-open", &format!("cp \"$1\" '{}'", opened.display()));
    finish(Running::start(editor(&project, "accepting_and_reporting").env("PATH", path)));
    assert!(project.read(".godot/opened").contains("Accepted: doors are never that tight"));
    project.mutiny("score --max-survivors 2").exits(0);
    project.mutiny("score --max-survivors 1").exits(1);
}

fn saving_judges_again() {
    play(&judged_door(), "running_on_save");
}

fn scopes_narrow_a_run_and_problems_show_their_cure() {
    play(&door(), "scopes_and_problems");
}

fn a_new_editor_shows_the_results_of_the_command_line() {
    let project = judged_door();
    play(&project, "showing_saved_results");
    Outcome::of(project.launcher("score").env_remove("GODOT").env("PATH", "/usr/bin:/bin")).exits(0).prints("33.3");
}

fn an_open_editor_notices_the_command_line() {
    let project = door();
    let mut editor = start(&project, "noticing_the_command_line");
    wait_for_turn(&project, &mut editor);
    project.mutiny("run").exits(0);
    finish(editor);
}

fn cancelling_keeps_what_was_judged() {
    let project = endless_door();
    play(&project, "cancelling");
    assert_eq!(project.verdicts("results").status("width {>= => >} size"), "Survived");
}

fn disabling_ends_the_run_and_leaves_nothing() {
    let project = endless_door();
    let mut editor = start(&project, "disabling_and_enabling");
    wait_for_turn(&project, &mut editor);
    #[cfg(target_os = "linux")]
    let processes = mutiny_tests::processes::of(&project);
    _ = fs_err::remove_file(project.path(WAITING));
    finish(editor);
    #[cfg(target_os = "linux")]
    assert_eq!(processes.len(), 1, "only the editor should be left: {processes:#?}");
}

fn quitting_ends_the_run() {
    play(&endless_door(), "quitting_in_mid_run");
}

fn a_missing_library_gives_one_message() {
    let project = door();
    fs_err::remove_file(addon::library_in(&project.dir()).unwrap()).unwrap();
    let outcome = start(&project, "lacking_the_library").finish().exits(0).says("is missing from");
    assert_eq!(outcome.stderr.matches("ERROR").count(), 1, "{outcome}");
}

fn workers_are_kept_while_what_they_loaded_stays() {
    let project = door();
    project.write("mutiny.toml", project.read("mutiny.toml") + "jobs = 1\n");
    let (home, trace) = (project.root().join("home"), project.outside("trace"));
    let scenario = "scenarios.gd:judging_with_kept_workers";
    finish(Running::start(
        driver::editor(&godot::find().unwrap(), &project.dir(), &home, scenario).env("MUTINY_TRACE", &trace),
    ));
    #[cfg(target_os = "linux")]
    mutiny_tests::processes::assert_none_outlives(&project);

    let trace = fs_err::read_to_string(trace).unwrap();
    let of_each_run = trace.split("\"start-up\"").map(|part| part.matches("\"loading\"").count());
    // A parent loads the project and then its preloads. Only the last run, in a new sandbox, starts Godot again.
    assert_eq!(Vec::from_iter(of_each_run), [0, 4, 2]);
}
