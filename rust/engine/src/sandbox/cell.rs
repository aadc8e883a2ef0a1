//! A worker's own copy of the project, which can be put back as it was before each mutant.

use super::changes::{Change, Changes, MAX_CONTENT};
use super::files::{self, Entry, Hash, below, is_within};
use super::manifest::Manifest;
use super::quarters::{FOLDERS, PROJECT, Quarters};
use super::root;
use super::stamp::Stamp;
use super::stock::{Receipt, Stock};
use super::watch::Watch;
use crate::process::Command;
use crate::{Cancel, Error, Result};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// One worker's own project, home (with `user://`) and temporary folder. `Send`.
pub struct Cell {
    quarters: Quarters,
    stock: Arc<Stock>,
    /// What a clean project holds.
    manifest: Arc<Manifest>,
    receipts: HashMap<String, Receipt>,
    /// The hash of each text that was `put` since the last reset, by its path in the project.
    puts: BTreeMap<String, Hash>,
    watch: Watch,
}

/// Tells a cell from one that has been made in its place.
#[derive(PartialEq)]
pub struct CellIdentity([(PathBuf, Option<u64>); 2]);

/// How much of the cell has to be looked at.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everything,
    /// Nothing in the project has changed but what was `put`.
    OutsideProject,
}

impl Scope {
    fn enters(self, folder: &Entry) -> bool {
        self == Self::Everything || folder.key != PROJECT
    }
}

impl Cell {
    pub(super) fn open(dir: PathBuf, stock: Arc<Stock>, cancel: &Cancel) -> Result<Self> {
        let receipts_file = dir.with_extension("json");
        let mut cell = Self {
            quarters: Quarters::make(dir)?,
            manifest: stock.manifest(),
            stock,
            receipts: files::load_records(&receipts_file),
            puts: BTreeMap::new(),
            watch: Watch::new(),
        };
        cell.receipts.retain(|key, _| cell.manifest.files.contains_key(key));
        cell.restore(&Changes::default(), cancel)?;
        files::save_records(&receipts_file, &cell.receipts)?;
        Ok(cell)
    }

    pub fn project_dir(&self) -> &Path {
        &self.quarters.project
    }

    pub fn identity(&self) -> CellIdentity {
        let folders = [&self.quarters.root, &self.quarters.project];
        CellIdentity(folders.map(|folder| (folder.clone(), Stamp::at(folder).ok().map(|stamp| stamp.identity))))
    }

    /// `user://` is somewhere below it.
    pub fn home_dir(&self) -> &Path {
        &self.quarters.home
    }

