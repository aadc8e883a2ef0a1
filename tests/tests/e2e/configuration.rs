//! `mutiny.toml`, and the options that say where things are.

use mutiny_tests::{Outcome, Project, Test, tests};

pub fn all() -> Vec<Test> {
    tests![
        the_file_sets_options_and_a_flag_wins,
        an_unknown_key_names_the_nearest,
        a_broken_file_is_named,
        the_file_cannot_make_mutiny_write_outside,
        tests_can_be_anywhere,
        another_project_needs_no_addon,
    ]
}

fn the_file_sets_options_and_a_flag_wins() {
    let project = Project::corpus("plain");
    project.write("mutiny.toml", "operators = [\"comparison\"]\n");
    assert_eq!(project.verdicts("list").files(), ["src/purse.gd"]);
    assert_eq!(project.verdicts("list --operators constant").files(), ["src/fuse.gd"]);
    project.write("mutiny.toml", "exclude = [\"src/purse.gd\"]\n");
    assert_eq!(project.verdicts("list").files(), ["src/fuse.gd"]);
}

fn an_unknown_key_names_the_nearest() {
    let project = Project::corpus("plain");
    project.write("mutiny.toml", "isolaton = \"fork\"\n").mutiny("run").refuses(&[
        "mutiny.toml",
        "isolaton",
        "isolation",
    ]);
}

fn a_broken_file_is_named() {
    let project = Project::corpus("plain");
    for text in ["jobs = ", "jobs = \"many\""] {
        project.write("mutiny.toml", text).mutiny("run").refuses(&["mutiny.toml"]);
    }
}

fn the_file_cannot_make_mutiny_write_outside() {
    let project = Project::corpus("plain");
    let absolute = format!("sandbox-dir = {:?}", project.outside("box"));
    for text in ["sandbox-dir = \"../outside/box\"", "json = \"../outside/report.json\"", &absolute] {
        let before = project.write("mutiny.toml", text).snapshot();
        project.mutiny("run").refuses(&["mutiny.toml"]);
        before.assert_unchanged();
    }
}

fn tests_can_be_anywhere() {
    let project = Project::corpus("plain");
    fs_err::rename(project.path("tests"), project.path("checks")).unwrap();
    let verdicts = project.verdicts("run --runner plain --tests checks");
    verdicts.assert_complete();
    assert_eq!(verdicts.files(), ["src/fuse.gd", "src/purse.gd"]);
}

fn another_project_needs_no_addon() {
    let (host, other) = (Project::fixture("puppet"), Project::corpus("plain"));
    let before = [host.snapshot(), other.remove("addons").snapshot()];
    let verdicts = Outcome::of(host.launcher("run --json - --project").arg(other.dir())).exits(0).verdicts();
    verdicts.assert_complete();
    assert_eq!(verdicts.files(), ["src/fuse.gd", "src/purse.gd"]);
    before.iter().for_each(|snapshot| snapshot.assert_unchanged());
}
