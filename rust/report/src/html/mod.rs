//! One page that works offline: the mutation-testing-elements viewer, and the JSON report.

use crate::json::json;
use mutiny_engine::Format;
use mutiny_engine::results::Results;

macro_rules! package_file {
    ($path:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/node_modules/", $path))
    };
}

const VIEWER: &str = package_file!("mutation-testing-elements/dist/mutation-test-elements.js");
const GRAMMAR: &str = package_file!("prismjs/components/prism-gdscript.min.js");
const START: &str = include_str!("start.js");
/// The page asks nothing of the network, whatever it holds.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

pub fn html(results: &Results, title: &str) -> String {
    let mark = Format::Html.mark();
    let (title, report) = (in_script(&serde_json::Value::from(title).to_string()), in_script(&json(results, None)));
    format!(
        r#"<!doctype html>{mark}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Mutation report</title>
<link rel="icon" href="data:,">
<body style="margin: 0">
<noscript>This report needs JavaScript.</noscript>
<mutation-test-report-app></mutation-test-report-app>
<script type="application/json" id="title">{title}</script>
<script type="application/json" id="report">{report}</script>
<!-- mutation-testing-elements, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0
     The licences of what it bundles are in Mutiny's THIRD-PARTY-LICENSES.txt. -->
<script>{VIEWER}</script>
<script>{GRAMMAR}</script>
<script>{START}</script>
"#
    )
}

/// JSON that cannot end its element, or start another.
fn in_script(json: &str) -> String {
    json.replace('<', "\\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use mutiny_engine::results::Status;

    #[test]
    fn only_the_page_itself_opens_and_closes_a_script() {
        let hostile = "</script><!--<script>";
        let results = sample::results(&format!("var a = ['{hostile}', true]"), Status::Survived);
        let page = html(&results, hostile);
        assert_eq!(["<script", "</script"].map(|tag| page.to_lowercase().matches(tag).count()), [5, 5]);
        let embedded = page.split_once("id=\"report\">").unwrap().1.split_once("</script>").unwrap().0;
        let read = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(read(embedded), read(&json(&results, None)));
        assert!(page[..64].contains(Format::Html.mark()));
    }
}
