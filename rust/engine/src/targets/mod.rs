//! From a request to the scripts and mutants that it is about.

mod after_save;
mod exclude;
mod given;
mod presentation;
mod selection;
mod since;
#[cfg(test)]
mod tests;

pub use after_save::after_save;
pub use given::{Functions, Proposal, functions};

use crate::layout::Layout;
use crate::results::{Entry, Results, ScriptResults, Status};
use crate::{Error, Event, Request, Result, Selection, spelling};
use mutiny_mutate::{MAX_BYTES, Mutant, Refusal, Script};
use selection::Wanted;
use std::collections::BTreeSet;
use std::path::Path;

/// A script and the mutants of it that a request asks for.
pub struct Target {
    /// Relative to the project, with forward slashes.
    pub path: String,
    pub script: std::sync::Arc<Script>,
    /// Places in `script.mutants()`, ascending, those that are ignored included.
    pub chosen: Vec<usize>,
}

impl Target {
    pub fn chosen_mutants(&self) -> impl Iterator<Item = &std::sync::Arc<Mutant>> {
        self.chosen.iter().map(|&place| &self.script.mutants()[place])
    }

    pub fn results(&self, entries: Vec<Entry>) -> ScriptResults {
        ScriptResults {
            source: self.script.shared_source(),
            scopes: self.script.scopes().to_vec(),
            entries,
            lines: Vec::new(),
        }
    }
}

/// Reads the scripts that the request selects. `saved` resolves ids; `is_test` keeps tests out.
pub fn find(
    request: &Request,
    saved: &Results,
    is_test: &dyn Fn(&str) -> bool,
    events: &(dyn Fn(Event) + Sync),
) -> Result<Vec<Target>> {
    let note = |text| events(Event::Note(text));
    let mut wanted = match &request.selection {
        Selection::Paths(paths) => selection::by_paths(request, paths, is_test, &note)?,
        Selection::Ids(ids) => selection::by_ids(saved, ids)?,
        Selection::Undetected => selection::by_status(saved, Status::is_undetected)?,
        Selection::Status(wanted) => selection::by_status(saved, |status| status == *wanted)?,
        Selection::Proposed(proposals) => return given::proposed(request, proposals),
    };
    let is_by_paths = matches!(request.selection, Selection::Paths(_));
    let since = request.options.since.as_deref().filter(|_| is_by_paths);
    let base = since.map(|since| since::Base::read(request.project.root(), since, &mut wanted, &note)).transpose()?;
    let scripts = read_all(request.project.root(), &Vec::from_iter(wanted.keys()));
    let suggested = given::suggested(request, &note)?;
    let mut targets = Vec::new();
    for ((path, wanted), script) in wanted.into_iter().zip(scripts) {
        match script {
            Ok(mut script) => {
                given::adopt(request, &suggested, (&path, &wanted), &mut script, &note);
                if let Some(lines) = some_of(script.unread_lines()) {
                    note(format!("{path} has no mutants on {lines}, which Mutiny could not read."));
                }
                if wanted.is_whole {
                    presentation::idle_comment_notes(&path, &script).into_iter().for_each(note);
                }
                targets.push(Target { chosen: choose(request, &path, &script, &wanted)?, path, script: script.into() });
            }
            Err(problem) if wanted.is_named => return Err(Error::Usage(format!("cannot mutate {path}: {problem}"))),
            Err(problem) => note(format!("Skipped {path}: {problem}.")),
        }
    }
    if let Some(base) = base {
        base.narrow(&mut targets, &note);
    }
    for Target { path, script, chosen } in &mut targets {
        let script = std::sync::Arc::get_mut(script).expect("no script is shared yet");
        presentation::present(request, (!is_by_paths).then_some(saved), path, script, chosen);
    }
    if let Some(shard) = request.options.shard.filter(|_| is_by_paths) {
        shard.narrow(&mut targets);
    }
    Ok(targets)
}

