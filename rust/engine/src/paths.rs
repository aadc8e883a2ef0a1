//! Paths as users spell them, and replacing a file safely.

use fs_err::File;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

/// A path or glob as the user typed it, with forward slashes and no `res://`.
pub fn untyped(typed: &str) -> String {
    let path = typed.replace('\\', "/");
    path.strip_prefix("res://").map(|rest| rest.trim_start_matches('/').to_owned()).unwrap_or(path)
}

/// `path` relative to `root`, with forward slashes.
pub fn below(root: &Path, path: &Path) -> Option<String> {
    let names: Option<Vec<&str>> = path.strip_prefix(root).ok()?.iter().map(|name| name.to_str()).collect();
    Some(names?.join("/"))
}

/// Takes `.` and `..` out of an absolute path, by their spelling alone.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// Where a write to this absolute path would land. The path need not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for component in path.components() {
        real = without_dots(&real.join(component));
        if real.is_symlink() {
            real = dunce::simplified(&fs_err::canonicalize(real)?).to_owned();
        }
    }
    Ok(real)
}

/// Gives a file new content in one step: a reader or a crash finds the old or the new, and nothing
/// is written through a link. Returns the file, open at its end.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<File> {
    replace_file_in_parts(path, [content])
}

pub fn replace_file_in_parts(path: &Path, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs_err::create_dir_all(folder)?;
    let staged = tempfile::Builder::new().make_in(folder, |staged| File::create_new(staged))?;
    let (mut file, staged) = staged.into_parts();
    parts.into_iter().try_for_each(|part| file.write_all(part.as_ref()))?;
    file.sync_data()?;
    fs_err::rename(&staged, path)?;
    Ok(File::from_parts(file.into_file(), path))
}
