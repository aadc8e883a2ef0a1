//! Each mistake exits 2 with a message that names the cause and the cure.

use mutiny_tests::{Outcome, Project, Test, tests};
use std::env;

pub fn all() -> Vec<Test> {
    tests![
        no_godot,
        no_tests,
        no_passing_test,
        a_missing_framework,
        a_command_that_fails_or_is_missing,
        a_path_that_does_not_exist,
        unknown_options_and_values,
        a_library_that_does_not_load,
    ]
}

fn no_godot() {
    let project = Project::corpus("plain");
    Outcome::of(project.launcher("run").env("GODOT", project.outside("nothing"))).refuses(&["GODOT"]);
    project.mutiny("run --godot no-such-godot").refuses(&["no-such-godot"]);

    let path = env::var_os("PATH").unwrap();
    let has_godot = |dir: &std::path::Path| ["godot", "godot4", "godot.exe"].iter().any(|name| dir.join(name).exists());
    let without_godot = env::join_paths(env::split_paths(&path).filter(|dir| !has_godot(dir))).unwrap();
    Outcome::of(project.launcher("run").env_remove("GODOT").env("PATH", without_godot)).refuses(&["GODOT", "PATH"]);
}

fn no_tests() {
    Project::corpus("plain").remove("tests").mutiny("run").refuses(&["test_"]);
}

fn no_passing_test() {
    let project = Project::corpus("plain");
    project.remove("tests/nested").write("tests/test_purse.gd", "extends Node\nfunc test_red():\n\tassert(false)\n");
    project.mutiny("run").refuses(&["pass", "test_red"]);
    project.mutiny("run --allow-failing-tests").refuses(&["pass"]);
}

fn a_missing_framework() {
    let project = Project::corpus("plain");
    project.mutiny("run --runner gut").refuses(&["addons/gut"]);
    project.mutiny("run --runner gdunit4").refuses(&["addons/gdUnit4"]);
}

fn a_command_that_fails_or_is_missing() {
    let project = Project::corpus("plain");
    project.mutiny("run --runner command").refuses(&["--command"]);
    project.mutiny("run --runner command --command no-such-program").refuses(&["no-such-program"]);
    project.mutiny("run --runner command --command false").refuses(&["fail"]);
}

fn a_path_that_does_not_exist() {
    let project = Project::corpus("plain");
    project.write_outside("other.gd", "var a = 1\n");
    project.mutiny("run src/missing.gd").refuses(&["src/missing.gd"]);
    project.mutiny("run src/purse.gd:spend").refuses(&["spend"]);
    project.mutiny("run ../outside/other.gd").refuses(&["other.gd"]);
    project.mutiny("run --tests nowhere").refuses(&["nowhere"]);
    Outcome::of(project.launcher("run --project").arg(project.outside(""))).refuses(&["project.godot"]);
}

fn unknown_options_and_values() {
    let project = Project::corpus("plain");
    project.mutiny("fly").refuses(&["fly"]);
    project.mutiny("run --frsh").refuses(&["--frsh", "--fresh"]);
    project.mutiny("run --operators comparisn").refuses(&["comparisn", "comparison"]);
    project.mutiny("run --isolation thread").refuses(&["thread", "process"]);
    project.mutiny("run --runner jest").refuses(&["jest", "gut"]);
    project.mutiny("run --jobs 0").refuses(&["jobs"]);
    project.mutiny("run --timeout soon").refuses(&["timeout"]);
}

fn a_library_that_does_not_load() {
    let project = Project::corpus("plain");
    let library = xtask::addon::library_in(&project.dir()).unwrap();
    fs_err::write(&library, "not a library").unwrap();
    project.mutiny("run").refuses(&["library"]);
    fs_err::remove_file(&library).unwrap();
    project.mutiny("run").refuses(&["library"]);
}
