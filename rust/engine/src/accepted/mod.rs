//! Survivors that a team knows of. They count in the score, but not towards `--max-survivors`.

mod format;
#[cfg(test)]
mod tests;

use crate::results::{Entry, Results, Status};
use crate::{Error, Project, Result, paths};
use mutiny_mutate::Script;
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

/// In characters, of each side of a change.
const LONGEST_EXCERPT: usize = 40;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Accepted {
    /// By path, and then by id.
    scripts: BTreeMap<String, BTreeMap<String, Acceptance>>,
}

/// All but the reason is there for the reviewer of the file.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Acceptance {
    #[serde(rename = "in")]
    scope: String,
    from: String,
    to: String,
    reason: String,
}

/// An entry that no longer applies.
#[derive(Debug, Clone, PartialEq)]
pub struct Outdated {
    pub path: String,
    pub id: String,
    pub why: &'static str,
}

const MARK: &str = "Accepted: ";

impl crate::results::Verdict {
    /// Only in results that went through [`Accepted::mark`].
    pub fn is_marked_accepted(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.starts_with(MARK))
    }
}

impl Accepted {
    pub const FILE: &str = "mutiny-accepted.toml";

    pub fn path(project: &Project) -> PathBuf {
        project.root().join(Self::FILE)
    }

