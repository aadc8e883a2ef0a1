//! Telling that a file is unchanged without reading it.

use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

/// The step of the coarsest file system clock, FAT's, in nanoseconds.
const CLOCK_STEP: u64 = 2_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    modified: i64,
    /// The inode's change time, which no program can set back.
    changed: i64,
    pub identity: u64,
    permissions: u32,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let (changed, identity, permissions) = {
            use std::os::unix::fs::MetadataExt;
            let changed = metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec());
            (changed, metadata.ino(), metadata.mode())
        };
        #[cfg(windows)]
        let (changed, identity, permissions) = {
            use std::os::windows::fs::MetadataExt;
            (0, metadata.creation_time(), u32::from(metadata.permissions().readonly()))
        };
        Self {
            size: metadata.len(),
            modified: metadata.modified().map_or(0, nanoseconds),
            changed,
            identity,
            permissions,
        }
    }

    pub fn at(path: &Path) -> io::Result<Self> {
        Ok(Self::of(&fs_err::symlink_metadata(path)?))
    }

    /// The part that stays the same while hard links to the file come and go.
    pub fn across_links(self) -> Self {
        Self { changed: 0, ..self }
    }

    /// `None` if the file was written so lately that a second write could leave the same stamp.
    pub fn if_settled(self) -> Option<Self> {
        (nanoseconds(SystemTime::now()).abs_diff(self.modified) > CLOCK_STEP).then_some(self)
    }
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}
