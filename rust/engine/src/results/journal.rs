//! Keeps the saved results up to date while a run goes on.

use super::{Entry, Results, ScriptResults, Status, Suite, Verdict, fingerprints, format};
use crate::lock::Lock;
use crate::targets::Target;
use crate::{Error, Project, Result, paths};
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

/// The saved results, open for writing.
pub struct Journal {
    project: Project,
    saved: Results,
    /// Present only while the file is known to end in a whole record.
    file: Option<fs_err::File>,
    is_draft: bool,
}

impl Journal {
    pub fn open(project: &Project, _lock: &Lock) -> Result<Self> {
        Ok(Self { project: project.clone(), saved: Results::load(project)?, file: None, is_draft: false })
    }

    /// From now on nothing reaches the disk.
    pub fn make_draft(&mut self) {
        (self.file, self.is_draft) = (None, true);
    }

    pub fn saved(&self) -> &Results {
        &self.saved
    }

    /// Brings the saved results in line with the targets and rewrites the file in one step.
    /// A chosen mutant keeps its verdict when `reusable` says so, and else becomes Pending (or
    /// Ignored). Another saved mutant of the same script moves to its new place and
    /// keeps its verdict, unless its scope was edited: then it is Pending. Scripts that are gone
    /// from the project are dropped.
    pub fn plan(&mut self, targets: &[Target], reusable: impl Fn(&Verdict) -> bool) -> Result<()> {
        self.saved.scripts.retain(|path, _| self.project.root().join(path).is_file());
        for target in targets {
            let old = self.saved.scripts.remove(&target.path);
            let unedited = old.as_ref().filter(|old| *old.source == *target.script.source());
            let lines = unedited.map(|old| old.lines.clone()).unwrap_or_default();
            let results = ScriptResults { lines, ..target.results(carry_over(old, target, &reusable)) };
            self.saved.scripts.insert(target.path.clone(), results);
        }
        self.rewrite()
    }

    /// Saves results that were judged elsewhere. Theirs is then the latest baseline.
    pub fn absorb(&mut self, results: Results) -> Result<()> {
        Arc::make_mut(&mut self.saved.suite).set_aside.clear();
        self.saved.absorb(results);
        self.rewrite()
    }

    /// Drops a script that turned out to be one that Godot rejects.
    pub fn forget(&mut self, path: &str) -> Result<()> {
        self.saved.scripts.remove(path);
        self.rewrite()
    }

    /// `measured` gives a script's line coverage, if the baseline measured it.
    pub fn record_lines(&mut self, measured: impl Fn(&str) -> Option<Vec<(u32, u32)>>) -> Result<()> {
        for (path, script) in &mut self.saved.scripts {
            if let Some(lines) = measured(path) {
                script.lines = lines;
            }
        }
        self.rewrite()
    }

    pub fn record_suite(&mut self, suite: Arc<Suite>) -> Result<()> {
        self.saved.suite = suite;
        self.append(&format::suite_line(&self.saved.suite))
    }

    /// Gives the status that the mutant had.
    pub fn record(&mut self, path: &str, id: &str, verdict: Verdict) -> Result<Status> {
        let mut entries = self.saved.scripts.get_mut(path).into_iter().flat_map(|script| &mut script.entries);
        let Some(entry) = entries.find(|entry| entry.mutant.id == id) else {
            return Err(Error::Internal(format!("mutant {id} of {path} got a verdict, but was not planned")));
        };
        let was = std::mem::replace(&mut entry.verdict, verdict).status;
        let line = format::verdict_line(path, entry);
        self.append(&line).map(|()| was)
    }

