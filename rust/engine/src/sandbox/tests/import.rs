use super::*;
use crate::{Error, Result};

/// An imported project: a class with a UID, and an asset.
const IMPORTED: &str = r#"
    printf 'class_name Hero\nextends Node\n' > hero.gd && echo uid://b > hero.gd.uid
    printf 'list=[{\n"base": &"Node",\n"class": &"Hero",\n"path": "res://hero.gd"\n}]' > .godot/global_script_class_cache.cfg
    printf '\1\0\0\0\1\0\0\0\0\0\0\0\15\0\0\0res://hero.gd' > .godot/uid_cache.bin
    : > icon.svg && printf '[deps]\ndest_files=["res://.godot/imported/x.ctex"]\n' > icon.svg.import
    echo 'source_md5="d41d8cd98f00b204e9800998ecf8427e"' > .godot/imported/icon.svg-218a8f2b3041327d8a5756f3a245f83b.md5
"#;
const SCAN: &str = "mkdir -p .godot/editor; touch .godot/editor/filesystem_cache10";

fn import_with(fixture: &Fixture, godot: &str, cancel: &Cancel) -> Result<Mirror> {
    // Written by another process, so that no fork of this one has it open when it is started.
    fs_err::write(fixture.path("godot.txt"), format!("#!/bin/sh\n{godot}\n")).unwrap();
    fixture.edit("cp ../godot.txt ../godot; chmod +x ../godot");
    let mut mirror = fixture.mirror();
    mirror.import(&fixture.path("godot"), cancel).map(|()| mirror)
}

fn import(fixture: &Fixture, godot: &str) -> Result<Mirror> {
    import_with(fixture, godot, &Cancel::default())
}

#[test]
fn content_decides_whether_to_import() {
    for (edit, is_needed) in [
        ("find . -exec touch {} +", false),
        ("echo 'var health' >> hero.gd", false),
        ("echo 'extends Node' > base.gd; printf 'class_name Hero extends \"base.gd\"' > hero.gd", false),
        ("mkdir raw; touch raw/.gdignore raw/new.png .hidden.png", false),
        ("cp hero.gd twin.gd; cp hero.gd.uid twin.gd.uid", false),
        ("touch Hero.cs; echo uid://e > Hero.cs.uid", false),
        ("rm -r .godot", true),
        ("echo 'class_name New' > new.gd", true),
        ("echo 'class_name Hero extends Node2D' > hero.gd", true),
        ("mv hero.gd src", true),
        ("echo uid://c > hero.gd.uid", true),
        ("echo '[gd_scene format=3 uid=\"uid://d\"]' > new.tscn", true),
        ("touch new.PNG", true),
        ("echo changed > icon.svg", true),
        ("rm .godot/imported/x.ctex", true),
        ("touch native.gdextension", true),
    ] {
        let fixture = Fixture::new();
        fixture.edit(IMPORTED);
        assert!(!fixture.mirror().needs_import().unwrap());
        fixture.edit(edit);
        assert_eq!(fixture.mirror().needs_import().unwrap(), is_needed, "{edit}");
    }
}

#[test]
fn products_stay_until_the_users_files_change() {
    let fixture = Fixture::new();
    fixture.edit(IMPORTED);
    fixture.edit(
        "mkdir ../products; mv icon.svg.import .godot ../products; mkdir .godot; echo stale > .godot/uid_cache.bin",
    );
    let fingerprint = fixture.mirror().fingerprint().to_owned();
    let godot = format!("cp -R {}/. .; {SCAN}; echo x > hero.gd; kill -ABRT $$", fixture.path("products").display());
    assert!(!import(&fixture, &godot).unwrap().needs_import().unwrap());

    fixture.edit("touch .godot/uid_cache.bin");
    let mirror = fixture.mirror();
    assert!(!mirror.needs_import().unwrap());
    assert_eq!(mirror.fingerprint(), fingerprint);
    assert_eq!(run(&cell_of(&mirror, 0), "head -qn1 icon.svg.import hero.gd"), "[deps]\nclass_name Hero\n");

    fixture.edit("rm icon.svg; echo newer > .godot/uid_cache.bin");
    let mirror = fixture.mirror();
    assert!(!mirror.project_dir().join("icon.svg.import").exists());
    assert_eq!(text(mirror.project_dir().join(".godot/uid_cache.bin")), "newer\n");
}

#[test]
fn plugins_are_off_only_during_the_import() {
    let fixture = Fixture::new();
    let settings = text(fixture.mirror().project_dir().join("project.godot"));
    let mirror = import(&fixture, &format!("tail -n1 project.godot > seen; {SCAN}")).unwrap();
    assert_eq!(text(mirror.project_dir().join("seen")), "enabled=PackedStringArray()\n");
    assert_eq!(text(mirror.project_dir().join("project.godot")), settings);
}

#[test]
fn a_fault_that_an_import_leaves_is_not_tried_again_until_it_changes() {
    for ending in ["exit 0", "exit 1"] {
        let fixture = Fixture::new();
        fixture.edit("echo broken > bad.png");
        import(&fixture, &format!("{SCAN}; {ending}")).unwrap();
        fixture.edit("echo 'var other' > src/a.gd");
        assert!(!fixture.mirror().needs_import().unwrap());
        fixture.edit("echo fixed > bad.png");
        assert!(fixture.mirror().needs_import().unwrap());
    }
}

#[test]
fn a_failed_import_shows_its_last_output() {
    let fixture = Fixture::new();
    fixture.edit("rm -r .godot");
    let Err(Error::Setup(message)) = import(&fixture, "seq 1000; echo 'no display'; exit 1") else {
        panic!("it passed")
    };
    assert!(message.ends_with("1000\nno display") && !message.contains("\n500\n"), "{message}");
    assert!(fixture.mirror().needs_import().unwrap());
}

#[test]
fn an_import_can_be_cancelled() {
    let fixture = Fixture::new();
    let clean = snapshot(fixture.mirror().project_dir());
    let started = fixture.mirror().project_dir().join("half-written");
    let cancel = Cancel::default();
    std::thread::scope(|scope| {
        let import = scope.spawn(|| import_with(&fixture, "touch half-written; sleep 600", &cancel));
        while !started.exists() && !import.is_finished() {
            std::thread::yield_now();
        }
        cancel.cancel();
        assert!(matches!(import.join().unwrap(), Err(Error::Cancelled)));
    });
    assert_eq!(snapshot(fixture.mirror().project_dir()), clean);
}
