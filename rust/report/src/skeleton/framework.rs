//! How each framework spells the lines of a test.

use mutiny_engine::RunnerKind;

pub struct Framework {
    pub base: &'static str,
    /// In these, `{}` stands for the code.
    pub freeing: Option<&'static str>,
    pub failure: &'static str,
    equality: [&'static str; 3],
}

impl Framework {
    pub fn of(runner: RunnerKind) -> Self {
        match runner {
            RunnerKind::Gut => Self {
                base: "GutTest",
                freeing: Some("autofree({})"),
                failure: "fail_test({})",
                equality: ["assert_eq(", ", ", ")"],
            },
            RunnerKind::GdUnit4 => Self {
                base: "GdUnitTestSuite",
                freeing: Some("auto_free({})"),
                failure: "fail({})",
                equality: ["assert_that(", ").is_equal(", ")"],
            },
            RunnerKind::Plain | RunnerKind::Command => {
                Self { base: "Node", freeing: None, failure: "assert(false, {})", equality: ["assert(", " == ", ")"] }
            }
        }
    }

    pub fn assert_equal(&self, actual: &str, expected: &str) -> String {
        let [before, between, after] = self.equality;
        [before, actual, between, expected, after].concat()
    }
}