    /// A command that starts in the cell's project, has the cell's home and temporary folders, and
    /// may write nowhere else.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        self.quarters.command(program)
    }

    /// Makes the cell clean again, then applies `changes`. Called before every mutant, while no
    /// child is writing.
    pub fn reset(&mut self, changes: &Changes) -> Result<()> {
        self.restore(changes, &Cancel::default()).inspect_err(|_| self.watch.disturb()).map_err(root::explain)
    }

    /// Replaces a script's text until the next reset. `path` is relative to the project.
    pub fn put(&mut self, path: &str, text: &str) -> Result<()> {
        if path.is_empty() || !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::Internal(format!("`{path}` is not a path inside the project")));
        }
        self.puts.insert(path.to_owned(), files::hash(text.as_bytes()));
        self.write(&files::join(PROJECT, path), text).map_err(|error| root::explain(error.into()))
    }

    /// What children have changed, since the cell was clean. What `put` wrote is left out.
    pub fn changes(&mut self) -> Result<Changes> {
        let scope =
            if self.is_project_quiet() && self.are_puts_intact() { Scope::OutsideProject } else { Scope::Everything };
        let mut by_path = BTreeMap::new();
        let mut seen = HashSet::new();
        let mut room = MAX_CONTENT;
        files::walk(&self.quarters.root, |entry| {
            seen.insert(entry.key.clone());
            if !self.is_clean(entry)? {
                let change = Change::read(entry, &mut room)?;
                if self.expected_hash(&entry.key) != Some(change.hash()) {
                    by_path.insert(entry.key.clone(), change);
                }
            }
            Ok(scope.enters(entry))
        })?;
        by_path.extend(
            clean_keys(&self.manifest, scope).filter(|key| !seen.contains(key)).map(|key| (key, Change::Removed)),
        );
        Ok(Changes { by_path })
    }

    fn write(&self, key: &str, text: &str) -> io::Result<()> {
        let root = &self.quarters.root;
        files::parents(key).try_for_each(|folder| files::ensure_folder(&root.join(folder)))?;
        files::replace(&root.join(key), text.as_bytes())
    }

    fn restore(&mut self, changes: &Changes, cancel: &Cancel) -> Result<()> {
        let latest = self.stock.manifest();
        let changes_project = changes.by_path.keys().any(|key| is_within(key, PROJECT));
        let is_quiet = !changes_project && Arc::ptr_eq(&self.manifest, &latest) && self.is_project_quiet();
        let scope = if is_quiet && self.take_back_puts()? { Scope::OutsideProject } else { Scope::Everything };
        self.puts.clear();
        self.manifest = latest.clone();

        let kept = self.remove_all_but(changes, scope)?;
        for key in clean_keys(&latest, scope).filter(|key| !kept.contains(key) && !changes.by_path.contains_key(key)) {
            cancel.check()?;
            match below(&key, PROJECT).filter(|file| latest.files.contains_key(*file)) {
                Some(file) => self.fetch(file)?,
                None => fs_err::create_dir(self.quarters.root.join(key))?,
            }
        }
        for (key, change) in changes.by_path.iter().filter(|(key, _)| !kept.contains(*key)) {
            change.make(&self.quarters.root.join(key))?;
        }

        if changes_project {
            self.watch.disturb();
        } else if scope == Scope::Everything {
            self.watch.restart(&self.quarters.project, latest.folders.iter().map(String::as_str));
        }
        Ok(())
    }

    /// Returns whether that left the project clean.
    fn take_back_puts(&mut self) -> Result<bool> {
        for key in self.puts.keys().cloned().collect::<Vec<_>>() {
            files::remove(&self.quarters.project.join(&key))?;
            if self.manifest.files.contains_key(&key) {
                self.fetch(&key)?;
            }
        }
        Ok(self.is_project_quiet())
    }

    /// Returns what is left: all that is clean, or as `changes` has it.
    fn remove_all_but(&self, changes: &Changes, scope: Scope) -> io::Result<HashSet<String>> {
        let mut kept = HashSet::new();
        files::walk(&self.quarters.root, |entry| {
            let belongs = match changes.by_path.get(&entry.key) {
                Some(change) => change.settle(entry)?,
                None => self.is_clean(entry)?,
            };
            if belongs {
                kept.insert(entry.key.clone());
            } else {
                files::remove(&entry.path)?;
            }
            Ok(belongs && scope.enters(entry))
        })?;
        Ok(kept)
    }

    fn fetch(&mut self, key: &str) -> Result<()> {
        let receipt = self.stock.supply(key, &self.quarters.project.join(key))?;
        self.receipts.insert(key.to_owned(), receipt);
        Ok(())
    }

    fn is_clean(&self, entry: &Entry) -> io::Result<bool> {
        let Some(key) = below(&entry.key, PROJECT) else {
            return Ok(entry.kind.is_dir() && FOLDERS.contains(&entry.key.as_str()));
        };
        Ok(match self.manifest.files.get(key).zip(self.receipts.get(key)) {
            Some((record, receipt)) => entry.kind.is_file() && receipt.vouches_for(&entry.metadata()?, record),
            None => entry.kind.is_dir() && self.manifest.folders.contains(key),
        })
    }

    fn expected_hash(&self, key: &str) -> Option<Hash> {
        let key = below(key, PROJECT)?;
        self.puts.get(key).or_else(|| Some(&self.manifest.files.get(key)?.hash)).copied()
    }

    fn is_project_quiet(&mut self) -> bool {
        self.watch.is_quiet(|key| self.puts.contains_key(key) && !self.manifest.folders.contains(key))
    }

    fn are_puts_intact(&self) -> bool {
        self.puts.iter().all(|(key, &hash)| {
            let path = self.quarters.project.join(key);
            path.symlink_metadata().is_ok_and(|it| it.is_file()) && files::hash_file(&path).is_ok_and(|it| it == hash)
        })
    }
}

/// The paths in a clean cell, each after its folder.
fn clean_keys(manifest: &Manifest, scope: Scope) -> impl Iterator<Item = String> {
    let project = (scope == Scope::Everything).then(|| manifest.folders.iter().chain(manifest.files.keys()));
    FOLDERS.map(str::to_owned).into_iter().chain(project.into_iter().flatten().map(|key| files::join(PROJECT, key)))
}
