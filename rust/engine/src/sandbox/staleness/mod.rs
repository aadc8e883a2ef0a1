//! Finds the reasons to import. They come from content alone, since copying scrambles times.

mod assets;
mod classes;
mod uids;

use super::files::{self, is_within};
use super::manifest::Manifest;
use super::sources::ADDON;
use super::stock::Stock;
use crate::{Cancel, Result};
use std::collections::{BTreeSet, HashSet};
use std::io::{self, Read};
use std::path::Path;

/// Fills in the manifest's faults. Each names the content at fault, so that an edit makes a new one.
pub fn find_faults(stock: &Stock, manifest: &mut Manifest, cancel: &Cancel) -> Result<()> {
    let view = View {
        dir: &stock.dir,
        data_dir: stock.sources.data_dir,
        files: visible_files(manifest, stock.sources.data_dir),
    };
    let found = [
        ("class", classes::stale(&view)?),
        ("uid", uids::stale(&view)?),
        ("asset", assets::stale(&view, manifest, cancel)?),
        ("extension", unlisted_extensions(&view)),
    ];
    let version = |key: &str| manifest.files.get(key).map_or(0, |record| record.hash);
    let faults = found.iter().flat_map(|(kind, keys)| {
        keys.iter().map(move |key| format!("{kind} {key} {:x} {:x}", version(key), version(&format!("{key}.import"))))
    });
    manifest.faults = faults.collect();
    Ok(())
}

/// The mirror as the editor's scan sees it.
struct View<'a> {
    dir: &'a Path,
    data_dir: &'a str,
    files: BTreeSet<String>,
}

impl View<'_> {
    /// The start of a file, which is all that declares anything. Scenes can be huge.
    fn head(&self, key: &str, length: u64) -> io::Result<String> {
        let mut head = Vec::with_capacity(length as usize);
        fs_err::File::open(self.dir.join(key))?.take(length).read_to_end(&mut head)?;
        Ok(String::from_utf8_lossy(&head).into_owned())
    }

    fn cache(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.dir.join(self.data_dir).join(name)).ok()
    }

    fn with_extension<'a>(&'a self, extension: &'a str) -> impl Iterator<Item = &'a String> {
        self.files.iter().filter(move |key| files::extension(key) == extension)
    }
}

/// Mutiny's addon is left out too: a run needs nothing imported of it.
fn visible_files(manifest: &Manifest, data_dir: &str) -> BTreeSet<String> {
    let marked =
        manifest.files.keys().filter_map(|key| key.strip_suffix("/.gdignore").or(key.strip_suffix("/project.godot")));
    let skipped: HashSet<_> = marked.chain([data_dir, ADDON]).collect();
    let is_visible = |key: &&String| {
        !key.starts_with('.') && !key.contains("/.") && !files::parents(key).any(|folder| skipped.contains(folder))
    };
    manifest.files.keys().filter(is_visible).cloned().collect()
}

fn unlisted_extensions(view: &View) -> Vec<String> {
    let list = view.cache("extension_list.cfg").unwrap_or_default();
    let list = String::from_utf8_lossy(&list);
    let listed: HashSet<_> = list.lines().filter_map(key_of).collect();
    view.with_extension("gdextension").filter(|key| !listed.contains(key.as_str())).cloned().collect()
}

/// `None` outside the project, and inside Mutiny's addon.
fn key_of(resource_path: &str) -> Option<&str> {
    resource_path.strip_prefix("res://").filter(|key| !is_within(key, ADDON))
}

/// What is between the quotes that follow the first `prefix`.
fn quoted_after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_once(prefix)?.1.split('"').nth(1)
}
