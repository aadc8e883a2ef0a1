use super::*;

fn whole(cell: &Cell) -> BTreeMap<String, (u32, files::Hash)> {
    snapshot(cell.project_dir().parent().unwrap())
}

fn changed_paths(cell: &mut Cell) -> Vec<String> {
    cell.changes().unwrap().digests().map(|(path, _)| path.to_owned()).collect()
}

#[test]
fn a_child_has_its_own_folders() {
    let fixture = Fixture::new();
    let cell = cell_of(&fixture.mirror(), 0);
    let places =
        run(&cell, r#"printf '%s\n' "$HOME" "$XDG_DATA_HOME" "$APPDATA" "$TMPDIR" "$XDG_RUNTIME_DIR" "$(pwd)""#);
    assert!(places.lines().take(3).all(|place| Path::new(place).starts_with(cell.home_dir())));
    assert_eq!(
        places.lines().filter(|place| Path::new(place).starts_with(cell.home_dir().parent().unwrap())).count(),
        6
    );
}

#[test]
fn shares_assets_but_not_scripts() {
    let fixture = Fixture::new();
    let mirror = fixture.mirror();
    let cell = cell_of(&mirror, 0);
    assert_eq!(snapshot(cell.project_dir()), snapshot(mirror.project_dir()));
    for (file, is_shared) in
        [("big.bin", true), (".godot/imported/x.ctex", true), ("src/a.gd", false), ("data.json", false)]
    {
        assert_eq!(inode(cell.project_dir().join(file)) == inode(mirror.project_dir().join(file)), is_shared, "{file}");
    }
}

#[test]
fn a_write_through_a_link_is_mended_and_cannot_happen_again() {
    let fixture = Fixture::new();
    let mirror = fixture.mirror();
    let clean = snapshot(mirror.project_dir());
    let mut cells = [cell_of(&mirror, 0), cell_of(&mirror, 1)];
    run(&cells[0], "echo x >> big.bin; rm big.bin");
    for cell in &mut cells {
        cell.reset(&Changes::default()).unwrap();
        assert_eq!(snapshot(cell.project_dir()), clean);
    }
    run(&cells[1], "echo x >> big.bin");
    run(&cell_of(&fixture.mirror(), 2), "echo x >> big.bin");
    assert_eq!(snapshot(mirror.project_dir()), clean);
    assert_eq!(fixture.path("game/big.bin").metadata().unwrap().len(), 100_000);
}

#[test]
fn a_shared_file_is_not_mended_from_a_newer_one() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    run(&cell, "echo x >> big.bin");
    fixture.edit("echo edited >> big.bin");
    assert!(matches!(cell.reset(&Changes::default()), Err(crate::Error::Setup(_))));
    assert!(text(cell_of(&fixture.mirror(), 0).project_dir().join("big.bin")).ends_with("y\nedited\n"));
}

#[test]
fn put_lasts_until_the_next_reset() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    let clean = whole(&cell);
    for path in ["src/a.gd", "big.bin", "new.gd"] {
        cell.put(path, "mutant").unwrap();
        assert_eq!(run(&cell, &format!("cat {path}")), "mutant");
        assert_eq!(cell.changes().unwrap(), Changes::default());
        run(&cell, &format!("echo x > {path}"));
        assert_eq!(changed_paths(&mut cell), [format!("project/{path}")]);
        cell.reset(&Changes::default()).unwrap();
        assert_eq!(whole(&cell), clean);
    }
    assert!(cell.put("../outside.gd", "").is_err());
}

#[test]
fn changes_go_by_content() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    run(&cell, "echo 'var a' > src/a.gd; rm -r src/deep; mkdir ~/saves; echo 1 > ~/saves/slot");
    assert_eq!(
        changed_paths(&mut cell),
        ["home/saves", "home/saves/slot", "project/src/deep", "project/src/deep/b.gd"]
    );
    let before = cell.changes().unwrap();
    run(&cell, "touch -t 202101010000 ~/saves/slot");
    assert_eq!(cell.changes().unwrap(), before);
    run(&cell, "echo 2 > ~/saves/slot");
    assert!(!cell.changes().unwrap().digests().eq(before.digests()));
}

