//! What closes a report: the tests that were set aside, and the score.

use super::{BOLD, indented, paint, status_name};
use crate::words::{counted, percent, test_label, why_set_aside};
use mutiny_engine::results::{Status, Suite, Tally};

/// Empty when every test passes unmutated.
pub fn set_aside(suite: &Suite) -> String {
    const MESSAGE_LINES: usize = 3;
    if suite.set_aside.is_empty() {
        return String::new();
    }
    let heading = format!("Set aside: {}, whose failures count for nothing", counted(suite.set_aside.len(), "test"));
    let mut text = paint(BOLD, heading) + "\n";
    for aside in &suite.set_aside {
        let label = suite.tests.get(aside.test as usize).map(test_label).unwrap_or_default();
        text += &format!("  {label} {}\n", why_set_aside(aside));
        text.extend(aside.message.trim().lines().take(MESSAGE_LINES).map(indented));
    }
    text + "\n"
}

/// The score, and the count of each status.
pub fn summary(tally: &Tally) -> String {
    let (detected, pending) = (tally.detected(), tally.count(Status::Pending));
    let score = match tally.score() {
        Some(score) => format!("{} ({detected} of {} detected)", percent(score), detected + tally.undetected()),
        None if pending > 0 => format!("none yet, with {} still to judge", counted(pending, "mutant")),
        None => "none, because no mutant counts".into(),
    };
    let counts = Status::ALL.map(|status| match tally.count(status) {
        0 => format!("0 {status:?}"),
        count => format!("{count} {}", status_name(status)),
    });
    format!("{}\n{}\n", paint(BOLD, format!("Score: {score}")), counts.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::plain;
    use mutiny_engine::results::{SetAside, Test};

    #[test]
    fn gives_the_score_or_says_why_there_is_none() {
        let text = |statuses: &[Status]| plain(&summary(&statuses.iter().copied().collect()));
        assert_eq!(
            text(&[Status::Killed, Status::Timeout, Status::NoCoverage, Status::Ignored]),
            "Score: 66.7% (2 of 3 detected)\n\
             1 Killed, 1 Timeout, 0 Survived, 1 NoCoverage, 0 CompileError, 0 RuntimeError, 1 Ignored, 0 Pending\n"
        );
        assert!(text(&[Status::Killed, Status::Pending]).starts_with("Score: none yet, with 1 mutant still"));
        assert!(summary(&[Status::Survived].into_iter().collect()).contains("0 Timeout, 1 \x1b[1m\x1b[31mSurvived"));
        assert!(text(&[Status::Ignored]).starts_with("Score: none, because"));
    }

    #[test]
    fn names_the_tests_set_aside_as_text() {
        let suite = Suite {
            tests: vec![Test { file: String::new(), name: "a\x1b[2J".into() }],
            set_aside: vec![SetAside { test: 0, is_flaky: true, message: "no\x07".into() }],
        };
        let expected = "Set aside: 1 test, whose failures count for nothing\n  a\\u{1b}[2J is flaky\n    no\\u{7}\n\n";
        assert_eq!(plain(&set_aside(&suite)), expected);
        assert_eq!(set_aside(&Suite::default()), "");
    }
}
