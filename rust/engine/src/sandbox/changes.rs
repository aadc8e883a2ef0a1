//! What children did to a cell, in a form that can be compared and done again.

use super::files::{self, Entry, Hash};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::fs::Permissions;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

/// The most content that one [`Changes`] holds. Past it, files are only hashed.
pub const MAX_CONTENT: u64 = 64 << 20;

/// How a cell differs from a clean one: files written or removed, and folders made or removed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes {
    /// All that was in a removed folder is listed as removed too.
    pub(super) by_path: BTreeMap<String, Change>,
}

impl Changes {
    /// A hash of each changed entry's content, by its path in the cell.
    pub fn digests(&self) -> impl Iterator<Item = (&str, u64)> {
        self.by_path.iter().map(|(path, change)| (path.as_str(), change.hash() as u64))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    Removed,
    Folder,
    File {
        hash: Hash,
        content: Arc<[u8]>,
        permissions: Permissions,
    },
    /// A link, a pipe, or a file that is too large or unreadable: it can be kept, but not made again.
    Opaque(Hash),
}

impl Change {
    /// Holds a file's content if it fits in `room`, which shrinks by it.
    pub fn read(entry: &Entry, room: &mut u64) -> io::Result<Self> {
        if entry.kind.is_dir() {
            return Ok(Self::Folder);
        }
        let metadata = entry.metadata()?;
        if metadata.is_file()
            && metadata.len() <= *room
            && let Ok(content) = std::fs::read(&entry.path)
        {
            *room -= metadata.len();
            return Ok(Self::File {
                hash: files::hash(&content),
                content: content.into(),
                permissions: metadata.permissions(),
            });
        }
        let hash = if metadata.is_file() {
            files::hash_file(&entry.path).ok()
        } else {
            entry.path.read_link().ok().map(|target| !files::hash(target.as_os_str().as_encoded_bytes()))
        };
        Ok(Self::Opaque(hash.unwrap_or(Hash::MAX)))
    }

    pub fn hash(&self) -> Hash {
        match self {
            Self::Removed => 0,
            Self::Folder => 1,
            Self::File { hash, .. } | Self::Opaque(hash) => *hash,
        }
    }

    /// Makes `entry` agree with this change where it stands, if that can be done. A file keeps its
    /// inode, since a warm Godot may have it open.
    pub fn settle(&self, entry: &Entry) -> io::Result<bool> {
        Ok(match self {
            Self::Removed => false,
            Self::Folder => entry.kind.is_dir(),
            Self::File { content, permissions, .. } => {
                let metadata = entry.metadata()?;
                files::has_one_name(&metadata)
                    && metadata.permissions() == *permissions
                    && overwrite(&entry.path, content).is_ok()
            }
            Self::Opaque(hash) => Self::read(entry, &mut 0)?.hash() == *hash,
        })
    }

    /// Makes it at `path`, which is free.
    pub fn make(&self, path: &Path) -> Result<()> {
        match self {
            Self::Removed => Ok(()),
            Self::Folder => Ok(fs_err::create_dir(path)?),
            Self::File { content, permissions, .. } => {
                files::replace(path, content)?;
                Ok(fs_err::set_permissions(path, permissions.clone())?)
            }
            Self::Opaque(_) => Err(Error::Internal(format!(
                "cannot put {} back: it was not a plain file, or did not fit in {} MB",
                path.display(),
                MAX_CONTENT >> 20
            ))),
        }
    }
}

/// Truncating first would make ext4 flush the file to disk.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = std::fs::File::options().write(true).open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
