//! The content of a folder at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Godot makes its own empty folders and caches here at every start. The saves are in `home/data`.
const HOME: &str = "home";
const GODOTS_OWN: [&str; 2] = ["home/cache", "home/config"];

pub struct Snapshot {
    root: PathBuf,
    left_out: Vec<PathBuf>,
    entries: BTreeMap<PathBuf, Entry>,
}

#[derive(PartialEq)]
enum Entry {
    Folder,
    Link(PathBuf),
    File(blake3::Hash, std::time::SystemTime),
}

impl Snapshot {
    /// `left_out` is relative to `root`.
    pub fn of(root: &Path, left_out: &[&str]) -> Self {
        let left_out: Vec<_> = left_out.iter().chain(&GODOTS_OWN).map(|path| root.join(path)).collect();
        Self { root: root.to_owned(), entries: read(root, &left_out), left_out }
    }

    #[track_caller]
    pub fn assert_unchanged(&self) {
        let now = read(&self.root, &self.left_out);
        let paths = self.entries.keys().chain(now.keys());
        let changed: BTreeSet<_> = paths.filter(|&path| self.entries.get(path) != now.get(path)).collect();
        assert!(changed.is_empty(), "these were made, changed or removed: {changed:#?}");
    }
}

fn read(root: &Path, left_out: &[PathBuf]) -> BTreeMap<PathBuf, Entry> {
    let mut entries = BTreeMap::new();
    for found in WalkDir::new(root).into_iter().filter_entry(|found| !left_out.iter().any(|path| path == found.path()))
    {
        let found = found.unwrap();
        let relative = found.path().strip_prefix(root).unwrap();
        let entry = if found.path_is_symlink() {
            Entry::Link(fs_err::read_link(found.path()).unwrap())
        } else if found.file_type().is_file() {
            let modified = found.metadata().unwrap().modified().unwrap();
            Entry::File(blake3::hash(&fs_err::read(found.path()).unwrap()), modified)
        } else if relative.starts_with(HOME) {
            continue;
        } else {
            Entry::Folder
        };
        entries.insert(relative.to_owned(), entry);
    }
    entries
}
