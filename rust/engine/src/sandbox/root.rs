//! The sandbox's folder: where it is, making it, and removing it.

use super::files;
use crate::lock::Lock;
use crate::{Error, Options, Project, Result};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A folder that holds this file is a sandbox, of this run or any other, and is never mirrored.
pub const MARKER: &str = ".mutiny-sandbox";

/// The lock is held while cleaning, and only the editor can record Godot's path again.
const KEPT_BY_CLEAN: [&str; 3] = ["lock", "lock-holder", "godot-path"];

pub fn locate(project: &Project, options: &Options) -> PathBuf {
    match &options.sandbox_dir {
        // The folder is the user's, and other projects may use it too.
        Some(dir) => {
            dir.join(format!("mutiny-{:012x}", files::hash(project.root().as_os_str().as_encoded_bytes()) >> 80))
        }
        None => project.state_dir().join("sandbox"),
    }
}

/// Returns the folder with links resolved, as a child will see it.
pub fn make(root: &Path) -> io::Result<PathBuf> {
    if let Some(parent) = root.parent() {
        fs_err::create_dir_all(parent)?;
    }
    files::ensure_folder(root)?;
    for (name, content) in [(MARKER, ""), (".gdignore", ""), (".gitignore", "*\n")] {
        files::replace(&root.join(name), content.as_bytes())?;
    }
    dunce::canonicalize(root)
}

/// Adds the cure to the failures that the user can do something about.
pub fn explain(error: Error) -> Error {
    let Error::Io(cause) = &error else { return error };
    let cure = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "The sandbox's disk is full: free some space",
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => "The sandbox must be writable: make it so",
        _ => return error,
    };
    Error::Setup(format!("{cause}. {cure}, or move the sandbox with --sandbox-dir."))
}

/// Removes the project's sandbox and saved results, and returns what it removed.
pub fn clean(project: &Project, options: &Options) -> Result<Vec<PathBuf>> {
    let state_dir = project.state_dir();
    let root = locate(project, options);
    if !state_dir.exists() && !root.exists() {
        return Ok(Vec::new());
    }
    let _lock = Lock::acquire(project)?;
    let mut made = Vec::from_iter(root.exists().then_some(root));
    for entry in fs_err::read_dir(&state_dir)? {
        let entry = entry?;
        if !KEPT_BY_CLEAN.iter().any(|&kept| entry.file_name() == kept) {
            made.push(entry.path());
        }
    }
    made.sort();
    made.dedup();
    made.iter().try_for_each(|path| files::remove(path))?;
    Ok(made)
}
