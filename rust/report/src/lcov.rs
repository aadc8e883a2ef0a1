//! The line coverage of the unmutated tests, as an LCOV tracefile.

use crate::printable;
use mutiny_engine::Format;
use mutiny_engine::results::Results;
use std::path::Path;

/// A line's count is the number of tests that reach it. Paths are absolute, as `genhtml` wants them.
pub fn lcov(results: &Results, root: &Path) -> String {
    let mut text = format!("{}\n", Format::Lcov.mark());
    for (path, script) in results.scripts.iter().filter(|(_, script)| !script.lines.is_empty()) {
        let file = path.split('/').fold(root.to_owned(), |folder, name| folder.join(name));
        text += &format!("SF:{}\n", printable(&file.to_string_lossy()));
        text.extend(script.lines.iter().map(|(line, tests)| format!("DA:{line},{tests}\n")));
        let reached = script.lines.iter().filter(|(_, tests)| *tests > 0).count();
        text += &format!("LF:{}\nLH:{reached}\nend_of_record\n", script.lines.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use mutiny_engine::results::Status;

    #[test]
    fn counts_the_tests_of_each_probed_line() {
        let (mut results, root) = (sample::results("", Status::Killed), Path::new("game"));
        assert_eq!(lcov(&results, root), "TN:mutiny\n");
        results.scripts.get_mut("a.gd").unwrap().lines = vec![(2, 3), (3, 1), (5, 0)];
        let file = root.join("a.gd").display().to_string();
        let expected = format!("TN:mutiny\nSF:{file}\nDA:2,3\nDA:3,1\nDA:5,0\nLF:3\nLH:2\nend_of_record\n");
        assert_eq!(lcov(&results, root), expected);
    }
}
