use super::*;
use crate::Error;

#[test]
fn copies_what_a_run_needs() {
    let mut fixture = Fixture::new();
    fixture.options.report_files = vec![fixture.path("game/report.json")];
    fixture.edit(
        "mkdir -p .git .godot/editor .godot/mono/temp/bin .godot/mono/temp/obj addons/mutiny
         touch .git/HEAD .godot/editor/x .godot/mono/temp/bin/game.dll .godot/mono/temp/obj/x addons/mutiny/old.gd
         touch report.json; echo data.json > .gitignore; mkfifo pipe",
    );
    let mirror = fixture.mirror();
    let copied = snapshot(mirror.project_dir());
    for present in
        ["empty", "data.json", ".godot/imported/x.ctex", ".godot/mono/temp/bin/game.dll", "addons/mutiny/host.gd"]
    {
        assert!(copied.contains_key(present), "{present}");
    }
    for absent in [".git", ".godot/editor", ".godot/mutiny", ".godot/mono/temp/obj", "report.json", "pipe"] {
        assert!(!copied.contains_key(absent), "{absent}");
    }
    assert!(!copied.keys().any(|key| key.ends_with("old.gd") || key.ends_with(".so")));

    let [copy, original] =
        [mirror.project_dir(), &fixture.path("game")].map(|dir| dir.join("tool.sh").metadata().unwrap());
    assert_eq!((copy.mode() & 0o777, copy.mtime()), (0o755, original.mtime()));
    assert_ne!(copy.ino(), original.ino());
}

#[test]
fn copies_what_links_lead_to() {
    let fixture = Fixture::new();
    fixture.edit("ln -s src/a.gd file; ln -s ../addon folder; ln -s .. src/loop; ln -s .. up; ln -s self self; ln -s no dangling");
    let mirror = fixture.mirror();
    assert_eq!(text(mirror.project_dir().join("file")), "var a\n");
    let copied = snapshot(mirror.project_dir());
    assert!(copied.contains_key("folder/host.gd") && copied.contains_key("up/addon/host.gd"));
    assert!(!["src/loop", "up/game", "self", "dangling"].iter().any(|key| copied.contains_key(*key)));
    assert!(!copied.keys().any(|key| mirror.project_dir().join(key).is_symlink()));
}

#[test]
fn follows_the_users_edits_and_copies_nothing_else() {
    let fixture = Fixture::new();
    let dir = fixture.mirror().project_dir().to_owned();
    let untouched = stamp::Stamp::at(&dir.join("big.bin")).unwrap();
    fixture.edit("echo 'var z' > src/a.gd; touch -t 202001010000 src/a.gd; rm -r src/deep data.json; mkdir data.json; touch src/deep");
    fixture.mirror();
    assert_eq!(text(dir.join("src/a.gd")), "var z\n");
    assert!(dir.join("data.json").is_dir() && dir.join("src/deep").is_file());
    assert_eq!(stamp::Stamp::at(&dir.join("big.bin")).unwrap(), untouched);
}

#[test]
fn trusts_nothing_that_a_killed_run_left() {
    let fixture = Fixture::new();
    let dir = fixture.mirror().project_dir().to_owned();
    let clean = snapshot(&dir);
    for damage in [
        "echo 'var ?' > src/a.gd; : > big.bin; rm -r src/deep; touch stray",
        "echo x > src/a.gd; echo '{' > ../../manifest.json",
    ] {
        sh(&dir, damage);
        fixture.mirror();
        assert_eq!(snapshot(&dir), clean);
    }
}

#[test]
fn the_fingerprint_follows_content() {
    let mut fixture = Fixture::new();
    fixture.options.report_files = vec![fixture.path("game/out/report.json")];
    let mut last = fixture.mirror().fingerprint().to_owned();
    for (edit, counts) in [
        ("touch src/a.gd", false),
        ("echo new > .godot/imported/x.ctex", false),
        ("mkdir out; touch out/report.json", false),
        ("echo 'var c' > src/a.gd", true),
        ("mv data.json moved.json", true),
        ("rmdir empty", true),
        ("echo pass >> ../addon/host.gd", true),
    ] {
        fixture.edit(edit);
        let now = fixture.mirror().fingerprint().to_owned();
        assert_eq!(now != last, counts, "{edit}");
        last = now;
    }
}

#[test]
fn switches_file_logging_off() {
    let fixture = Fixture::new();
    fixture.edit("printf '[debug]\\nfile_logging/enable_file_logging.linux=true' > override.cfg");
    let mirror = fixture.mirror();
    assert!(text(mirror.project_dir().join("project.godot")).ends_with("enable_file_logging.pc=false\n"));
    assert!(text(mirror.project_dir().join("override.cfg")).ends_with("enable_file_logging.linux=false\n"));
}

#[test]
fn a_sandbox_inside_the_project_is_never_mirrored() {
    let mut fixture = Fixture::new();
    let clean = snapshot(fixture.mirror().project_dir());
    fixture.options.sandbox_dir = Some(fixture.path("game/src"));
    assert_eq!(snapshot(fixture.mirror().project_dir()), clean);
    assert!(root::locate(&fixture.project(), &fixture.options).join(".gdignore").exists());
    fixture.options.sandbox_dir = None;
    assert_eq!(snapshot(fixture.mirror().project_dir()), clean);
}

#[test]
fn clean_removes_only_what_mutiny_made() {
    let mut fixture = Fixture::new();
    fixture.mirror();
    fixture.options.sandbox_dir = Some(fixture.path("scratch"));
    run(&cell_of(&fixture.mirror(), 0), "chmod 0 src");
    fixture.edit("touch ../scratch/mine .godot/mutiny/godot-path .godot/mutiny/results.jsonl");

    let project = fixture.project();
    assert_eq!(clean(&project, &fixture.options).unwrap().len(), 3);
    assert_eq!(Vec::from_iter(snapshot(&fixture.path("scratch")).into_keys()), ["", "mine"]);
    assert!(project.state_dir().join("godot-path").exists());

    let _lock = Lock::acquire(&project).unwrap();
    assert!(matches!(clean(&project, &fixture.options), Err(Error::Busy(_))));
}

#[test]
fn clean_does_not_follow_a_link() {
    let fixture = Fixture::new();
    fixture.edit("ln -s ../src .godot/mutiny");
    assert!(matches!(clean(&fixture.project(), &fixture.options), Err(Error::Setup(_))));
    assert!(fixture.path("game/src/a.gd").exists());
}

#[test]
fn a_full_or_read_only_disk_names_the_cure() {
    for code in [libc::ENOSPC, libc::EROFS] {
        let error = root::explain(std::io::Error::from_raw_os_error(code).into());
        assert!(matches!(error, Error::Setup(message) if message.contains("--sandbox-dir")));
    }
}
