//! A kept copy of the checkout. Mutants are made there, so none is ever left in the checkout, which can be
//! edited meanwhile, and the next run builds only what changed.

use crate::{files, shell};
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;
use walkdir::WalkDir;

/// Makes `copy` hold what git does not ignore.
pub fn update(copy: &Path) -> Result<()> {
    let list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let names = shell::read(shell::at("git", files::checkout()).args(list))?;
    mirror(files::checkout(), copy, names.split('\0'))
}

/// Writes only the files that differ: cargo goes by modification times.
fn mirror<'a>(from: &Path, to: &Path, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut wanted = HashSet::new();
    for name in names.filter(|name| from.join(name).is_file()) {
        let (bytes, path) = (fs_err::read(from.join(name))?, to.join(name));
        if !fs_err::read(&path).is_ok_and(|old| old == bytes) {
            fs_err::create_dir_all(path.parent().unwrap_or(to))?;
            fs_err::write(&path, bytes)?;
        }
        wanted.insert(path);
    }
    for entry in WalkDir::new(to) {
        let entry = entry?;
        if entry.file_type().is_file() && !wanted.contains(entry.path()) {
            fs_err::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leftover_mutant_and_a_deleted_file_leave_the_copy() {
        let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (from, to) = (from.path(), to.path());
        for (path, text) in [(from.join("a.rs"), "1"), (to.join("a.rs"), "mutant"), (to.join("deleted.rs"), "")] {
            fs_err::write(path, text).unwrap();
        }
        mirror(from, to, ["a.rs", "deleted.rs"].into_iter()).unwrap();
        assert_eq!(fs_err::read_to_string(to.join("a.rs")).unwrap(), "1");
        assert!(!to.join("deleted.rs").exists());
    }
}
