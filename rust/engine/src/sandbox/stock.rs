//! The mirror as its cells share it: it hands out files, and mends those that a test wrote to.

use super::files::{self, Hash, below};
use super::manifest::{Manifest, Record};
use super::sources::Sources;
use super::stamp::Stamp;
use super::sync;
use crate::{Error, Result};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Tests do write to small data files, and a copy of each costs little.
const LARGEST_PRIVATE_COPY: u64 = 64 << 10;

pub struct Stock {
    pub dir: PathBuf,
    pub sources: Sources,
    manifest_file: PathBuf,
    manifest: RwLock<Arc<Manifest>>,
}

/// What was put into a cell.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    hash: Hash,
    original: Stamp,
    /// `None` for a hard link to the original.
    copy: Option<Stamp>,
}

impl Receipt {
    /// Whether a cell's file is untouched, and the mirror has no newer one.
    pub fn vouches_for(&self, file: &Metadata, record: &Record) -> bool {
        let is_untouched = match self.copy {
            Some(copy) => Stamp::of(file) == copy,
            None => Stamp::of(file).across_links() == self.original && !record.is_private,
        };
        is_untouched && (self.hash, self.original) == (record.hash, record.stamp)
    }
}

impl Stock {
    pub fn open(dir: PathBuf, sources: Sources, manifest_file: PathBuf) -> Self {
        let manifest = RwLock::new(Arc::new(files::load_records(&manifest_file)));
        Self { dir, sources, manifest_file, manifest }
    }

    /// A new `Arc` after each change.
    pub fn manifest(&self) -> Arc<Manifest> {
        self.manifest.read().clone()
    }

    pub fn update(&self, manifest: Manifest) -> io::Result<()> {
        let mut current = self.manifest.write();
        if **current != manifest {
            files::save_records(&self.manifest_file, &manifest)?;
            *current = Arc::new(manifest);
        }
        Ok(())
    }

    /// Puts one of the mirror's files at `to`, which is free.
    pub fn supply(&self, key: &str, to: &Path) -> Result<Receipt> {
        let from = self.dir.join(key);
        let mut manifest = self.manifest.read();
        if !sync::is_intact(&from, &manifest.files[key]) {
            drop(manifest);
            self.mend(key)?;
            manifest = self.manifest.read();
        }
        let record = &manifest.files[key];
        let mut receipt = Receipt { hash: record.hash, original: record.stamp, copy: None };
        // Some file systems, such as exFAT, have no hard links.
        if !(self.is_shared(key, &manifest) && std::fs::hard_link(&from, to).is_ok()) {
            files::copy(&from, to)?;
            receipt.copy = Some(Stamp::at(to)?);
        }
        Ok(receipt)
    }

    fn is_shared(&self, key: &str, manifest: &Manifest) -> bool {
        let record = &manifest.files[key];
        let is_imported = below(key, self.sources.data_dir).is_some_and(|data| data.starts_with("imported/"));
        let is_asset = || manifest.files.contains_key(&format!("{key}.import"));
        match files::extension(key).as_str() {
            _ if record.is_private => false,
            "gd" => false,
            _ if record.stamp.size > LARGEST_PRIVATE_COPY => true,
            "csv" => false,
            _ => is_imported || is_asset(),
        }
    }

    /// A test wrote through a link. Cells notice the new manifest at their next reset.
    fn mend(&self, key: &str) -> Result<()> {
        let mut current = self.manifest.write();
        let damaged = current.files[key].clone();
        if sync::is_intact(&self.dir.join(key), &damaged) {
            return Ok(());
        }
        let copied = self.sources.files.get(key).map(|source| sync::copy_in(&self.dir, key, source, &self.sources));
        let mended = copied.transpose()?.filter(|record| record.hash == damaged.hash);
        let is_lost = mended.is_none();
        let mut manifest = Manifest::clone(&current);
        manifest.files.insert(key.to_owned(), Record { is_private: true, ..mended.unwrap_or(damaged) });
        files::save_records(&self.manifest_file, &manifest)?;
        *current = Arc::new(manifest);
        if is_lost {
            return Err(Error::Setup(format!(
                "a test wrote to the sandbox's res://{key}, and the project has no equal file to restore it from. \
                 Run again: from now on each worker gets its own copy."
            )));
        }
        Ok(())
    }
}
