//! The zip that users install, and what becomes of it in their game.

use crate::pull_requests::action;
use mutiny_tests::{Need, Outcome, Project, Test, tests};
use std::path::Path;
use std::process::Command;
use xtask::{addon, dist, files};

const PRESET: &str = r#"[preset.0]
name="Game"
platform="Linux"
export_filter="all_resources"
include_filter="*"
exclude_filter=""
[preset.0.options]
"#;

pub fn all() -> Vec<Test> {
    tests![the_zip_runs_once_it_is_unzipped needs Need::Program("unzip"), an_exported_game_holds_nothing_of_the_addon]
}

fn the_zip_runs_once_it_is_unzipped() {
    let libraries = files::checkout().join(addon::DIR).join("bin");
    let zip = dist::pack(&libraries, Path::new(env!("CARGO_TARGET_TMPDIR"))).unwrap();
    let project = Project::never_imported("corpus/plain");
    project.remove("addons");
    let listing = Outcome::of(Command::new("unzip").arg("-Z1").arg(&zip)).exits(0).stdout;
    assert!(listing.lines().all(|name| name.starts_with("addons/mutiny/")), "{listing}");
    Outcome::of(Command::new("unzip").arg(&zip).current_dir(project.dir())).exits(0);
    project.verdicts("run").assert_complete();

    let licences = project.read("addons/mutiny/THIRD-PARTY-LICENSES.txt");
    for wanted in ["\ngodot-core ", "MPL-2.0", "\ntree-sitter ", "\nmutation-testing-elements ", "\nlit "] {
        assert!(licences.contains(wanted), "{wanted}");
    }
    assert!(project.read("addons/mutiny/plugin.cfg").contains(concat!("\"", env!("CARGO_PKG_VERSION"), "\"")));

    if cfg!(target_os = "linux") {
        // The Action asks for the release of its own version, and `$9` is the folder for it.
        let download = format!("mkdir -p \"$9\" && cp '{}'/\"$7\" \"$9\"", zip.parent().unwrap().display());
        let path = project.remove("addons").stand_in("gh", &download);
        Outcome::of(action(&project, &[]).env("PATH", path).env("MUTINY_REPOSITORY", "a/b")).exits(0).prints("Score");
    }
}

fn an_exported_game_holds_nothing_of_the_addon() {
    let project = Project::corpus("plain");
    project.write("export_presets.cfg", PRESET).godot("--export-pack Game ../outside/game.zip").exits(0);
    let pack = fs_err::read(project.outside("game.zip")).unwrap();
    let holds = |name: &str| pack.windows(name.len()).any(|window| window == name.as_bytes());
    assert!(holds("src/purse.gd") && !holds("addons/mutiny"));
}
