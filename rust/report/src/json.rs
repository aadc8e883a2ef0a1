//! The mutation-testing-elements report, which Stryker's viewer and dashboard read.

use crate::next_steps::{NextStep, next_steps};
use crate::words::{BOM, change_in_words};
use mutiny_engine::Part;
use mutiny_engine::results::{Entry, Results, ScriptResults, Status, Suite, TestId};
use mutiny_mutate::Location;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    /// Comes first: a file that starts with it is known to be a report, and may be overwritten.
    schema_version: &'static str,
    framework: Value,
    thresholds: Value,
    files: BTreeMap<&'a str, File<'a>>,
    test_files: BTreeMap<&'a str, TestFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    config: Option<&'a Part>,
}

#[derive(Serialize)]
struct File<'a> {
    language: &'static str,
    source: &'a str,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: &'a str,
    mutator_name: &'a str,
    description: String,
    location: Location,
    replacement: &'a str,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    status_reason: Option<&'a str>,
    r#static: bool,
    #[serde(serialize_with = "as_strings")]
    covered_by: &'a [TestId],
    #[serde(serialize_with = "as_strings")]
    killed_by: &'a [TestId],
    #[serde(flatten)]
    next_step: Option<&'a NextStep>,
}

#[derive(Default, Serialize)]
struct TestFile {
    tests: Vec<Value>,
}

/// A shard's report also carries its `part`.
pub fn json(results: &Results, part: Option<&Part>) -> String {
    let steps = next_steps(results);
    let report = Report {
        schema_version: "2",
        framework: json!({ "name": "Mutiny", "version": env!("CARGO_PKG_VERSION") }),
        // The schema requires them, and they only colour the viewer. These are Stryker's defaults.
        thresholds: json!({ "high": 80, "low": 60 }),
        files: results.scripts.iter().map(|(path, script)| (path.as_str(), file(script, &steps))).collect(),
        test_files: test_files(&results.suite),
        config: part,
    };
    serde_json::to_string(&report).expect("a report holds only text and numbers") + "\n"
}

fn file<'a>(script: &'a ScriptResults, steps: &'a HashMap<&str, NextStep>) -> File<'a> {
    let mutants = script.entries.iter().map(|entry @ Entry { mutant, verdict }| Mutant {
        id: &mutant.id,
        mutator_name: &mutant.operator,
        description: description(entry, &script.source, steps.get(mutant.id.as_str())),
        location: mutant.location,
        replacement: &mutant.replacement,
        status: verdict.status,
        status_reason: verdict.reason.as_deref(),
        r#static: verdict.is_static,
        covered_by: &verdict.covered_by,
        killed_by: verdict.killed_by.as_slice(),
        next_step: steps.get(mutant.id.as_str()),
    });
    // Columns do not count a BOM, so the source must not hold one.
    let source = script.source.strip_prefix(BOM).unwrap_or(&script.source);
    File { language: "gdscript", source, mutants: mutants.collect() }
}

/// The viewer shows no id, and has no other place for an explanation.
fn description(entry: &Entry, source: &str, step: Option<&NextStep>) -> String {
    let (change, id) = (change_in_words(&entry.mutant, source), &entry.mutant.id);
    match step {
        Some(step) => format!("{change} [{id}]\n{}", step.explanation_in_lines()),
        None => change,
    }
}

fn test_files(suite: &Suite) -> BTreeMap<&str, TestFile> {
    let mut files = BTreeMap::<&str, TestFile>::new();
    for (id, test) in suite.tests.iter().enumerate() {
        files.entry(&test.file).or_default().tests.push(json!({ "id": id.to_string(), "name": test.name }));
    }
    files
}

fn as_strings<S: Serializer>(tests: &[TestId], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tests.iter().map(TestId::to_string))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    #[test]
    fn holds_what_the_schema_asks_for() {
        let text = json(&sample::results("\u{feff}var a = ['😀', true]\r\n", Status::Killed), None);
        assert!(text.starts_with("{\"schemaVersion\":\"2\""));
        let report: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(report["testFiles"], json!({ "test_a.gd": { "tests": [{ "id": "0", "name": "test_a" }] } }));
        let mutant = json!({
            "id": "m0",
            "mutatorName": "constant",
            "description": "`true` becomes `false`",
            "location": { "start": { "line": 1, "column": 16 }, "end": { "line": 1, "column": 20 } },
            "replacement": "false",
            "status": "Killed",
            "static": false,
            "coveredBy": ["0"],
            "killedBy": ["0"],
        });
        let file = json!({ "language": "gdscript", "source": "var a = ['😀', true]\r\n", "mutants": [mutant] });
        assert_eq!(report["files"], json!({ "a.gd": file }));
    }

    #[test]
    fn an_undetected_mutant_has_its_explanation_and_its_place() {
        let text = json(&sample::results("var a = true\nfunc f(): return true", Status::NoCoverage), None);
        let mutants = &serde_json::from_str::<Value>(&text).unwrap()["files"]["a.gd"]["mutants"];
        let (gap, risk, start) = (
            "No test runs code that uses `a`.",
            "A flag with the wrong value could ship: whatever reads `a` would get the wrong value.",
            "Make a new instance. Check that `a` is `true`, before anything sets it.",
        );
        let more = "docs/survivors.md#constant";
        let explanation = json!({ "cause": "unreached", "gap": gap, "risk": risk, "start": start, "more": more });
        assert_eq!(mutants[0]["explanation"], explanation);
        assert_eq!(mutants[0]["rank"], json!({ "place": 2, "reasons": ["no test reaches it"] }));
        let description = format!("`true` becomes `false` [m0]\nGap: {gap}\nRisk: {risk}\nStart: {start}");
        assert_eq!(mutants[0]["description"], description);
    }
}
