//! Brings the mirror's files into line with the user's.

use super::files::{self, is_within};
use super::manifest::{Manifest, Origin, Record};
use super::settings;
use super::sources::{Source, Sources, is_out_of_reach};
use super::stamp::Stamp;
use crate::{Cancel, Result};
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

/// Returns the manifest of `dir` as it is afterwards. Its faults are still those of `old`.
pub fn sync(dir: &Path, sources: &Sources, old: &Manifest, cancel: &Cancel) -> Result<Manifest> {
    let mut new = Manifest {
        folders: sources.folders.clone(),
        files: (old.files.iter())
            .filter_map(|(key, record)| Some((key.clone(), if_current(key, record, sources)?)))
            .collect(),
        faults: old.faults.clone(),
        incurable: old.incurable.clone(),
    };
    drop_orphaned_products(&mut new, sources, old);
    let products = new.files.iter().filter(|(_, record)| record.origin.is_none());
    new.folders.extend(products.flat_map(|(key, _)| files::parents(key)).map(str::to_owned));

    let intact = remove_all_but(dir, &new)?;
    new.files.retain(|key, _| intact.contains(key));
    for folder in new.folders.difference(&intact) {
        fs_err::create_dir(dir.join(folder))?;
    }
    for (key, source) in sources.files.iter().filter(|(key, _)| !intact.contains(*key)) {
        cancel.check()?;
        if std::fs::File::open(&source.path).is_err_and(|error| is_out_of_reach(&error)) {
            continue;
        }
        let is_private = old.files.get(key).is_some_and(|record| record.is_private);
        new.files.insert(key.clone(), Record { is_private, ..copy_in(dir, key, source, sources)? });
    }
    Ok(new)
}

pub fn copy_in(dir: &Path, key: &str, source: &Source, sources: &Sources) -> io::Result<Record> {
    let path = dir.join(key);
    let settled = source.stamp.if_settled();
    if sources.settings_files.iter().any(|file| file == key) {
        files::replace(&path, &settings::without_file_logging(&fs_err::read(&source.path)?))?;
        files::finish_copy(&path, &fs_err::metadata(&source.path)?)?;
    } else {
        files::copy(&source.path, &path)?;
    }
    // The copy is what tests will see, even if the user is editing the original right now.
    let record = describe(&path)?;
    Ok(Record { origin: Some(Origin { stamp: settled, hash: record.hash }), ..record })
}

/// The record of a file of the mirror, as if the user had none.
pub fn describe(path: &Path) -> io::Result<Record> {
    let (stamp, hash) = (Stamp::at(path)?.across_links(), files::hash_file(path)?);
    Ok(Record { origin: None, stamp, hash, md5: None, is_private: false })
}

/// Asks the file itself, since a folder's listing on Windows misses writes through other links.
pub fn is_intact(path: &Path, record: &Record) -> bool {
    Stamp::at(path).is_ok_and(|stamp| stamp.across_links() == record.stamp)
}

/// The record, unless the user's file has changed, come or gone since it was made.
fn if_current(key: &str, record: &Record, sources: &Sources) -> Option<Record> {
    match (record.origin, sources.files.get(key)) {
        (None, None) => {
            let is_in_the_way =
                sources.folders.contains(key) || files::parents(key).any(|up| sources.files.contains_key(up));
            (!is_in_the_way).then(|| record.clone())
        }
        (Some(origin), Some(source)) if origin.stamp == Some(source.stamp) => Some(record.clone()),
        // A mere touch is not worth another import.
        (Some(origin), Some(source)) if record.is_product() => {
            let origin = Origin { stamp: source.stamp.if_settled(), ..origin };
            (files::hash_file(&source.path).ok()? == origin.hash)
                .then(|| Record { origin: Some(origin), ..record.clone() })
        }
        _ => None,
    }
}

/// Godot would go on loading a removed asset through what an import left beside it.
fn drop_orphaned_products(new: &mut Manifest, sources: &Sources, old: &Manifest) {
    let is_gone =
        |key: &str| old.files.get(key).is_some_and(|it| it.origin.is_some()) && !sources.files.contains_key(key);
    // Which asset a translation or an extracted texture came from is not known.
    let is_an_asset_gone = old.files.keys().filter_map(|key| key.strip_suffix(".import")).any(is_gone);
    new.files.retain(|key, record| {
        let owner = key.strip_suffix(".import").or_else(|| key.strip_suffix(".uid"));
        let has_owner = owner.is_some_and(|owner| sources.files.contains_key(owner));
        let is_orphan = !has_owner && (is_an_asset_gone || owner.is_some_and(is_gone));
        record.origin.is_some() || is_within(key, sources.data_dir) || !is_orphan
    });
}

/// Returns what is left: the manifest's folders, and those of its files that are as recorded.
fn remove_all_but(dir: &Path, manifest: &Manifest) -> io::Result<BTreeSet<String>> {
    let mut intact = BTreeSet::new();
    files::walk(dir, |entry| {
        let belongs = match manifest.files.get(&entry.key) {
            Some(record) => entry.kind.is_file() && is_intact(&entry.path, record),
            None => entry.kind.is_dir() && manifest.folders.contains(&entry.key),
        };
        if belongs {
            intact.insert(entry.key.clone());
        } else {
            files::remove(&entry.path)?;
        }
        Ok(belongs)
    })?;
    Ok(intact)
}
