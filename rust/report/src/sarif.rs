//! The undetected mutants as SARIF 2.1.0, which code scanning puts on a pull request's lines.

use crate::{Explainer, Explanation, change_in_words, rank, status_in_words};
use mutiny_engine::Format;
use mutiny_engine::results::{Entry, Results, Status};
use mutiny_mutate::Location;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::HashMap;

/// GitHub shows no more than this, and refuses a file with five times as many.
const MOST_RESULTS: usize = 5_000;
const RULES: [(Status, &str, &str); 2] = [
    (Status::Survived, "survived", "No test notices a change to this code"),
    (Status::NoCoverage, "no-coverage", "No test runs this code"),
];
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// `folder` leads from the repository's root to the project: empty, or ending in a slash.
pub fn sarif(results: &Results, folder: &str) -> String {
    let ranked = rank(results).into_iter().flat_map(|group| group.ids);
    let places: HashMap<String, usize> = ranked.take(MOST_RESULTS).zip(0..).collect();
    let mut found = Vec::new();
    for (path, script) in &results.scripts {
        let uri = utf8_percent_encode(&format!("{folder}{path}"), ENCODED).to_string();
        let mut explainer = None;
        for entry in &script.entries {
            let Some(place) = places.get(&entry.mutant.id) else { continue };
            let explanation = explainer.get_or_insert_with(|| Explainer::new(script)).explain(entry);
            found.extend(explanation.map(|explanation| (place, result(&uri, &script.source, entry, explanation))));
        }
    }
    found.sort_by_key(|(place, _)| *place);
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
        "results": Vec::from_iter(found.into_iter().map(|(_, result)| result)),
    });
    format!("{{{},\"runs\":[{run}]}}\n", Format::Sarif.mark())
}

fn result(uri: &str, source: &str, Entry { mutant, verdict }: &Entry, explanation: Explanation) -> Value {
    let Explanation { gap, risk, start: test, .. } = explanation;
    let change = change_in_words(mutant, source);
    let message = format!("Mutant {}: {change}.\nGap: {gap}\nRisk: {risk}\nStart: {test}", mutant.id);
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
    fn code_makes_no_link_and_no_placeholder() {
        assert_eq!(plain(r"a[0](1) {0} \"), r"a\[0\](1) {{0}} \\");
    }
}
