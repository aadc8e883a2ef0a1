//! The clean copy of the project that cells are made from.

use super::cell::Cell;
use super::quarters::Quarters;
use super::sources::Sources;
use super::stock::Stock;
use super::{files, import, root, staleness, sync};
use crate::lock::Lock;
use crate::{Cancel, Event, Phase, Request, Result, trace};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const CELLS: &str = "cells";

/// The one clean copy of the project, kept between runs. No test runs in it. `Sync`.
pub struct Mirror {
    root: PathBuf,
    quarters: Quarters,
    stock: Arc<Stock>,
    fingerprint: String,
}

impl Mirror {
    /// Copies what has changed since the last run. `addons/mutiny` comes from the host's addon,
    /// less its libraries, whatever the project has there.
    pub fn refresh(request: &Request, _lock: &Lock, cancel: &Cancel) -> Result<Self> {
        Self::open(request, cancel).map_err(root::explain)
    }

    fn open(request: &Request, cancel: &Cancel) -> Result<Self> {
        let root = root::make(&root::locate(&request.project, &request.options))?;
        files::ensure_folder(&root.join(CELLS))?;
        let quarters = Quarters::make(root.join("mirror"))?;
        let sources = Sources::list(request, &root, cancel)?;
        let stock = Stock::open(quarters.project.clone(), sources, root.join("manifest.json"));

        let old = stock.manifest();
        let mut manifest = sync::sync(&stock.dir, &stock.sources, &old, cancel)?;
        if manifest.files != old.files {
            staleness::find_faults(&stock, &mut manifest, cancel)?;
        }
        let fingerprint = stock.sources.fingerprint(&manifest, |_| true);
        stock.update(manifest)?;
        Ok(Self { root, quarters, stock: Arc::new(stock), fingerprint })
    }

    /// Changes when the content of any of the project's files does.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// As [`Self::fingerprint`], for the files that count.
    pub fn fingerprint_of(&self, counts: impl Fn(&str) -> bool) -> String {
        self.stock.sources.fingerprint(&self.stock.manifest(), counts)
    }

    /// The same, with the caches that Godot reads when it starts.
    pub fn fingerprint_with_caches(&self, counts: impl Fn(&str) -> bool) -> String {
        let manifest = self.stock.manifest();
        let hash = |name| manifest.files.get(&files::join(self.stock.sources.data_dir, name)).map(|file| file.hash);
        format!("{} {:?}", self.fingerprint_of(counts), ["global_script_class_cache.cfg", "uid_cache.bin"].map(hash))
    }

    /// The text of each scene and resource that is saved as text.
    pub fn text_resources(&self) -> impl Iterator<Item = String> {
        let manifest = self.stock.manifest();
        let keys = manifest.files.keys().filter(|key| matches!(files::extension(key).as_str(), "tscn" | "tres"));
        let paths = Vec::from_iter(keys.map(|key| self.project_dir().join(key)));
        paths.into_iter().filter_map(|path| std::fs::read_to_string(path).ok())
    }

    /// A hint from an earlier run, or an empty one.
    pub fn recall<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        files::load_records(&self.root.join(name))
    }

    pub fn remember(&self, name: &str, hint: &impl Serialize) -> Result<()> {
        files::save_records(&self.root.join(name), hint).map_err(|error| root::explain(error.into()))
    }

    pub fn project_dir(&self) -> &Path {
        &self.quarters.project
    }

    /// Whether a cache or an imported asset is stale, in a way that no import has failed to cure.
    pub fn needs_import(&self) -> Result<bool> {
        let manifest = self.stock.manifest();
        Ok(!manifest.faults.is_subset(&manifest.incurable))
    }

    /// Imports only if that is needed.
    pub fn bring_up_to_date(&mut self, godot: &Path, cancel: &Cancel, events: &dyn Fn(Event)) -> Result<()> {
        if self.needs_import()? {
            events(Event::Phase(Phase::Import));
            trace::timed("import", || self.import(godot, cancel))?;
        }
        Ok(())
    }

    pub fn import(&mut self, godot: &Path, cancel: &Cancel) -> Result<()> {
        import::import(&self.stock, &self.quarters, godot, cancel).map_err(root::explain)
    }

    /// A worker's cell, clean, whatever an earlier run left in it.
    pub fn cell(&self, index: usize, cancel: &Cancel) -> Result<Cell> {
        Cell::open(self.root.join(CELLS).join(index.to_string()), self.stock.clone(), cancel).map_err(root::explain)
    }
}
