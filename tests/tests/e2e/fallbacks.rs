//! The slower ways, which a run takes when a short cut is not to be had.

use mutiny_tests::{Expected, Need, Outcome, Project, Test, tests};

pub fn all() -> Vec<Test> {
    tests![
        script_errors_are_read_from_stderr_on_an_older_godot needs Need::Fork,
        an_unknown_gut_runs_by_its_command_line needs Need::Real("gut".to_owned()),
        an_old_gdunit4_runs_by_its_command_line needs Need::Real("gdUnit4".to_owned()),
        a_test_that_fails_only_under_the_adapter_still_kills needs Need::Real("gut".to_owned()),
        a_script_of_the_theme_is_mutated_in_new_processes needs Need::Fork,
        a_godot_that_cannot_fork_goes_on_without needs Need::Fork,
        tests_that_end_godot_are_set_aside,
        a_command_that_ignores_the_sandbox_gives_no_survivor,
    ]
}

fn script_errors_are_read_from_stderr_on_an_older_godot() {
    let (project, expected) = (Project::corpus("hazards"), Expected::of("hazards"));
    let mut launcher = project.launcher(&format!("run {} --json -", expected.arguments));
    expected.assert_met_by(&Outcome::of(launcher.env("MUTINY_ERRORS_ON_STDERR", "1")).exits(0).verdicts());
}

fn an_unknown_gut_runs_by_its_command_line() {
    let project = Project::corpus("gut");
    project.write("addons/gut/plugin.cfg", "[plugin]\nversion=\"10.0.0\"\n");
    let run = project
        .mutiny("run addons/tally/src/shop.gd --operators classic --json -")
        .exits(0)
        .says("its own command line");
    assert_eq!((run.verdicts().count("Killed"), run.verdicts().count("Survived")), (2, 2));
}

fn an_old_gdunit4_runs_by_its_command_line() {
    let project = Project::corpus("gdunit4");
    project.write("addons/gdUnit4/plugin.cfg", "[plugin]\nversion=\"6.0.3\"\n");
    let check = "extends GdUnitTestSuite\nfunc test_sum():\n\tassert_int(load('res://sum.gd').of(2, 3)).is_equal(5)\n";
    project.write("sum.gd", "static func of(a, b) -> int:\n\treturn a + b\n");
    project.write("only/sum_test.gd", check);
    let run = project.mutiny("run sum.gd --tests only --json -").exits(0).says("its own command line");
    assert_eq!(run.verdicts().status("{+ => -}"), "Killed");
}

fn a_test_that_fails_only_under_the_adapter_still_kills() {
    let project = Project::corpus("gut");
    let check = "extends GutTest\nfunc test_in_guts_own_scene():\n\tassert_true(get_tree().root.has_node('GutRunner'))\n\
                 \tassert_true(Tally.new().is_same(0))\n";
    project.write("addons/tally/checks/check_scene.spec.gd", check);
    let run = project.mutiny("run addons/tally/src/tally.gd:is_same --json -").exits(0).says("test_in_guts_own_scene");
    assert_eq!(run.verdicts().status("{== => !=}"), "Killed");
}

fn tests_that_end_godot_are_set_aside() {
    let (project, expected) = (Project::corpus("plain"), Expected::of("plain"));
    let suite = "extends Node\nfunc test_quits():\n\tget_tree().quit()\n\
                 func test_kills_godot():\n\tOS.kill(OS.get_process_id())\n";
    project.write("tests/test_a_endings.gd", suite);
    let run = project.mutiny(&format!("run {}", expected.arguments)).exits(3);
    run.mentions("test_quits").mentions("test_kills_godot");
    expected.assert_met_by(&project.mutiny("results --json -").verdicts());
}

fn a_command_that_ignores_the_sandbox_gives_no_survivor() {
    let project = Project::corpus("plain");
    project.mutiny("run --command true").refuses(&["every script broken"]);
    assert_eq!(project.mutiny("results --json -").verdicts().count("Survived"), 0);
}

fn a_script_of_the_theme_is_mutated_in_new_processes() {
    let project = Project::corpus("plain");
    let theme = "[gd_resource type=\"Theme\" format=3]\n[ext_resource type=\"Script\" path=\"res://src/look.gd\" id=\"1\"]\n\
                 [resource]\nscript = ExtResource(\"1\")\n";
    project
        .write("look.tres", theme)
        .write("project.godot", project.read("project.godot") + "[gui]\ntheme/custom=\"res://look.tres\"\n");
    project
        .write("src/look.gd", "extends Theme\nstatic func is_long(lines: int) -> bool:\n\treturn lines > 9 and true\n");
    project.write("tests/test_look.gd", "func test_long():\n\tassert(not load('res://src/look.gd').is_long(9))\n");
    let run = project.mutiny("run src/look.gd --operators classic --json -").exits(0).says("look.gd as it starts");
    assert_eq!((run.verdicts().status("{> => >=}"), run.verdicts().status("{true => false}")), ("Killed", "Survived"));
}

/// Like the .NET runtime, the library here maps memory that each fork would share.
fn a_godot_that_cannot_fork_goes_on_without() {
    let (project, expected) = (Project::corpus("plain"), Expected::of("plain"));
    let source = "#include <sys/mman.h>\n__attribute__((constructor)) static void share(void) {\n\
                  mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0); }\n";
    let library = project.write_outside("share.c", source).outside("share.so");
    let mut compile = std::process::Command::new("cc");
    Outcome::of(compile.arg("-shared").arg(project.outside("share.c")).arg("-o").arg(&library)).exits(0);
    let mut launcher = project.launcher(&format!("run {} --json -", expected.arguments));
    let run = Outcome::of(launcher.env("LD_PRELOAD", library)).exits(0).says("Forking does not work here");
    expected.assert_met_by(&run.says("shared memory").verdicts());
}
