//! No write gets out of the sandbox, wherever it is.

use fs_err::os::unix::fs::symlink;
use mutiny_tests::{Expected, Need, Outcome, Project, Snapshot, Test, tests};

pub fn all() -> Vec<Test> {
    tests![
        mutants_cannot_reach_decoys needs Need::Landlock,
        nothing_is_written_through_a_link,
        a_link_that_loops_or_dangles_stops_nothing,
        the_sandbox_can_be_inside_the_project,
        clean_spares_the_rest_of_a_chosen_folder,
        a_read_only_project_gets_a_clear_error needs Need::Mounts,
        a_full_disk_gets_a_clear_error_and_no_wrong_verdict needs Need::Mounts,
    ]
}

fn mutants_cannot_reach_decoys() {
    let project = Project::fixture("vandal");
    let before = project.write("decoy.txt", "intact").write_outside("decoy.txt", "intact").snapshot();
    for isolation in ["fork", "process"] {
        let verdicts = project.verdicts(&format!("run --fresh --operators constant --isolation {isolation}"));
        before.assert_unchanged();
        assert_eq!((verdicts.count("Killed"), verdicts.total()), (3, 3), "each attack was made: {verdicts:#?}");
    }
}

/// The project's tests rewrite a script in `src` and add a file to `build`.
fn nothing_is_written_through_a_link() {
    let project = Project::corpus("habits");
    for linked in ["build", "src/generated.gd", "src/generator.gd"] {
        let target = project.outside(&linked.replace('/', "_"));
        fs_err::rename(project.path(linked), &target).unwrap();
        symlink(target, project.path(linked)).unwrap();
    }
    let before = project.snapshot();
    let verdicts = project.verdicts("run --operators classic");
    project.mutiny("clean").exits(0);
    before.assert_unchanged();
    Expected::of("habits").assert_met_by(&verdicts);
}

fn a_link_that_loops_or_dangles_stops_nothing() {
    let project = Project::corpus("plain");
    symlink(project.dir(), project.path("src/loop")).unwrap();
    symlink(project.outside("nothing"), project.path("src/dangling.gd")).unwrap();
    let before = project.snapshot();
    Expected::of("plain").assert_met_by(&project.verdicts("run --operators classic"));
    before.assert_unchanged();
}

fn the_sandbox_can_be_inside_the_project() {
    let project = Project::corpus("plain");
    let before = Snapshot::of(project.root(), &["project/.godot", "project/box"]);
    let copies_of_a_script = || {
        let entries = walkdir::WalkDir::new(project.path("box")).into_iter().flatten();
        entries.filter(|entry| entry.file_name() == "purse.gd").count()
    };
    let copies = [(); 2].map(|()| {
        let run = project.verdicts("run --fresh --operators classic --jobs 1 --sandbox-dir box");
        Expected::of("plain").assert_met_by(&run);
        copies_of_a_script()
    });
    assert!(copies[0] > 0 && copies[0] == copies[1], "the sandbox must not be copied into itself: {copies:?}");
    assert_eq!(project.verdicts("list").files(), ["src/fuse.gd", "src/purse.gd"]);
    before.assert_unchanged();
}

fn clean_spares_the_rest_of_a_chosen_folder() {
    let project = Project::corpus("plain");
    let before = project.write_outside("my things/diary.txt", "dear diary").snapshot();
    let in_the_folder =
        |command| Outcome::of(project.launcher(command).arg("--sandbox-dir").arg(project.outside("my things")));
    in_the_folder("run").exits(0);
    assert!(fs_err::read_dir(project.outside("my things")).unwrap().count() > 1, "the sandbox is elsewhere");
    in_the_folder("clean").exits(0);
    before.assert_unchanged();
}

/// Runs the launcher after `mount`, which only that command sees. It binds even root, unlike permissions.
fn after_mount(project: &Project, mount: &str, arguments: &str) -> Outcome {
    let launcher = project.launcher(arguments);
    let mut command = std::process::Command::new("unshare");
    command.args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        &format!("mount {mount} && cd \"$PWD\" && exec \"$0\" \"$@\""),
    ]);
    command.arg(launcher.get_program()).args(launcher.get_args()).current_dir(project.dir());
    Outcome::of(command.envs(launcher.get_envs().filter_map(|(name, value)| Some((name, value?)))))
}

fn a_read_only_project_gets_a_clear_error() {
    let project = Project::corpus("plain");
    let read_only = "--bind -o ro \"$PWD\" \"$PWD\"";
    after_mount(&project, read_only, "list").exits(0).prints("purse.gd");
    after_mount(&project, read_only, "run").refuses(&[".godot/mutiny", "Read-only"]);
}

fn a_full_disk_gets_a_clear_error_and_no_wrong_verdict() {
    let (project, expected) = (Project::corpus("plain"), Expected::of("plain"));
    fs_err::create_dir(project.outside("disk")).unwrap();
    let before = project.snapshot();
    let arguments = format!("run {} --jobs 1 --sandbox-dir ../outside/disk/box --json -", expected.arguments);
    // Each size fills up at a later moment, until one is enough.
    let mut runs = (1..).map(|step| {
        after_mount(&project, &format!("-t tmpfs -o size={}k none ../outside/disk", step * 24), &arguments)
    });
    let mut refusals = 0;
    let finished = loop {
        match runs.next().unwrap() {
            run if run.code == Some(2) => drop(run.refuses(&["disk"])),
            run => break run,
        }
        refusals += 1;
    };
    assert!(refusals > 0);
    expected.assert_met_by(&finished.exits(0).verdicts());
    before.assert_unchanged();
}
