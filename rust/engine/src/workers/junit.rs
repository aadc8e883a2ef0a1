//! Reads the JUnit report that GUT and gdUnit4 write from their own command lines.

use super::witness::shorten;
use crate::protocol::TestResult;
use crate::results::Test;

/// `suites` are the test scripts, one of which each case is matched to. A broken report holds no tests.
pub fn read(xml: &str, suites: &[String]) -> Vec<(Test, TestResult)> {
    let Ok(document) = roxmltree::Document::parse(xml) else { return Vec::new() };
    let case = |node: roxmltree::Node| {
        // GUT gives the path and the inner class; gdUnit4 the file's stem.
        let class = node.attribute("classname").unwrap_or_default().trim_start_matches("res://");
        let is_file =
            |path: &&String| class.starts_with(*path) || format!("/{path}").ends_with(&format!("/{class}.gd"));
        let file = suites.iter().find(is_file).map_or(class, String::as_str);
        let inner = class.strip_prefix(file).and_then(|rest| rest.strip_prefix('.'));
        // gdUnit4 adds a row's values to its name.
        let own_name = node.attribute("name").and_then(|name| name.split(" (").next());
        let name = inner.into_iter().chain(own_name).collect::<Vec<_>>().join(".");
        let result = node.children().find_map(|part| match part.tag_name().name() {
            "failure" | "error" => Some(TestResult::Failed(shorten(part.text().unwrap_or_default()))),
            "skipped" => Some(TestResult::Skipped),
            _ => None,
        });
        (Test { file: file.to_owned(), name }, result.unwrap_or(TestResult::Passed))
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(case).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_frameworks_names() {
        let xml = r#"<testsuites><testsuite>
            <testcase classname="test/test_a.gd.TestInner" name="test_x"><failure><![CDATA[1 is
            not 2]]></failure></testcase>
            <testcase classname="b_test" name="test_y"/>
            <testcase classname="b_test" name="test_z"><skipped/></testcase>
        </testsuite></testsuites>"#;
        let test = |file: &str, name: &str| Test { file: file.to_owned(), name: name.to_owned() };
        assert_eq!(
            read(xml, &["test/test_a.gd".to_owned(), "test/b_test.gd".to_owned()]),
            [
                (test("test/test_a.gd", "TestInner.test_x"), TestResult::Failed("1 is not 2".to_owned())),
                (test("test/b_test.gd", "test_y"), TestResult::Passed),
                (test("test/b_test.gd", "test_z"), TestResult::Skipped),
            ]
        );
    }
}