    /// Empty when the project has no such file.
    pub fn load(project: &Project) -> Result<Self> {
        match fs_err::read(Self::path(project)) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            bytes => format::read(&bytes?).map_err(|problem| Error::Usage(format!("{}: {problem}", Self::FILE))),
        }
    }

    /// Records these saved mutants, and returns how many they are.
    pub fn add(project: &Project, ids: &[String], reason: &str) -> Result<usize> {
        let (mut accepted, saved) = (Self::load(project)?, Results::load(project)?);
        let ids = HashSet::<&String>::from_iter(ids);
        for id in &ids {
            let (path, entry) = saved.find(id)?;
            let status = entry.verdict.status;
            if !status.is_undetected() {
                return Err(Error::Usage(format!("mutant {id} is {status:?}; only a survivor can be accepted")));
            }
            if !ids_on_disk(project, path, &saved).contains(*id) {
                return Err(Error::Usage(format!("mutant {id} is gone, because its code was edited; run it again")));
            }
            accepted.insert(&saved, path, entry, reason)?;
        }
        accepted.save(project).map(|()| ids.len())
    }

    /// Records each saved survivor that is not yet accepted, and returns how many they are.
    pub fn add_all(project: &Project, reason: &str) -> Result<usize> {
        let (mut accepted, saved) = (Self::load(project)?, Results::load(project)?);
        if saved.scripts.is_empty() {
            return Err(Error::Usage("there are no saved results to accept; start with `mutiny run`".into()));
        }
        let mut count = 0;
        for (path, script) in &accepted.left_out_of(&saved).scripts {
            let existing = ids_on_disk(project, path, &saved);
            let is_due =
                |entry: &&Entry| entry.verdict.status.is_undetected() && existing.contains(entry.mutant.id.as_str());
            for entry in script.entries.iter().filter(is_due) {
                accepted.insert(&saved, path, entry, reason)?;
                count += 1;
            }
        }
        if count > 0 {
            accepted.save(project)?;
        }
        Ok(count)
    }

    /// Removes the entries that no longer apply, and returns them.
    pub fn prune(project: &Project) -> Result<Vec<Outdated>> {
        let mut accepted = Self::load(project)?;
        let outdated = accepted.outdated(project, &Results::load(project)?);
        for Outdated { path, id, .. } in &outdated {
            accepted.scripts.entry(path.clone()).or_default().remove(id);
        }
        if !outdated.is_empty() {
            accepted.save(project)?;
        }
        Ok(outdated)
    }

    /// Why the mutant is accepted, if it is undetected and listed.
    pub fn reason(&self, path: &str, entry: &Entry) -> Option<&str> {
        let acceptance = self.scripts.get(path)?.get(entry.mutant.id.as_str())?;
        entry.verdict.status.is_undetected().then_some(&acceptance.reason)
    }

    pub fn count_in(&self, results: &Results) -> usize {
        results.entries().filter(|(path, entry)| self.reason(path, entry).is_some()).count()
    }

    /// The results without the accepted survivors.
    pub fn left_out_of(&self, results: &Results) -> Results {
        let mut rest = results.clone();
        for (path, script) in &mut rest.scripts {
            script.entries.retain(|entry| self.reason(path, entry).is_none());
        }
        rest
    }

    /// Adds to the reason of each accepted survivor's verdict, for results that are about to be shown.
    pub fn mark(&self, mut results: Results) -> Results {
        for (path, script) in &mut results.scripts {
            for entry in &mut script.entries {
                let Some(reason) = self.reason(path, entry) else { continue };
                let rest = entry.verdict.reason.take().map(|own| format!("\n{own}")).unwrap_or_default();
                entry.verdict.reason = Some(format!("{MARK}{reason}{rest}"));
            }
        }
        results
    }

    /// The entries whose code is gone, and those that `results` show to be no survivors.
    pub fn outdated(&self, project: &Project, results: &Results) -> Vec<Outdated> {
        let mut outdated = Vec::new();
        for (path, listed) in &self.scripts {
            let existing = ids_on_disk(project, path, results);
            let entries = results.scripts.get(path).into_iter().flat_map(|script| &script.entries);
            let statuses = BTreeMap::from_iter(entries.map(|entry| (entry.mutant.id.as_str(), entry.verdict.status)));
            for id in listed.keys() {
                let why = match statuses.get(id.as_str()) {
                    _ if !existing.contains(id) => "its code was edited, moved or removed",
                    Some(Status::Killed | Status::Timeout) => "the tests now notice it",
                    Some(Status::Ignored | Status::CompileError) => "it no longer counts",
                    _ => continue,
                };
                outdated.push(Outdated { path: path.clone(), id: id.clone(), why });
            }
        }
        outdated
    }

    fn insert(&mut self, saved: &Results, path: &str, Entry { mutant, .. }: &Entry, reason: &str) -> Result<()> {
        if reason.trim().is_empty() {
            return Err(Error::Usage("the reason is empty; say why the survivor may stay".into()));
        }
        let acceptance = Acceptance {
            scope: mutant.scope.to_string(),
            from: excerpt(&saved.scripts[path].source[mutant.span.clone()]),
            to: excerpt(&mutant.replacement),
            reason: reason.trim().into(),
        };
        self.scripts.entry(path.into()).or_default().insert(mutant.id.to_string(), acceptance);
        Ok(())
    }

    fn save(&self, project: &Project) -> Result<()> {
        let path = Self::path(project);
        let text = format::with_comments_of(&fs_err::read(&path).unwrap_or_default(), format::write(self));
        paths::replace_file(&path, text.as_bytes())?;
        Ok(())
    }
}

/// The mutants that a script has now. Results of the same text may know some that no operator makes.
fn ids_on_disk(project: &Project, path: &str, results: &Results) -> HashSet<String> {
    let bytes = fs_err::read(project.root().join(path)).unwrap_or_default();
    let script = Script::parse(path, &bytes).ok();
    let saved = results.scripts.get(path).filter(|saved| saved.source.as_bytes() == bytes);
    let saved = saved.into_iter().flat_map(|saved| &saved.entries).map(|entry| &entry.mutant);
    let suggested = script.as_ref().map(|script| crate::suggestions::mutants_of(project, path, script));
    let all = script.iter().flat_map(Script::mutants).chain(saved);
    all.map(AsRef::as_ref).chain(suggested.iter().flatten()).map(|mutant| mutant.id.to_string()).collect()
}

fn excerpt(code: &str) -> String {
    Vec::from_iter(code.split_whitespace()).join(" ").chars().take(LONGEST_EXCERPT).collect()
}
