//! The record of what the mirror holds.

use super::files::Hash;
use super::stamp::Stamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Paths are relative to the project, with forward slashes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub folders: BTreeSet<String>,
    pub files: BTreeMap<String, Record>,
    /// The reasons to import.
    pub faults: BTreeSet<String>,
    /// The faults that were left after the last import.
    pub incurable: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// `None` if the user has no such file, and an import made it.
    pub origin: Option<Origin>,
    /// Of the mirror's file, [across links](Stamp::across_links).
    pub stamp: Stamp,
    pub hash: Hash,
    /// Godot's way of knowing an asset. Worked out when first needed.
    pub md5: Option<String>,
    /// Tests write to this file, so cells must not share it.
    pub is_private: bool,
}

/// The user's file, as it was when it was copied.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// `None` if it was too new to be [trusted](Stamp::if_settled).
    pub stamp: Option<Stamp>,
    pub hash: Hash,
}

impl Record {
    /// An import made this file, or wrote over the copy of the user's.
    pub fn is_product(&self) -> bool {
        self.origin.is_none_or(|origin| origin.hash != self.hash)
    }
}
