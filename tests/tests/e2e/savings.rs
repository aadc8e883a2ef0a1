//! Work that is done once ahead of many children, or spared the framework, changes no verdict.

use mutiny_tests::{Need, Outcome, Project, Test, tests};

const SETTINGS_SUITE: &str = r#"extends GdUnitTestSuite

func before() -> void:
	ProjectSettings.set_setting("own/list", [1])

func test_changes_settings() -> void:
	ProjectSettings.set_setting("application/config/name", "changed")
	ProjectSettings.set_setting("own/new", 1)
	await get_tree().process_frame
	ProjectSettings.set_setting("application/config/version", "changed")
	ProjectSettings.get_setting("own/list").append(2)

func test_finds_the_old_ones_put_back() -> void:
	assert_str(ProjectSettings.get_setting("application/config/name")).is_equal("gdunit4")
	assert_str(ProjectSettings.get_setting("application/config/version")).is_empty()
	assert_array(ProjectSettings.get_setting("own/list")).is_equal([1])
	assert_int(ProjectSettings.get_setting("own/new")).is_equal(1)
"#;

pub fn all() -> Vec<Test> {
    let with_gdunit4 = tests![gdunit4_puts_settings_back_between_tests, only_the_projects_own_random_numbers_count];
    let mut all = Vec::from_iter(with_gdunit4.into_iter().map(|test| test.needs(Some(Need::Real("gdUnit4".into())))));
    all.extend(tests![code_that_runs_as_a_test_loads_a_script_is_judged_while_the_test_does]);
    all
}

fn gdunit4_puts_settings_back_between_tests() {
    let project = Project::corpus("gdunit4");
    project.write("test/settings_spec.gd", SETTINGS_SUITE);
    project.mutiny("run src/tank.gd:pour").exits(0).never_mentions("command line");
    let by_gdunit4 = "-s addons/gdUnit4/bin/GdUnitCmdTool.gd --ignoreHeadlessMode -a test/settings_spec.gd";
    project.godot(by_gdunit4).exits(0);
}

fn only_the_projects_own_random_numbers_count() {
    let project = Project::corpus("gdunit4");
    let repeats_tests = |trace: &str| {
        let trace = project.outside(trace);
        Outcome::of(project.launcher("run src/tank.gd:pour --fresh").env("MUTINY_TRACE", &trace)).exits(0);
        fs_err::read_to_string(trace).unwrap().contains("\"repeats\"")
    };
    assert!(!repeats_tests("steady"));
    project.write("test/tank_suite_base.gd", project.read("test/tank_suite_base.gd") + "\nvar _coin := randi()\n");
    assert!(repeats_tests("chancy"));
}

fn code_that_runs_as_a_test_loads_a_script_is_judged_while_the_test_does() {
    let project = Project::fixture("door");
    project.write("src/sums.gd", "static func sum(a: int, b: int) -> int:\n\treturn a + b\n");
    project.write("src/table.gd", "static var five: int = preload('res://src/sums.gd').sum(2, 3)\n");
    let test = |body: &str| project.write("test/test_table.gd", format!("func test_table():\n\t{body}\n"));
    let status =
        || project.verdicts("run src/sums.gd --operators arithmetic --fresh").status("a {+ => -} b").to_owned();
    test("assert(load('res://src/table.gd').five == 5)");
    assert_eq!([status(), status()], ["Killed"; 2]);
    test("pass");
    assert_eq!(status(), "NoCoverage");
}
