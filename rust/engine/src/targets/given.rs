//! Adds the mutants that no operator made: the project's saved suggestions, and an agent's edits.

use super::selection::{self, Wanted};
use super::{Target, read, scopes_named};
use crate::layout::{Layout, MUTINY_DIR};
use crate::suggestions::{self, FILE, Saved};
use crate::{Error, Event, Request, Result, Selection};
use mutiny_mutate::{Flaw, SUGGESTED, Script};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

/// An edit to judge once.
#[derive(Debug, Clone)]
pub struct Proposal {
    /// The id that its mutant gets.
    pub id: String,
    pub file: String,
    /// Must occur once in the file.
    pub old: String,
    pub new: String,
}

/// A script, its saved suggestions among its mutants, and those of its functions that a request names.
pub struct Functions {
    pub path: String,
    pub script: Script,
    pub names: Vec<String>,
}

pub fn proposed(request: &Request, proposals: &[Proposal]) -> Result<Vec<Target>> {
    let mut scripts = BTreeMap::new();
    for Proposal { id, file, old, new } in proposals {
        let refusal = |problem: String| Error::Usage(format!("{id} cannot be made in {file}: {problem}"));
        let path = request.project.locate(file)?;
        if !path.ends_with(".gd") || Path::new(&path).starts_with(MUTINY_DIR) {
            return Err(refusal("name one of the project's own .gd files".into()));
        }
        let script = match scripts.entry(path) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let script = read(request.project.root(), place.key()).map_err(refusal)?;
                place.insert(script)
            }
        };
        script.propose(id, old, new).map_err(|misfit| refusal(misfit.to_string()))?;
    }
    let target = |(path, script): (String, Script)| {
        let chosen = (0..script.mutants().len()).filter(|&place| script.mutants()[place].is_given()).collect();
        Target { path, script: script.into(), chosen }
    };
    Ok(scripts.into_iter().map(target).collect())
}

/// The saved suggestions, with a note on those for scripts that are gone.
pub fn suggested(request: &Request, note: &dyn Fn(String)) -> Result<Vec<Saved>> {
    let saved = suggestions::load(&request.project)?;
    if matches!(&request.selection, Selection::Paths(paths) if paths.is_empty()) && asks_for_them(request) {
        let orphans = saved.iter().filter(|saved| !request.project.root().join(&saved.file).is_file());
        for (file, count) in counts(orphans.map(|saved| &saved.file)) {
            note(format!("{} stale and not run, since the script is gone. Mend {FILE}.", some_are(count, file)));
        }
    }
    Ok(saved)
}

/// The script adopts all its suggestions, asked for or not, so that their saved verdicts stay.
pub fn adopt(
    request: &Request,
    saved: &[Saved],
    (path, wanted): (&str, &Wanted),
    script: &mut Script,
    note: &dyn Fn(String),
) {
    let own = saved.iter().filter(|saved| saved.file == path).map(|saved| &saved.suggestion);
    let refused = own.filter_map(|suggestion| Some((&suggestion.function, script.adopt(path, suggestion).err()?)));
    for ((function, flaw), count) in counts(refused) {
        let is_named = |name: &String| function == name || function.ends_with(&format!(".{name}"));
        if !asks_for_them(request) || !wanted.is_whole && !wanted.functions.iter().any(is_named) {
            continue;
        }
        let subject = some_are(count, &format!("{path}:{function}"));
        note(match flaw {
            Flaw::Stale => format!(
                "{subject} stale and not run, since the function has changed. \
                 Ask for new ones with `mutiny suggest`, or delete them from {FILE}."
            ),
            flaw => format!("{subject} not run: {flaw}. Mend {FILE}."),
        });
    }
}

/// The functions of the request's paths that can have suggestions, in source order.
pub fn functions(request: &Request, events: &(dyn Fn(Event) + Sync)) -> Result<Vec<Functions>> {
    let Selection::Paths(paths) = &request.selection else { return Ok(Vec::new()) };
    let note = |text| events(Event::Note(text));
    let (layout, saved) = (Layout::find(&request.project, &request.options)?, suggestions::load(&request.project)?);
    let mut found = Vec::new();
    for (path, wanted) in selection::by_paths(request, paths, &|path| layout.is_test(path), &note)? {
        let mut script = match read(request.project.root(), &path) {
            Ok(script) => script,
            Err(problem) if wanted.is_named => return Err(Error::Usage(format!("cannot mutate {path}: {problem}"))),
            Err(_) => continue,
        };
        adopt(request, &saved, (&path, &wanted), &mut script, &|_| {});
        let named = wanted.functions.iter().map(|function| scopes_named(&path, &script, function));
        let named = named.collect::<Result<Vec<_>>>()?.concat();
        let names =
            script.function_names().into_iter().filter(|name| wanted.is_whole || named.contains(&name.as_str()));
        found.push(Functions { names: names.collect(), path, script });
    }
    Ok(found)
}

fn asks_for_them(request: &Request) -> bool {
    request.options.operators.contains(SUGGESTED)
}

fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn some_are(count: usize, owner: &str) -> String {
    if count == 1 { format!("1 suggestion for {owner} is") } else { format!("{count} suggestions for {owner} are") }
}
