//! Explanations, ranking, and the skeletons of tests.

use mutiny_tests::{Need, Project, Test, tests};

const SURVIVOR: &str = "coins {>= => >} price";

pub fn all() -> Vec<Test> {
    tests![
        a_survivor_is_explained_in_the_terminal_and_the_report,
        functions_are_ranked_before_any_run,
        a_plain_skeleton_fails_until_it_is_filled_in,
        a_gut_skeleton_fails_until_it_is_filled_in needs Need::Real("gut".into()),
        a_gdunit4_skeleton_fails_until_it_is_filled_in needs Need::Real("gdUnit4".into()),
    ]
}

fn a_survivor_is_explained_in_the_terminal_and_the_report() {
    const START: &str = "where `coins` is exactly `price`";
    let project = Project::corpus("plain");
    project.mutiny("rank").exits(0).says("rank --functions");
    project.mutiny("run --operators classic").exits(0).prints("1. Survived: src/purse.gd:11").prints(START);
    let id = project.verdicts("results").id(SURVIVOR).to_owned();
    project.mutiny(&format!("show {id}")).exits(0).prints(START).prints("survivors.md#comparison").prints("func test_");
    project.mutiny("rank").exits(0).prints(START).prints("it is at a boundary");
    project.mutiny("rank --top 0").exits(0).prints(&id).never_mentions(START);
    project.mutiny("rank src/fuse.gd").exits(0).never_mentions("purse.gd");

    let report: serde_json::Value = serde_json::from_str(&project.mutiny("results --json -").stdout).unwrap();
    for mutant in report["files"]["src/purse.gd"]["mutants"].as_array().unwrap() {
        let is_undetected = mutant["status"] == "Survived" || mutant["status"] == "NoCoverage";
        assert_eq!(mutant["explanation"]["start"].is_string(), is_undetected, "{mutant}");
        assert_eq!(mutant["rank"]["place"] == 1, mutant["id"] == *id, "{mutant}");
    }
}

fn functions_are_ranked_before_any_run() {
    let project = Project::never_imported("demo_project");
    let ranking = project.remove("test").mutiny("rank --functions --top 99").exits(0).stdout;
    let place = |function: &str| ranking.find(function).unwrap_or_else(|| panic!("{function} is not in\n{ranking}"));
    assert!(place("src/battle.gd:is_heavy_turn") < place("src/deck.gd:_ready"), "{ranking}");
}

fn a_plain_skeleton_fails_until_it_is_filled_in() {
    fills_in(Project::corpus("plain"), "tests/test_a_gate.gd", "tests/test_b_gate.gd");
}

fn a_gut_skeleton_fails_until_it_is_filled_in() {
    let project = Project::corpus("gut_defaults");
    project
        .remove("test")
        .write("test/test_truth.gd", "extends GutTest\n\n\nfunc test_truth():\n\tassert_true(true)\n");
    fills_in(project, "test/test_a_gate.gd", "test/test_b_gate.gd");
}

fn a_gdunit4_skeleton_fails_until_it_is_filled_in() {
    fills_in(Project::corpus("gdunit4"), "test/a_gate_test.gd", "test/b_gate_test.gd");
}

/// The draft's own values, 0 and 0, are at the boundary.
fn fills_in(project: Project, as_printed: &str, filled_in: &str) {
    const RUN: &str = "run src/gate.gd --operators comparison";
    project.write("src/gate.gd", "extends Node\n\n\nfunc fits(a: int, b: int) -> bool:\n\treturn a >= b\n");
    let id = project.verdicts(RUN).id("a {>= => >} b").to_owned();
    let skeleton = project.mutiny(&format!("show {id} --test")).exits(0).stdout;
    let lines = skeleton.lines().filter(|line| !line.contains("Fill in") && !line.starts_with("\t# "));
    let filled = String::from_iter(lines.map(|line| line.replace("\t#", "\t") + "\n"));
    let run = project.write(as_printed, &skeleton).write(filled_in, filled).mutiny(RUN).exits(3);
    run.prints("Set aside: 1 test").prints(as_printed).prints("Fill in this test").prints("1 Killed");
}