/// The request's mutants, Pending or Ignored. Runs nothing and writes nothing.
pub fn list(request: &Request, events: &(dyn Fn(Event) + Sync)) -> Result<Results> {
    let saved = match request.selection {
        Selection::Paths(_) => Results::default(),
        _ => Results::load(&request.project)?,
    };
    let layout = Layout::find(&request.project, &request.options)?;
    let scripts = find(request, &saved, &|path| layout.is_test(path), events)?.into_iter().map(|target| {
        let results = target.results(target.chosen_mutants().cloned().map(Entry::unjudged).collect());
        (target.path, results)
    });
    Ok(Results { scripts: scripts.collect(), ..Results::default() })
}

/// Reads the scripts on all cores, and returns them in order.
fn read_all(root: &Path, paths: &[&String]) -> Vec<Result<Script, String>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let read_share = |share: &[&String]| Vec::from_iter(share.iter().map(|path| read(root, path)));
    std::thread::scope(|scope| {
        let shares = paths.chunks(paths.len().div_ceil(cores).max(1));
        let readers = Vec::from_iter(shares.map(|share| scope.spawn(move || read_share(share))));
        readers.into_iter().flat_map(|reader| reader.join().expect("reading a script does not panic")).collect()
    })
}

fn read(root: &Path, path: &str) -> Result<Script, String> {
    let file = root.join(path);
    let size = fs_err::metadata(&file).map_err(|error| error.to_string())?.len() as usize;
    if size > MAX_BYTES {
        return Err(Refusal::TooLarge { bytes: size }.to_string());
    }
    let bytes = fs_err::read(file).map_err(|error| error.to_string())?;
    Script::parse(path, &bytes).map_err(|refusal| refusal.to_string())
}

fn choose(request: &Request, path: &str, script: &Script, wanted: &Wanted) -> Result<Vec<usize>> {
    let mut scopes = BTreeSet::new();
    for function in &wanted.functions {
        scopes.extend(scopes_named(path, script, function)?);
    }
    let mutants = script.mutants();
    let is_gone = |id: &&String| mutants.iter().all(|mutant| mutant.id != **id);
    if let Some(id) = wanted.ids.iter().find(|id| wanted.is_named && is_gone(id)) {
        return Err(Error::Usage(format!("mutant {id} is gone, because its code was edited; use `mutiny run {path}`")));
    }
    let is_chosen = |&place: &usize| {
        let mutant = &mutants[place];
        let is_in_scope = wanted.is_whole || scopes.contains(mutant.scope.as_str());
        wanted.ids.contains(mutant.id.as_str()) || is_in_scope && script.is_made_by(place, &request.options.operators)
    };
    Ok((0..mutants.len()).filter(is_chosen).collect())
}

/// The scope of this name, or else those of inner classes that end in it.
fn scopes_named<'a>(path: &str, script: &'a Script, function: &str) -> Result<Vec<&'a str>> {
    let names = || script.scopes().iter().map(|scope| scope.name.as_str());
    if let Some(exact) = names().find(|name| *name == function) {
        return Ok(vec![exact]);
    }
    let inner = Vec::from_iter(names().filter(|name| name.ends_with(&format!(".{function}"))));
    if inner.is_empty() {
        let cure = spelling::nearest(function, names())
            .map_or("name the script alone".into(), |nearest| format!("did you mean `{nearest}`?"));
        return Err(Error::Usage(format!("{path} has no function `{function}`; {cure}")));
    }
    Ok(inner)
}

fn some_of(lines: &[u32]) -> Option<String> {
    const SHOWN: usize = 5;
    let shown = Vec::from_iter(lines.iter().take(SHOWN).map(u32::to_string)).join(", ");
    match lines.len() {
        0 => None,
        1 => Some(format!("line {shown}")),
        2..=SHOWN => Some(format!("lines {shown}")),
        count => Some(format!("lines {shown} and {} more", count - SHOWN)),
    }
}
