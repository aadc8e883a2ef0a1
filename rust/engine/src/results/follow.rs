//! Finds saved mutants again in a script that has been edited since.

use super::{Entry, ScriptResults, Status};
use mutiny_mutate::{Mutant, Scope, Script};
use similar::{Algorithm, DiffTag};
use std::cell::LazyCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// After this the diff settles for a coarser answer.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Where a saved mutant is in a newer text.
#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    /// From 1. `None` when its line was deleted.
    pub line: Option<u32>,
    /// Its scope was edited, so its verdict may no longer hold.
    pub is_stale: bool,
    /// Why a comment or a filter sets it aside in the newer text.
    pub ignored: Option<String>,
}

impl Placement {
    /// The saved status, unless an ignore comment has come or gone.
    pub fn status(&self, entry: &Entry) -> Status {
        match (&entry.mutant.ignored, &self.ignored) {
            (_, Some(_)) => Status::Ignored,
            (Some(_), None) => Status::Pending,
            (None, None) => entry.verdict.status,
        }
    }
}

impl ScriptResults {
    /// A placement in `text` for each entry.
    pub fn follow(&self, path: &str, text: &str) -> Vec<Placement> {
        if text == &*self.source {
            let unmoved = |Entry { mutant, .. }: &Entry| Placement {
                line: Some(mutant.location.start.line),
                is_stale: false,
                ignored: mutant.ignored.clone(),
            };
            return self.entries.iter().map(unmoved).collect();
        }
        let script = self.read_again(path, text);
        let places: HashMap<_, _> =
            script.iter().flat_map(Script::mutants).enumerate().map(|(place, now)| (&now.id, place)).collect();
        let recall = |saved: &Mutant| Some(script.as_ref()?.recall(*places.get(&saved.id)?, saved));
        let (before, after) = (fingerprints(&self.scopes), fingerprints(script.as_ref().map_or(&[], Script::scopes)));
        let lines = moved_lines(&self.source, text);
        let place = |Entry { mutant, .. }: &Entry| match recall(mutant) {
            Some(now) => Placement {
                line: Some(now.location.start.line),
                is_stale: before.get(&*mutant.scope) != after.get(&*mutant.scope),
                ignored: now.ignored,
            },
            None => Placement {
                line: lines.get(&mutant.location.start.line).copied(),
                is_stale: true,
                ignored: mutant.ignored.clone(),
            },
        };
        self.entries.iter().map(place).collect()
    }

    /// A newer text of the script, with those of the saved suggested mutants that still fit it.
    pub fn read_again(&self, path: &str, text: &str) -> Option<Script> {
        let mut script = Script::parse(path, text.as_bytes()).ok()?;
        let old = LazyCell::new(|| Script::parse(path, self.source.as_bytes()).ok());
        let given = self.entries.iter().map(|entry| &entry.mutant).filter(|mutant| mutant.is_given());
        for suggestion in given.filter_map(|mutant| old.as_ref()?.suggestion_of(mutant)) {
            // One that does not fit is stale.
            _ = script.adopt(path, &suggestion);
        }
        Some(script)
    }
}

pub(crate) fn fingerprints(scopes: &[Scope]) -> HashMap<&str, &str> {
    scopes.iter().map(|scope| (scope.name.as_str(), scope.fingerprint.as_str())).collect()
}

/// The new number of each old line that was kept or rewritten.
fn moved_lines(old: &str, new: &str) -> HashMap<u32, u32> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(str::trim)));
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + DIFF_TIME));
    let kept = steps.iter().map(|step| step.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Delete);
    kept.flat_map(|(_, old, new)| old.zip(new)).map(|(old, new)| (old as u32 + 1, new as u32 + 1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "func f(a):\n\treturn a > a\n\nfunc g(a):\n\tprint(a)\n\treturn a < a\n";

    /// The line, staleness and status in `text` of the two comparisons, which survived.
    fn follow(text: &str) -> Vec<(Option<u32>, bool, Status)> {
        let script = Script::parse("a.gd", SOURCE.as_bytes()).unwrap();
        let comparisons = script.mutants().iter().filter(|mutant| mutant.operator == "comparison");
        let mut entries = Vec::from_iter(comparisons.cloned().map(Entry::unjudged));
        entries.iter_mut().for_each(|entry| entry.verdict.status = Status::Survived);
        let saved =
            ScriptResults { source: SOURCE.into(), scopes: script.scopes().to_vec(), entries, lines: Vec::new() };
        let placed = saved.follow("a.gd", text).into_iter().zip(&saved.entries);
        placed.map(|(place, entry)| (place.line, place.is_stale, place.status(entry))).collect()
    }

    #[test]
    fn moving_code_leaves_it_fresh() {
        let swapped = "func g(a):\r\n\tprint(a)\r\n\treturn a < a # why\r\nfunc f(a):\r\n\treturn a > a\r\n";
        assert_eq!(follow(swapped), [(Some(5), false, Status::Survived), (Some(3), false, Status::Survived)]);
    }

    #[test]
    fn only_the_edited_function_turns_stale() {
        let fresh = (Some(2), false, Status::Survived);
        assert_eq!(follow(&SOURCE.replace("\tprint(a)\n", "")), [fresh, (Some(5), true, Status::Survived)]);
        assert_eq!(follow(&SOURCE.replace("a < a", "a < 2")), [fresh, (Some(6), true, Status::Survived)]);
        assert_eq!(follow(&SOURCE.replace("\treturn a < a\n", "")), [fresh, (None, true, Status::Survived)]);
    }

    #[test]
    fn a_new_comment_ignores_at_once() {
        assert_eq!(follow(&SOURCE.replace("a > a", "a > a # mutiny: ignore"))[0], (Some(2), false, Status::Ignored));
    }
}
