//! The saved results on disk: JSON lines. Every later Mutiny must read this version.
//!
//! ```text
//! {"version":1}
//! {"suite":{"tests":[{"file":…,"name":…}],"set_aside":[…]}}
//! {"script":{"path":…,"source":…,"scopes":[…],"mutants":[…],"lines":[[LINE,TESTS],…]}}
//! {"verdict":{"path":…,"id":…,"status":"Killed","covered_by":"0-40,52","killed_by":7,"inputs":…}}
//! ```
//!
//! A later record replaces an earlier one. A mutant with no verdict is Pending, or Ignored by its
//! comment. Readers pass over unknown fields and over lines that they cannot use, so a torn write
//! loses only itself, and additions need no new version.

use super::{Entry, Observed, Results, ScriptResults, Status, Suite, TestId, Verdict};
use mutiny_mutate::{Mutant, Scope};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Component, Path};
use std::sync::Arc;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    suite: Option<Arc<Suite>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<SavedScript>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<SavedVerdict>,
}

#[derive(Serialize, Deserialize)]
struct SavedScript {
    path: String,
    source: Arc<str>,
    scopes: Vec<Scope>,
    mutants: Vec<Arc<Mutant>>,
    #[serde(default)]
    lines: Vec<(u32, u32)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedVerdict {
    path: String,
    id: String,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    covered_by: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    killed_by: Option<TestId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_static: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    inputs: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<Box<Observed>>,
}

pub fn whole_file(results: &Results) -> String {
    parts(results).collect()
}

/// The file a script at a time, since a large project's is tens of megabytes.
pub fn parts(results: &Results) -> impl Iterator<Item = String> {
    let scripts = results.scripts.iter().map(|(path, script)| {
        let saved = SavedScript {
            path: path.clone(),
            source: script.source.clone(),
            scopes: script.scopes.clone(),
            mutants: script.entries.iter().map(|entry| entry.mutant.clone()).collect(),
            lines: script.lines.clone(),
        };
        let mut text = line(&Record { script: Some(saved), ..Record::default() });
        let judged = script.entries.iter().filter(|entry| entry.verdict != Verdict::before_judging(&entry.mutant));
        text.extend(judged.map(|entry| verdict_line(path, entry)));
        text
    });
    std::iter::once(line(&Header { version: VERSION }) + &suite_line(&results.suite)).chain(scripts)
}

pub fn suite_line(suite: &Arc<Suite>) -> String {
    line(&Record { suite: Some(suite.clone()), ..Record::default() })
}

pub fn verdict_line(path: &str, entry: &Entry) -> String {
    let Verdict { status, reason, covered_by, killed_by, is_static, seed, inputs, observed } = entry.verdict.clone();
    let (path, id, covered_by) = (path.to_owned(), entry.mutant.id.clone(), to_ranges(&covered_by));
    let saved =
        SavedVerdict { path, id: id.into(), status, reason, covered_by, killed_by, is_static, seed, inputs, observed };
    line(&Record { verdict: Some(saved), ..Record::default() })
}

fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records hold only text and numbers") + "\n"
}

/// The error continues a sentence that starts with the file's path.
pub fn read(bytes: &[u8]) -> Result<Results, String> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    match serde_json::from_slice(first) {
        Ok(Header { version: VERSION }) => {}
        Ok(Header { version }) if version > VERSION => {
            return Err(format!(
                "has format version {version}, from a newer Mutiny; update the addon, or start over with `mutiny clean`"
            ));
        }
        Err(_) if !first.ends_with(b"\n") => return Ok(Results::default()),
        _ => return Err("does not hold Mutiny's results; start over with `mutiny clean`".into()),
    }
    let mut results = Results::default();
    let mut verdicts = HashMap::new();
    for record in lines.filter_map(|line| serde_json::from_slice::<Record>(line).ok()) {
        if let Some(mut suite) = record.suite {
            let count = suite.tests.len();
            Arc::make_mut(&mut suite).set_aside.retain(|aside| (aside.test as usize) < count);
            results.suite = suite;
        }
        if let Some(SavedScript { path, source, scopes, mutants, lines }) = record.script.filter(SavedScript::is_sound)
        {
            let entries = mutants.into_iter().map(Entry::unjudged).collect();
            results.scripts.insert(path, ScriptResults { source, scopes, entries, lines });
        }
        verdicts.extend(record.verdict.map(|saved| ((saved.path.clone(), saved.id.clone()), saved)));
    }
    for (path, script) in &mut results.scripts {
        for entry in &mut script.entries {
            let saved = verdicts.remove(&(path.clone(), entry.mutant.id.to_string()));
            if let Some(verdict) = saved.and_then(|saved| saved.into_verdict(results.suite.tests.len())) {
                entry.verdict = verdict;
            }
        }
    }
    Ok(results)
}

impl SavedScript {
    fn is_sound(&self) -> bool {
        Path::new(&self.path).components().all(|component| matches!(component, Component::Normal(_)))
            && self.mutants.iter().all(|mutant| self.source.get(mutant.span.clone()).is_some())
    }
}

impl SavedVerdict {
    /// `None` when it names a test that the suite lacks.
    fn into_verdict(self, test_count: usize) -> Option<Verdict> {
        let Self { status, reason, covered_by, killed_by, is_static, seed, inputs, observed, .. } = self;
        let covered_by = from_ranges(&covered_by, test_count)?;
        let verdict =
            Verdict { status, reason, covered_by: covered_by.into(), killed_by, is_static, seed, inputs, observed };
        killed_by.is_none_or(|test| (test as usize) < test_count).then_some(verdict)
    }
}

fn to_ranges(tests: &[TestId]) -> String {
    let ranges = tests.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    Vec::from_iter(ranges).join(",")
}

fn from_ranges(ranges: &str, test_count: usize) -> Option<Vec<TestId>> {
    let test = |number: &str| number.parse().ok().filter(|&test: &TestId| (test as usize) < test_count);
    let mut tests = Vec::new();
    for range in ranges.split_terminator(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        tests.extend(test(first)?..=test(last)?);
    }
    Some(tests)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_keep_the_order_and_stay_inside_the_suite() {
        assert_eq!(to_ranges(&[7, 0, 1, 2, 4, 5]), "7,0-2,4-5");
        assert_eq!(from_ranges("7,0-2,4-5", 8), Some(vec![7, 0, 1, 2, 4, 5]));
        assert_eq!(from_ranges("", 0), Some(vec![]));
        assert_eq!(from_ranges("0-8", 8), None);
    }
}
