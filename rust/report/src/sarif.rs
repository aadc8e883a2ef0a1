//! The undetected mutants as SARIF 2.1.0, which code scanning puts on a pull request's lines.

use crate::next_steps::{NextStep, next_steps};
use crate::{change_in_words, status_in_words};
use mutiny_engine::Format;
use mutiny_engine::results::{Entry, Results, Status};
use mutiny_mutate::Location;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

/// GitHub shows no more than this, and refuses a file with five times as many.
const MOST_RESULTS: usize = 5_000;
const RULES: [(Status, &str, &str); 2] = [
    (Status::Survived, "survived", "No test notices a change to this code"),
    (Status::NoCoverage, "no-coverage", "No test runs this code"),
];
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// `folder` leads from the repository's root to the project: empty, or ending in a slash.
pub fn sarif(results: &Results, folder: &str) -> String {
    let steps = next_steps(results);
    let undetected = results.entries().filter_map(|(path, entry)| Some((path, entry, steps.get(&*entry.mutant.id)?)));
    let mut undetected = Vec::from_iter(undetected);
    undetected.sort_by_key(|(.., step)| step.place());
    let found = undetected.into_iter().take(MOST_RESULTS).map(|(path, entry, step)| {
        let uri = utf8_percent_encode(&format!("{folder}{path}"), ENCODED).to_string();
        result(&uri, &results.scripts[path].source, entry, step)
    });
    let rules = RULES.map(|(status, id, title)| {
        json!({
            "id": id,
            "shortDescription": { "text": title },
            "fullDescription": { "text": status_in_words(status) },
            "help": { "text": "Add the test that the message describes, or record the mutant with `mutiny accept`." },
        })
    });
    let run = json!({
        "tool": { "driver": { "name": "Mutiny", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "columnKind": "utf16CodeUnits",
        "results": Vec::from_iter(found),
    });
    format!("{{{},\"runs\":[{run}]}}\n", Format::Sarif.mark())
}

fn result(uri: &str, source: &str, Entry { mutant, verdict }: &Entry, step: &NextStep) -> Value {
    let message =
        format!("Mutant {}: {}.\n{}", mutant.id, change_in_words(mutant, source), step.explanation_in_lines());
    let Location { start, end } = mutant.location;
    let region =
        json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column });
    json!({
        "ruleId": RULES.iter().find(|(status, ..)| *status == verdict.status).map(|(_, id, _)| id),
        "level": "warning",
        "message": { "text": plain(&message) },
        "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
        "partialFingerprints": { "mutantId/v1": mutant.id },
    })
}

/// Even a plain message has `[links](1)` and `{0}` placeholders.
fn plain(text: &str) -> String {
    text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    fn results_in(source: &str, status: Status) -> Value {
        let report: Value = serde_json::from_str(&sarif(&sample::results(source, status), "my game#1/")).unwrap();
        report["runs"][0]["results"].clone()
    }

    #[test]
    fn places_an_undetected_mutant_in_the_repository() {
        let result = &results_in("\nvar a = ['😀', true]", Status::NoCoverage)[0];
        assert_eq!(result["ruleId"], "no-coverage");
        let region = json!({ "startLine": 2, "startColumn": 16, "endLine": 2, "endColumn": 20 });
        let place = json!({ "artifactLocation": { "uri": "my%20game%231/a.gd" }, "region": region });
        assert_eq!(result["locations"][0]["physicalLocation"], place);
        assert!(result["message"]["text"].as_str().unwrap().starts_with("Mutant m0: `true` becomes `false`.\nGap: "));
        assert_eq!(results_in("var a = true", Status::Killed), json!([]));
    }

    #[test]
    fn what_matters_most_comes_first() {
        let results = results_in("var a = true\nfunc f(): x = a", Status::Survived);
        assert_eq!([0, 1].map(|place| &results[place]["partialFingerprints"]["mutantId/v1"]), ["m1", "m0"]);
    }

    #[test]
    fn code_makes_no_link_and_no_placeholder() {
        assert_eq!(plain(r"a[0](1) {0} \"), r"a\[0\](1) {{0}} \\");
    }
}
