//! Tells each script what the request and the project make of its mutants.

use crate::Request;
use crate::results::Results;
use mutiny_mutate::{Filters, Operators, Script};
use std::collections::HashMap;

const REDUNDANT_AWAIT: &str = "debug/gdscript/warnings/redundant_await";
const AS_ERROR: &str = "2";

/// `saved` holds the mutants that were asked for by id. They keep their name, and no filter sets
/// aside one that was judged.
pub fn present(request: &Request, saved: Option<&Results>, path: &str, script: &mut Script, chosen: &[usize]) {
    if request.project.setting(REDUNDANT_AWAIT) == Some(AS_ERROR) {
        script.forbid_redundant_await();
    }
    let entries = saved.and_then(|saved| saved.scripts.get(path)).into_iter().flat_map(|script| &script.entries);
    let earlier: HashMap<_, _> = entries.map(|entry| (&entry.mutant.id, &entry.mutant)).collect();
    let options = &request.options;
    for &place in chosen {
        match earlier.get(&script.mutants()[place].id) {
            Some(earlier) => {
                let filters = if earlier.ignored.is_some() { options.filters } else { Filters::NONE };
                script.present(place, &earlier.operator.parse::<Operators>().unwrap_or_default(), filters);
            }
            None => script.present(place, &options.operators, options.filters),
        }
    }
}

/// One for each ignore comment that does not do what it says, up to a few.
pub fn idle_comment_notes(path: &str, script: &Script) -> Vec<String> {
    const SHOWN: usize = 5;
    let idle = script.idle_comments();
    let notes =
        idle.iter().take(SHOWN).map(|idle| format!("{path}:{}: the ignore comment {}.", idle.line, idle.problem));
    let rest = idle.len().saturating_sub(SHOWN);
    notes.chain((rest > 0).then(|| format!("{path} has {rest} more like that."))).collect()
}