#[test]
fn a_file_that_is_held_open_is_restored_in_place() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    run(&cell, "echo warm > ~/log");
    let warm = cell.changes().unwrap();
    let log = fs_err::File::open(cell.home_dir().join("log")).unwrap();
    run(&cell, "echo mutant >> ~/log");
    cell.reset(&warm).unwrap();
    assert_eq!(std::io::read_to_string(log).unwrap(), "warm\n");
}

#[test]
fn a_file_too_large_to_hold_is_kept_or_missed() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    fs_err::File::create(cell.home_dir().join("huge")).unwrap().set_len(changes::MAX_CONTENT + 1).unwrap();
    let changes = cell.changes().unwrap();
    cell.reset(&changes).unwrap();
    run(&cell, "rm ~/huge");
    assert!(cell.reset(&changes).unwrap_err().to_string().contains("huge"));
}

#[test]
fn a_kept_cell_follows_the_mirror() {
    let fixture = Fixture::new();
    let mut cell = cell_of(&fixture.mirror(), 0);
    let untouched = stamp::Stamp::at(&cell.project_dir().join("tool.sh")).unwrap();
    cell.put("src/deep/b.gd", "mutant").unwrap();
    fixture.edit("echo 'var z' > src/a.gd; touch -t 202001010000 src/a.gd; echo more >> big.bin; rm data.json");
    let mirror = fixture.mirror();
    let cell = cell_of(&mirror, 0);
    assert_eq!(snapshot(cell.project_dir()), snapshot(mirror.project_dir()));
    assert_eq!(stamp::Stamp::at(&cell.project_dir().join("tool.sh")).unwrap(), untouched);
}

/// Harms that [`Changes`] can do again, to `$it`.
const REPEATABLE: [&str; 7] = [
    "echo $$ >> $it",
    "rm -rf $it",
    "rm -rf $it; mkdir -p $it/inner; echo x > $it/inner/file",
    "rm -rf $it; echo x > $it",
    "test -f $it && echo 'var ?' > $it",
    "mv $it $it.moved",
    "cp -p project/src/deep/b.gd swap && mv swap $it",
];
const UNREPEATABLE: [&str; 5] = [
    "rm -rf $it; ln -s $decoy $it",
    "rm -rf $it; ln -s $decoy/a.gd $it",
    "chmod -R 0 $it",
    "rm -rf $it; mkfifo $it",
    "rm -rf $it; ln project/big.bin $it",
];
const VICTIMS: [&str; 12] = [
    "project",
    "project/src",
    "project/src/a.gd",
    "project/src/deep",
    "project/src/deep/b.gd",
    "project/empty",
    "project/big.bin",
    "project/new",
    "project/.godot/imported/x.ctex",
    "home",
    "home/save",
    "tmp",
];

/// Returns the shell line that did it.
fn damage(cell: &Cell, harms: &[&str], random: &mut fastrand::Rng, decoy: &Path) -> String {
    let (victim, harm) = (random.choice(VICTIMS).unwrap(), random.choice(harms).unwrap());
    let line = format!("cd ..; decoy={}; it={victim}; {harm}\n", decoy.display());
    if cell.project_dir().is_dir() {
        run(cell, &line);
    }
    line
}

#[test]
fn reset_undoes_any_damage() {
    let fixture = Fixture::new();
    let decoy = fixture.path("game/src");
    let users_files = snapshot(&decoy);
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let fresh = Fixture::new();
        let mut cell = cell_of(&fresh.mirror(), 0);
        let clean = whole(&cell);

        let mut story = String::from_iter((0..2).map(|_| damage(&cell, &REPEATABLE, &mut random, &decoy)));
        let (warm, changes) = (whole(&cell), cell.changes().unwrap());
        for (wanted, changes) in
            [(&warm, &changes), (&clean, &Changes::default()), (&warm, &changes), (&clean, &Changes::default())]
        {
            // In this order, since a later harm would follow a link or wait on a pipe.
            for harms in [&REPEATABLE[..], &UNREPEATABLE] {
                if random.bool() {
                    story += &damage(&cell, harms, &mut random, &decoy);
                }
            }
            if random.bool() {
                cell.put("src/a.gd", "mutant").unwrap();
            }
            cell.changes().unwrap();
            cell.reset(changes).unwrap();
            assert_eq!(whole(&cell), *wanted, "seed {seed}:\n{story}");
        }
    }
    assert_eq!(snapshot(&decoy), users_files);
}
