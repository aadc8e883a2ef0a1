//! Lists what belongs in the mirror, and where each file comes from.

use super::files::{self, below, is_within};
use super::manifest::Manifest;
use super::stamp::Stamp;
use super::{root, settings};
use crate::{Cancel, Request, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub const ADDON: &str = "addons/mutiny";
const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];
const NEEDED_DATA: [&str; 6] =
    [".gdignore", "imported", "global_script_class_cache.cfg", "uid_cache.bin", "extension_list.cfg", "mono/temp/bin"];

pub struct Source {
    pub path: PathBuf,
    pub stamp: Stamp,
}

pub struct Sources {
    pub data_dir: &'static str,
    pub folders: BTreeSet<String>,
    pub files: BTreeMap<String, Source>,
    /// The files that Godot reads project settings from.
    pub settings_files: Vec<String>,
    /// The sandbox and the reports, with links resolved.
    outputs: Vec<PathBuf>,
    /// Folders that may be there only to hold the outputs.
    output_folders: BTreeSet<String>,
}

impl Sources {
    pub fn list(request: &Request, sandbox: &Path, cancel: &Cancel) -> Result<Self> {
        let project = &request.project;
        let reports = request.options.report_files.iter().map(|file| resolve_folder_of(file));
        let mut sources = Self {
            data_dir: project.data_dir_name(),
            folders: BTreeSet::from(["addons".to_owned(), project.data_dir_name().to_owned()]),
            files: BTreeMap::new(),
            settings_files: settings::files_of(project),
            outputs: reports.chain([sandbox.to_owned()]).collect(),
            output_folders: BTreeSet::new(),
        };
        sources.add_folder("", &mut vec![project.root().to_owned()], cancel)?;
        sources.add_folder(ADDON, &mut vec![dunce::canonicalize(&request.host.addon_dir)?], cancel)?;
        Ok(sources)
    }

    /// `trail` holds the real path of each folder on the way here, and ends with this one's.
    fn add_folder(&mut self, key: &str, trail: &mut Vec<PathBuf>, cancel: &Cancel) -> Result<()> {
        cancel.check()?;
        let folder = trail[trail.len() - 1].clone();
        let listing = match fs_err::read_dir(&folder) {
            Err(error) if is_out_of_reach(&error) && !key.is_empty() => return Ok(()),
            listing => listing?.collect::<io::Result<Vec<_>>>()?,
        };
        if listing.iter().any(|entry| entry.file_name() == root::MARKER) {
            return Ok(());
        }
        if !key.is_empty() {
            self.folders.insert(key.to_owned());
        }
        if self.outputs.iter().any(|output| output.starts_with(&folder)) {
            self.output_folders.insert(key.to_owned());
        }
        for entry in listing {
            // Godot cannot open a name that is not Unicode.
            let Ok(name) = entry.file_name().into_string() else { continue };
            let key = files::join(key, &name);
            if VERSION_CONTROL.contains(&name.as_str()) || key == ADDON || !self.is_needed(&key) {
                continue;
            }
            let Some((path, metadata)) = follow(&entry) else { continue };
            if self.outputs.contains(&path) || trail.contains(&path) {
                continue;
            }
            if metadata.is_dir() {
                trail.push(path);
                self.add_folder(&key, trail, cancel)?;
                trail.pop();
            } else if metadata.is_file() {
                self.files.insert(key, Source { path, stamp: Stamp::of(&metadata) });
            }
        }
        Ok(())
    }

    /// False for the addon's libraries, and for what only the editor needs of the data folder.
    pub fn is_needed(&self, key: &str) -> bool {
        // Each suggestion is a mutant of its own, and no input of the others' verdicts.
        if key == crate::suggestions::FILE {
            return false;
        }
        if let Some(data) = below(key, self.data_dir) {
            return NEEDED_DATA.iter().any(|needed| is_within(data, needed) || is_within(needed, data));
        }
        !(is_within(key, ADDON) && matches!(files::extension(key).as_str(), "so" | "dll" | "dylib" | "pdb"))
    }

    /// Covers the user's files and folders, but not the data folder or what an import made.
    pub fn fingerprint(&self, manifest: &Manifest, is_wanted: impl Fn(&str) -> bool) -> String {
        let counts = |key: &String| is_wanted(key) && !is_within(key, self.data_dir);
        let mut hasher = blake3::Hasher::new();
        for folder in self.folders.difference(&self.output_folders).filter(|key| counts(key)) {
            hasher.update(folder.as_bytes()).update(b"/\0");
        }
        for (key, record) in manifest.files.iter().filter(|(key, _)| counts(key)) {
            if let Some(origin) = record.origin {
                hasher.update(key.as_bytes()).update(b"\0").update(&origin.hash.to_le_bytes());
            }
        }
        hasher.finalize().to_hex().to_string()
    }
}

/// The file went away, or the user's own tests could not read it either.
pub fn is_out_of_reach(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied)
}

/// The real path and metadata, or `None` for a link that leads nowhere.
fn follow(entry: &fs_err::DirEntry) -> Option<(PathBuf, std::fs::Metadata)> {
    let metadata = entry.metadata().ok()?;
    if !metadata.is_symlink() {
        return Some((entry.path(), metadata));
    }
    let target = dunce::canonicalize(entry.path()).ok()?;
    let metadata = target.metadata().ok()?;
    Some((target, metadata))
}

/// The file itself need not exist yet.
fn resolve_folder_of(file: &Path) -> PathBuf {
    let resolved = || Some(dunce::canonicalize(file.parent()?).ok()?.join(file.file_name()?));
    resolved().unwrap_or_else(|| file.to_owned())
}
