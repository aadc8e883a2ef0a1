//! File operations that are safe on whatever a broken test leaves: none follows a link in the
//! sandbox or writes through one, and none is stopped by permissions that were taken away.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{FileType, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub type Hash = u128;

pub fn hash(content: &[u8]) -> Hash {
    shorten(blake3::hash(content))
}

pub fn hash_file(path: &Path) -> io::Result<Hash> {
    Ok(shorten(blake3::Hasher::new().update_reader(fs_err::File::open(path)?)?.finalize()))
}

fn shorten(hash: blake3::Hash) -> Hash {
    Hash::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// Joins two parts of a key: a relative path with forward slashes, which is empty for the root.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The rest of `key` below `folder`.
pub fn below<'a>(key: &'a str, folder: &str) -> Option<&'a str> {
    key.strip_prefix(folder)?.strip_prefix('/')
}

pub fn is_within(key: &str, folder: &str) -> bool {
    key == folder || below(key, folder).is_some()
}

/// The folders that hold `key`, outermost first.
pub fn parents(key: &str) -> impl DoubleEndedIterator<Item = &str> {
    key.match_indices('/').map(|(end, _)| &key[..end])
}

pub fn extension(key: &str) -> String {
    Path::new(key).extension().map_or_else(String::new, |extension| extension.to_string_lossy().to_lowercase())
}

pub struct Entry {
    pub key: String,
    pub path: PathBuf,
    pub kind: FileType,
    listing: fs_err::DirEntry,
}

impl Entry {
    pub fn metadata(&self) -> io::Result<Metadata> {
        self.listing.metadata()
    }
}

/// Visits all below `root`, parents first, and enters the folders for which `visit` says so.
pub fn walk(root: &Path, mut visit: impl FnMut(&Entry) -> io::Result<bool>) -> io::Result<()> {
    let mut pending = vec![(String::new(), root.to_owned())];
    while let Some((folder, path)) = pending.pop() {
        ensure_folder(&path)?;
        for listing in fs_err::read_dir(path)?.collect::<io::Result<Vec<_>>>()? {
            let key = join(&folder, &listing.file_name().to_string_lossy());
            let entry = Entry { key, path: listing.path(), kind: listing.file_type()?, listing };
            if visit(&entry)? && entry.kind.is_dir() {
                pending.push((entry.key, entry.path));
            }
        }
    }
    Ok(())
}

/// Leaves a real folder at `path` that can be listed and written, whatever was there.
pub fn ensure_folder(path: &Path) -> io::Result<()> {
    match fs_err::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => grant(path, &metadata, 0o700),
        _ => remove(path).and_then(|()| fs_err::create_dir(path)),
    }
}

/// Removes whatever is at `path`, if anything.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs_err::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(_) if path.is_dir() && !path.is_symlink() => fs_err::remove_dir_all(path).or_else(|_| {
            // Walking gives each folder its permissions back.
            walk(path, |_| Ok(true))?;
            fs_err::remove_dir_all(path)
        }),
        // Windows counts a link to a folder as a folder.
        Err(_) if path.is_symlink() => fs_err::remove_dir(path),
        result => result,
    }
}

/// Puts a new file at `path`, whatever was there.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    remove(path)?;
    fs_err::File::create_new(path)?.write_all(content)
}

/// Puts a writable copy at `to`, whatever was there, with the same time and execute bits.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let original = fs_err::metadata(from)?;
    remove(to)?;
    reflink_copy::reflink_or_copy(from, to).map_err(|error| {
        io::Error::new(error.kind(), format!("failed to copy `{}` to `{}`: {error}", from.display(), to.display()))
    })?;
    finish_copy(to, &original)
}

pub fn finish_copy(copy: &Path, original: &Metadata) -> io::Result<()> {
    fs_err::set_permissions(copy, with_rights(original.permissions(), 0o600))?;
    fs_err::OpenOptions::new().write(true).open(copy)?.file().set_modified(original.modified()?)
}

fn grant(path: &Path, metadata: &Metadata, rights: u32) -> io::Result<()> {
    let wanted = with_rights(metadata.permissions(), rights);
    if wanted == metadata.permissions() { Ok(()) } else { fs_err::set_permissions(path, wanted) }
}

#[cfg(unix)]
fn with_rights(permissions: Permissions, rights: u32) -> Permissions {
    use std::os::unix::fs::PermissionsExt;
    Permissions::from_mode(permissions.mode() | rights)
}

#[cfg(windows)]
#[expect(clippy::permissions_set_readonly_false, reason = "it is too generous only on Unix")]
fn with_rights(mut permissions: Permissions, _rights: u32) -> Permissions {
    permissions.set_readonly(false);
    permissions
}

/// Whether writing to this file is sure to change no other.
#[cfg(unix)]
pub fn has_one_name(metadata: &Metadata) -> bool {
    metadata.is_file() && std::os::unix::fs::MetadataExt::nlink(metadata) == 1
}

#[cfg(windows)]
pub fn has_one_name(_metadata: &Metadata) -> bool {
    false
}

/// Records that are missing or unreadable are empty, so that nothing is trusted.
pub fn load_records<T: DeserializeOwned + Default>(path: &Path) -> T {
    fs_err::read(path).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

pub fn save_records(path: &Path, records: &impl Serialize) -> io::Result<()> {
    let draft = path.with_extension("draft");
    replace(&draft, &serde_json::to_vec(records)?)?;
    fs_err::rename(draft, path)
}
