//! Where things are, and how to copy them.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The root of the repository.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in rust/xtask")
}

/// Cargo's target folder, wherever it is configured to be. Only right when called from the xtask program.
pub fn target_dir() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target folder")?.to_owned())
}

pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    copy_tree_without(from, to, &[])
}

/// Keeps modification times, by which Godot tells that an import is up to date. `left_out` is relative to `from`.
pub fn copy_tree_without(from: &Path, to: &Path, left_out: &[&str]) -> Result<()> {
    let is_wanted = |path: &Path| left_out.iter().all(|name| path != from.join(name));
    for entry in WalkDir::new(from).follow_links(true).into_iter().filter_entry(|entry| is_wanted(entry.path())) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs_err::create_dir_all(&copy)?;
        } else {
            fs_err::copy(entry.path(), &copy)?;
            // Windows sets times only through a handle that may write.
            let file = std::fs::File::options().read(true).write(cfg!(windows)).open(&copy)?;
            file.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
