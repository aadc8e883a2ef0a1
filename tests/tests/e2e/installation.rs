//! What having the addon does to a project, and the ways in which it can be started.

use mutiny_tests::{Outcome, Project, Test, tests};

pub fn all() -> Vec<Test> {
    tests![
        the_demo_has_kills_and_survivors_without_an_import,
        a_first_import_is_clean_and_the_game_never_loads_the_library,
        the_direct_form_starts_no_autoload,
        the_launcher_works_from_any_folder,
    ]
}

fn the_demo_has_kills_and_survivors_without_an_import() {
    let project = Project::never_imported("demo_project");
    let before = project.snapshot();
    let verdicts = project.verdicts("run");
    before.assert_unchanged();
    verdicts.assert_complete();
    assert_eq!(verdicts.status("return health {> => >=} 0"), "Killed");
    assert_eq!(verdicts.status("_items.size() {>= => >} CAPACITY"), "Survived");
    assert_eq!(verdicts.status("CAPACITY: int = {3 => 4}"), "Ignored");
}

fn a_first_import_is_clean_and_the_game_never_loads_the_library() {
    let project = Project::never_imported("demo_project");
    project.godot("--import").exits(0).never_mentions("ERROR");

    let spy = "extends Node\nfunc _ready():\n\tprint('extensions: ', GDExtensionManager.get_loaded_extensions())\n";
    project.write("spy.gd", spy).write("override.cfg", "[autoload]\nSpy=\"res://spy.gd\"\n");
    project.godot("--quit-after 3").exits(0).prints("extensions: []").never_mentions("ERROR");
}

fn the_direct_form_starts_no_autoload() {
    let project = Project::fixture("puppet");
    let save = || fs_err::read_to_string(project.user_dir().join("slot.save")).unwrap();
    let original = save();
    project.godot("--quiet -s addons/mutiny/cli.gd -- run --json -").exits(0).verdicts().assert_complete();
    assert_eq!(save(), original);

    project.write("other.gd", "extends SceneTree\n").godot("--quit-after 1 -s other.gd").exits(0);
    assert_eq!(save(), "overwritten", "any other script does start the autoload");
}

fn the_launcher_works_from_any_folder() {
    let project = Project::corpus("plain");
    let listed = Outcome::of(project.launcher("list src/purse.gd --json -").current_dir(project.outside("")));
    assert_eq!(listed.exits(0).verdicts().files(), ["src/purse.gd"]);
}
