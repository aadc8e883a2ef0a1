//! gdUnit4 runs suites as the file system lists them, and suites that share state can tell.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub fn in_listing_order(root: &Path, mut paths: Vec<String>) -> Vec<String> {
    let mut listings: HashMap<PathBuf, Vec<OsString>> = HashMap::new();
    let list = |folder: &PathBuf| {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    };
    paths.sort_by_cached_key(|path| {
        let mut folder = root.to_owned();
        let place = |name| {
            let place = listings.entry(folder.clone()).or_insert_with_key(list).iter().position(|other| other == name);
            folder.push(name);
            place
        };
        Vec::from_iter(path.split('/').map(place))
    });
    paths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::Scratch;

    #[test]
    fn follows_a_walk_that_sorts_nothing() {
        let paths = Vec::from_iter((0..12).map(|number| format!("t/{}{number}.gd", ["", "a/", "b/c/"][number % 3])));
        let scratch = Scratch::with(&Vec::from_iter(paths.iter().map(|path| (path.as_str(), ""))));
        let root = scratch.project.root();
        let files = walkdir::WalkDir::new(root.join("t")).into_iter().flatten().filter(|entry| entry.path().is_file());
        let walked = Vec::from_iter(files.filter_map(|entry| crate::paths::below(root, entry.path())));
        assert_eq!(in_listing_order(root, paths), walked);
    }
}
