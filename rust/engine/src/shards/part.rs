//! What a shard's JSON report carries for `merge`, and joining those.

use super::Shard;
use crate::lock::Lock;
use crate::results::{Journal, Results};
use crate::{Error, Options, Project, Request, Result, Selection, is_tooling};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The `config` of a shard's report.
#[derive(Debug, Serialize, Deserialize)]
pub struct Part {
    shard: Shard,
    /// The same in each shard of one run.
    run: String,
    /// In the format of the saved results, which holds more than the report's schema has room for.
    results: String,
}

impl Part {
    /// `None` when the request is for no shard.
    pub fn of(request: &Request, results: &Results) -> Result<Option<Self>> {
        let is_by_paths = matches!(request.selection, Selection::Paths(_));
        let Some(shard) = request.options.shard.filter(|_| is_by_paths) else { return Ok(None) };
        Ok(Some(Self { shard, run: fingerprint(request)?, results: results.to_saved() }))
    }

    fn read(file: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Report {
            config: Part,
        }
        let bytes = fs_err::read(file)?;
        let report = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        report.map(|Report { config }| config).map_err(|cause| {
            Error::Usage(format!("{} is no report of `mutiny run --shard K/N --json FILE` ({cause})", file.display()))
        })
    }
}

/// Of the scripts, the tests and the mutants of all shards, and of nothing that differs between machines.
fn fingerprint(request: &Request) -> Result<String> {
    let whole = Request { options: Options { shard: None, ..request.options.clone() }, ..request.clone() };
    let mut hasher = blake3::Hasher::new();
    hasher.update(env!("CARGO_PKG_VERSION").as_bytes());
    for (_, entry) in crate::list(&whole, &|_| {})?.entries() {
        hasher.update(entry.mutant.id.as_bytes());
    }
    for path in request.project.scripts()?.iter().filter(|path| !is_tooling(path)) {
        let text = fs_err::read(request.project.root().join(path)).unwrap_or_default();
        hasher.update(path.as_bytes()).update(blake3::hash(&text).as_bytes());
    }
    Ok(hasher.finalize().to_hex()[..16].to_owned())
}

/// Joins the reports of a run's shards. Their verdicts for scripts that the project has, with the
/// same text, are saved as a run's are.
pub fn merge(project: &Project, files: &[PathBuf]) -> Result<Results> {
    let parts = files.iter().map(|file| Ok((file.as_path(), Part::read(file)?))).collect::<Result<Vec<_>>>()?;
    let mut whole = Results::default();
    for (file, part) in in_order(&parts).map_err(Error::Usage)? {
        let results = Results::from_saved(part.results.as_bytes());
        whole.absorb(results.map_err(|problem| Error::Usage(format!("{} {problem}", file.display())))?);
    }
    let mut current = whole.clone();
    current.scripts.retain(|path, script| script.is_of(&project.root().join(path)));
    if !current.scripts.is_empty() {
        Journal::open(project, &Lock::acquire(project)?)?.absorb(current)?;
    }
    Ok(whole)
}

/// Each shard once, or what is wrong.
fn in_order<'a>(parts: &'a [(&'a Path, Part)]) -> Result<Vec<&'a (&'a Path, Part)>, String> {
    let (first_file, first) = parts.first().ok_or("name the JSON report of each shard")?;
    let mut by_number = BTreeMap::new();
    for named @ (file, Part { shard, run, .. }) in parts {
        let pair = |other: &Path| format!("{} and {}", other.display(), file.display());
        if shard.count != first.shard.count {
            return Err(format!("{} are shards {} and {shard}, of different splits", pair(first_file), first.shard));
        }
        if *run != first.run {
            return Err(format!(
                "{} are from different sources; run each shard on the same commit, with the same line endings, \
                 paths, options and version of Mutiny",
                pair(first_file)
            ));
        }
        if let Some((other, _)) = by_number.insert(shard.number, named) {
            return Err(format!("shard {shard} is repeated, in {}", pair(other)));
        }
    }
    let missing = (1..=first.shard.count).filter(|number| !by_number.contains_key(number));
    match Vec::from_iter(missing.map(|number| Shard { number, ..first.shard }.to_string())).as_slice() {
        [] => Ok(by_number.into_values().collect()),
        missing => Err(format!("the report of shard {} is missing", missing.join(", and of "))),
    }
}
