//! `--since`: the lines that differ between a merge base and the files on disk.

mod git;
#[cfg(test)]
mod tests;

use super::Target;
use super::selection::WantedByPath;
use crate::{Error, Result};
use git::Git;
use similar::{Algorithm, DiffTag};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

/// The project's scripts as they were.
pub struct Base<'a> {
    reference: &'a str,
    /// By today's path. A new script has none.
    texts: BTreeMap<String, String>,
}

impl<'a> Base<'a> {
    /// Also takes the scripts that have not changed out of `wanted`, so that they are never parsed.
    pub fn read(root: &Path, reference: &'a str, wanted: &mut WantedByPath, note: &dyn Fn(String)) -> Result<Self> {
        let git = Git::open(root)?;
        // What CI systems give as the commit before a branch's first push.
        let is_all_zero = reference.len() >= 40 && reference.bytes().all(|digit| digit == b'0');
        let Some(commit) = (if is_all_zero { None } else { git.merge_base(reference)? }) else {
            note("There is no earlier commit to compare with, so every line counts as changed.".into());
            return Ok(Self { reference, texts: BTreeMap::new() });
        };
        keep_those_in_git(wanted, &git.working_files()?, note)?;

        let mut old = git.scripts_at(&commit, |path| wanted.contains_key(path) || !root.join(path).exists())?;
        let mut texts = BTreeMap::from_iter(old.extract_if(.., |path, _| wanted.contains_key(path)));
        let gone = Vec::from_iter(old.values().map(|text| (text, distinct_lines(text))));
        wanted.retain(|path, _| {
            // Reading it as a script will say what is wrong with it.
            let Ok(now) = fs_err::read_to_string(root.join(path)) else { return true };
            if !texts.contains_key(path) {
                texts.extend(moved_from(&now, &gone).map(|text| (path.clone(), text.clone())));
            }
            texts.get(path).is_none_or(|before| !changed_lines(before, &now).is_empty())
        });
        Ok(Self { reference, texts })
    }

    /// Keeps the mutants that touch a changed line.
    pub fn narrow(&self, targets: &mut [Target], note: &dyn Fn(String)) {
        for target in &mut *targets {
            let Some(before) = self.texts.get(&target.path) else { continue };
            let changed = changed_lines(before, target.script.source());
            target.chosen.retain(|&place| {
                let location = target.script.mutants()[place].location;
                changed.range(location.start.line..=location.end.line).next().is_some()
            });
        }
        if targets.iter().all(|target| target.chosen.is_empty()) {
            note(format!("No line to mutate has changed since {}, so there is nothing to judge.", self.reference));
        }
    }
}

fn keep_those_in_git(wanted: &mut WantedByPath, in_git: &HashSet<String>, note: &dyn Fn(String)) -> Result<()> {
    let unknown = Vec::from_iter(wanted.extract_if(.., |path, _| !in_git.contains(path)));
    let Some((first, _)) = unknown.first() else { return Ok(()) };
    let others = if unknown.len() > 1 { format!(" and {} more", unknown.len() - 1) } else { String::new() };
    let problem = format!("git has no history of {first}{others} (ignored, linked or in a submodule)");
    if wanted.is_empty() {
        return Err(Error::Usage(format!("--since: {problem}; run without --since")));
    }
    note(format!("Left out, since {problem}."));
    Ok(())
}

/// The script that is gone and most like `text`, if they share over half their lines. Git's own
/// search misses a move that is not staged, as one in Godot's FileSystem dock is not.
fn moved_from<'a>(text: &str, gone: &[(&'a String, HashSet<&str>)]) -> Option<&'a String> {
    let now = distinct_lines(text);
    let shares = gone
        .iter()
        .map(|(text, before)| (100 * before.intersection(&now).count() / before.len().max(now.len()).max(1), *text));
    shares.filter(|(percent, _)| *percent > 50).max().map(|(_, text)| text)
}

fn distinct_lines(text: &str) -> HashSet<&str> {
    lines(text).into_iter().filter(|line| !line.is_empty()).collect()
}

/// The new and rewritten lines of `now`, from 1.
fn changed_lines(before: &str, now: &str) -> BTreeSet<u32> {
    let steps = similar::capture_diff_slices(Algorithm::Patience, &lines(before), &lines(now));
    let changes = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    changes.flat_map(|step| step.new_range()).map(|line| line as u32 + 1).collect()
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim_end).collect()
}
