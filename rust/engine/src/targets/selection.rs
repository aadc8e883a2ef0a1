//! Which scripts a selection asks for, before any is read.

use super::exclude::Exclude;
use crate::layout::{MUTINY_DIR, is_tooling};
use crate::results::{Results, Status};
use crate::{Error, Request, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What is asked of one script.
#[derive(Default)]
pub struct Wanted {
    /// The user named it, so failing to mutate it is an error.
    pub is_named: bool,
    pub is_whole: bool,
    pub functions: Vec<String>,
    pub ids: BTreeSet<String>,
}

pub type WantedByPath = BTreeMap<String, Wanted>;

pub fn by_paths(
    request: &Request,
    typed_paths: &[String],
    is_test: &dyn Fn(&str) -> bool,
    note: &dyn Fn(String),
) -> Result<WantedByPath> {
    let project = &request.project;
    let exclude = Exclude::new(&request.options.exclude)?;
    let templates = project.setting("editor/script/templates_search_path").unwrap_or("res://script_templates");
    let templates = templates.trim_start_matches("res://");
    let whole_project = ["res://".to_owned()];
    let mut wanted = WantedByPath::new();
    for typed in if typed_paths.is_empty() { &whole_project } else { typed_paths } {
        let (file, function) = split_function(typed);
        if file.is_empty() {
            return Err(Error::Usage("a path is empty; name a script or a folder, or give no path".into()));
        }
        let path = project.locate(file)?;
        let on_disk = project.root().join(&path);
        if Path::new(&path).starts_with(MUTINY_DIR) {
            return Err(Error::Usage(format!("{typed} is part of Mutiny; name the project's own scripts")));
        } else if on_disk.is_dir() && function.is_none() {
            // These are left out of a folder that holds them, but not when they are named.
            let is_foreign = |script: &str| {
                let enters = |folder| Path::new(script).starts_with(folder) && !Path::new(&path).starts_with(folder);
                enters("addons")
                    || !templates.is_empty() && enters(templates)
                    || is_tooling(script) && !is_tooling(&path)
            };
            let mut scripts = project.scripts_in(&path);
            scripts.retain(|script| !is_foreign(script) && !is_test(script) && !exclude.matches(script));
            if scripts.is_empty() {
                note(format!("{typed} has no script to mutate; tests, addons and excluded scripts are left out."));
            }
            for script in scripts {
                wanted.entry(script).or_default().is_whole = true;
            }
        } else if on_disk.is_file() && path.ends_with(".gd") {
            let script = wanted.entry(path).or_default();
            script.is_named = true;
            script.is_whole |= function.is_none();
            script.functions.extend(function.map(String::from));
        } else {
            return Err(Error::Usage(format!("{file} is not a GDScript file; name a .gd file or a folder")));
        }
    }
    Ok(wanted)
}

pub fn by_ids(saved: &Results, ids: &[String]) -> Result<WantedByPath> {
    let mut wanted = WantedByPath::new();
    for id in ids {
        let script = wanted.entry(saved.find(id)?.0.to_owned()).or_default();
        script.is_named = true;
        script.ids.insert(id.clone());
    }
    Ok(wanted)
}

pub fn by_status(saved: &Results, is_wanted: impl Fn(Status) -> bool) -> Result<WantedByPath> {
    if saved.scripts.is_empty() {
        return Err(Error::Usage("there are no saved results to judge again; start with `mutiny run`".into()));
    }
    let mut wanted = WantedByPath::new();
    for (path, entry) in saved.entries().filter(|(_, entry)| is_wanted(entry.verdict.status)) {
        wanted.entry(path.to_owned()).or_default().ids.insert(entry.mutant.id.to_string());
    }
    Ok(wanted)
}

/// Splits `FILE:FUNCTION`, but not `res://` or a drive letter.
fn split_function(typed: &str) -> (&str, Option<&str>) {
    match typed.rsplit_once(':') {
        Some((file, function)) if file.ends_with(".gd") => (file, Some(function)),
        _ => (typed, None),
    }
}
