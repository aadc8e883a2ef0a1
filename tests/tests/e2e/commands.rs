//! Each command, and the exit codes of a run that finishes.

use mutiny_tests::{Expected, Outcome, Project, Test, tests};

const SURVIVOR: &str = "coins {>= => >} price";
const KILLED: &str = "coins {+= => -=} amount";

pub fn all() -> Vec<Test> {
    tests![
        run_shows_survivors_and_a_summary,
        run_reports_on_its_part_and_keeps_the_rest,
        run_with_nothing_to_judge_succeeds,
        the_report_follows_the_schema,
        saved_results_are_read_without_running_anything,
        list_needs_no_tests_and_no_import,
        paths_name_files_folders_and_functions,
        ids_survive_an_edit_elsewhere,
        a_failed_gate_exits_1,
        failing_tests_exit_3_unless_allowed,
        doctor_says_what_a_run_would_use,
        clean_removes_only_what_mutiny_made,
        help_names_every_command,
    ]
}

fn run_shows_survivors_and_a_summary() {
    let run = Project::corpus("plain").mutiny("run --operators classic").exits(0);
    let shown = run.prints("src/purse.gd:11").prints("return coins >= price").prints("^").prints("66.7%");
    assert!(!shown.stdout.contains("coins += amount"), "a killed mutant is shown\n{shown}");
    assert!(!shown.stderr.contains(['\r', '\x1b']), "a log gets plain lines\n{shown}");
}

fn run_reports_on_its_part_and_keeps_the_rest() {
    let project = Project::corpus("plain");
    assert_eq!(project.verdicts("run src/purse.gd --operators classic").files(), ["src/purse.gd"]);
    project.mutiny("score").exits(0).prints("50");
    assert_eq!(project.verdicts("run src/fuse.gd --operators classic").files(), ["src/fuse.gd"]);
    Expected::of("plain").assert_met_by(&project.verdicts("results"));
}

fn run_with_nothing_to_judge_succeeds() {
    assert_eq!(Project::corpus("plain").verdicts("run --operators modulo").total(), 0);
}

fn the_report_follows_the_schema() {
    let project = Project::corpus("plain");
    let file = project.outside("a report.json");
    Outcome::of(project.launcher("run src/purse.gd --json").arg(&file)).exits(0);
    let report: serde_json::Value = serde_json::from_slice(&fs_err::read(file).unwrap()).unwrap();
    assert_eq!(report["schemaVersion"], "2");
    assert!(report["thresholds"]["high"].is_number());
    assert_eq!(report["files"]["src/purse.gd"]["source"], project.read("src/purse.gd"));

    let tests = report["testFiles"]["tests/test_purse.gd"]["tests"].as_array().unwrap();
    let earning = &tests.iter().find(|test| test["name"] == "test_earning").unwrap()["id"];
    let mutants = report["files"]["src/purse.gd"]["mutants"].as_array().unwrap();
    let mutant = mutants.iter().find(|mutant| mutant["mutatorName"] == "compound-assign").unwrap();
    assert_eq!(mutant["coveredBy"], serde_json::json!([earning]));
    assert_eq!(mutant["killedBy"], serde_json::json!([earning]));
}

fn saved_results_are_read_without_running_anything() {
    let project = Project::corpus("plain");
    let verdicts = project.verdicts("run --operators classic");
    project.remove("tests");
    assert_eq!(project.verdicts("results").statuses(), verdicts.statuses());
    project.mutiny("results").exits(0).prints("return coins >= price");
    project.mutiny("score").exits(0).prints("66.7");
    project.mutiny(&format!("show {}", verdicts.id(SURVIVOR))).exits(0).prints("Survived").prints("src/purse.gd");
    project.mutiny(&format!("show {}", verdicts.id(KILLED))).exits(0).prints("Killed").prints("test_earning");
    project.mutiny("show nosuchid").refuses(&["nosuchid"]);
}

fn list_needs_no_tests_and_no_import() {
    let project = Project::never_imported("tests/projects/puppet");
    let before = project.remove("test").snapshot();
    project.mutiny("list").exits(0).prints("src/sums.gd");
    let listed = project.verdicts("list");
    assert_eq!(listed.files(), ["src/sums.gd", "src/turnstile.gd"]);
    assert_eq!(listed.count("Pending"), listed.total());
    before.assert_unchanged();
}

fn paths_name_files_folders_and_functions() {
    let project = Project::never_imported("tests/projects/puppet");
    assert_eq!(project.verdicts("list").files(), ["src/sums.gd", "src/turnstile.gd"]);
    assert_eq!(project.verdicts("list res://src/sums.gd").files(), ["src/sums.gd"]);
    assert_eq!(project.verdicts("list src --exclude **/sums.gd").files(), ["src/turnstile.gd"]);
    assert_eq!(project.verdicts("list addons/autosave").files(), ["addons/autosave/autosave.gd"]);
    let function = project.verdicts("list src/sums.gd:total --operators classic");
    assert_eq!(function.statuses().into_keys().collect::<Vec<_>>(), ["src/sums.gd:5  return a {+ => -} b"]);
}

fn ids_survive_an_edit_elsewhere() {
    let project = Project::corpus("plain");
    let before = project.verdicts("list");
    project.edit("src/purse.gd", "coins += amount", "if amount > 0:\n\t\tcoins += amount");
    assert_eq!(project.verdicts("list").id(SURVIVOR), before.id(SURVIVOR));
}

fn a_failed_gate_exits_1() {
    let project = Project::corpus("plain");
    for (gate, code) in
        [("--min-score 67", 1), ("--min-score 66", 0), ("--max-survivors 1", 1), ("--max-survivors 2", 0)]
    {
        project.mutiny(&format!("run --operators classic {gate}")).exits(code);
    }
}

fn failing_tests_exit_3_unless_allowed() {
    let project = Project::corpus("plain");
    project.edit("tests/test_purse.gd", "assert(not purse.can_pay(1))", "assert(purse.can_pay(1))");
    let run = project.mutiny("run --json -").exits(3).says("test_an_empty_purse_pays_nothing");
    assert_eq!(run.verdicts().status(KILLED), "Killed");
    project.mutiny("run --allow-failing-tests").exits(0);
    project.mutiny("run --min-score 100").exits(3);
}

fn doctor_says_what_a_run_would_use() {
    let project = Project::corpus("plain");
    project
        .mutiny("doctor --isolation process")
        .exits(0)
        .prints("4.")
        .prints("plain")
        .prints("tests")
        .prints("process");
    project.remove("tests").mutiny("doctor").exits(2).mentions("test_");
}

fn clean_removes_only_what_mutiny_made() {
    let project = Project::corpus("plain");
    project.mutiny("run").exits(0);
    let before = mutiny_tests::Snapshot::of(project.root(), &["project/.godot/mutiny"]);
    project.mutiny("clean").exits(0);
    before.assert_unchanged();
    let left = walkdir::WalkDir::new(project.path(".godot/mutiny")).into_iter().flatten();
    let kept: Vec<_> = left.filter(|entry| entry.depth() > 0 && entry.file_name() != "lock").collect();
    assert!(kept.is_empty(), "clean left {kept:?}");
    project.mutiny("results").never_mentions("purse.gd");
}

fn help_names_every_command() {
    let help = Project::corpus("plain").mutiny("--help").exits(0);
    ["run", "list", "results", "score", "show", "rerun", "doctor", "clean"].into_iter().fold(help, Outcome::prints);
}