    pub fn chosen_entries<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = &'a Entry> {
        let is_chosen = chooser(target);
        let entries = self.saved.scripts.get(&target.path).into_iter().flat_map(|script| &script.entries);
        entries.filter(move |entry| is_chosen(entry))
    }

    /// The verdicts that planning is about to make Pending, by id. Most are reused after the baseline, so
    /// a copy keeps them until then, with those that an interrupted run kept.
    pub fn keep_outdated(
        &self,
        targets: &[Target],
        is_current: impl Fn(&Verdict) -> bool,
    ) -> Result<HashMap<String, Verdict>> {
        let is_outdated = |entry: &&Entry| !entry.verdict.inputs.is_empty() && !is_current(&entry.verdict);
        let copy = self.outdated_path();
        let mut kept = fs_err::read(&copy).ok().and_then(|bytes| format::read(&bytes).ok()).unwrap_or_default();
        // Tests are named by their places, which `merge` can change.
        if !self.saved.suite.tests.starts_with(&kept.suite.tests) {
            kept = Results::default();
        }
        let mut outdated = HashMap::new();
        for results in [&kept, &self.saved] {
            let scripts = targets.iter().filter_map(|target| results.scripts.get(&target.path));
            for Entry { mutant, verdict } in scripts.flat_map(|script| &script.entries).filter(is_outdated) {
                outdated.insert(mutant.id.to_string(), Verdict { covered_by: Arc::default(), ..verdict.clone() });
            }
        }
        if !outdated.is_empty() && kept.scripts.is_empty() && !self.is_draft {
            paths::replace_file_in_parts(&copy, format::parts(&self.saved))?;
        }
        Ok(outdated)
    }

    /// Ends a whole run, and gives the results of the targets' chosen mutants alone.
    pub fn finish(mut self, targets: &[Target]) -> Results {
        if !self.is_draft {
            // Most runs made none.
            _ = std::fs::remove_file(self.outdated_path());
        }
        let scripts = targets.iter().filter_map(|target| {
            let mut script = self.saved.scripts.remove(&target.path)?;
            script.entries.retain(chooser(target));
            Some((target.path.clone(), script))
        });
        Results { scripts: scripts.collect(), suite: self.saved.suite }
    }

    fn outdated_path(&self) -> PathBuf {
        self.project.state_dir().join("outdated.jsonl")
    }

    fn append(&mut self, line: &str) -> Result<()> {
        let Some(mut file) = self.file.take() else { return self.rewrite() };
        file.write_all(line.as_bytes())?;
        self.file = Some(file);
        Ok(())
    }

    fn rewrite(&mut self) -> Result<()> {
        if self.is_draft {
            return Ok(());
        }
        self.file = None;
        self.file = Some(paths::replace_file_in_parts(&Results::path(&self.project), format::parts(&self.saved))?);
        Ok(())
    }
}

/// The target's chosen mutants and its other saved ones, each with the verdict that still holds.
fn carry_over(old: Option<ScriptResults>, target: &Target, reusable: impl Fn(&Verdict) -> bool) -> Vec<Entry> {
    let (old_scopes, old_entries) = old.map(|old| (old.scopes, old.entries)).unwrap_or_default();
    let (before, now) = (fingerprints(&old_scopes), fingerprints(target.script.scopes()));
    let mut old_entries: HashMap<_, _> = old_entries.into_iter().map(|old| (old.mutant.id.clone(), old)).collect();
    let mut entries = Vec::with_capacity(target.chosen.len());
    for (place, mutant) in target.script.mutants().iter().enumerate() {
        let is_chosen = target.chosen.binary_search(&place).is_ok();
        let old = old_entries.remove(&mutant.id);
        let mutant = match &old {
            _ if is_chosen => mutant.clone(),
            Some(old) => target.script.recall(place, &old.mutant).into(),
            None => continue,
        };
        let still_holds = |old: &Entry| {
            before.get(mutant.scope.as_str()) == now.get(mutant.scope.as_str())
                && (&old.mutant.replacement, &old.mutant.ignored) == (&mutant.replacement, &mutant.ignored)
                && (!is_chosen || reusable(&old.verdict))
        };
        let verdict = old.filter(still_holds).map_or_else(|| Verdict::before_judging(&mutant), |old| old.verdict);
        entries.push(Entry { mutant, verdict });
    }
    entries
}

fn chooser(target: &Target) -> impl Fn(&Entry) -> bool {
    let chosen: HashSet<&str> = target.chosen_mutants().map(|mutant| mutant.id.as_str()).collect();
    move |entry| chosen.contains(entry.mutant.id.as_str())
}
