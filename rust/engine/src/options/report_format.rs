//! The kinds of report, by name. `mutiny_report` writes them.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Html,
    Markdown,
    Sarif,
    Lcov,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Json, Self::Html, Self::Markdown, Self::Sarif, Self::Lcov];

    /// Its option.
    pub fn key(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Html => "html",
            Self::Markdown => "markdown",
            Self::Sarif => "sarif",
            Self::Lcov => "lcov",
        }
    }

    /// For a flag with no value.
    pub fn default_file(self) -> &'static str {
        match self {
            Self::Json => "mutiny-report.json",
            Self::Html => "mutiny-report.html",
            Self::Markdown => "mutiny-report.md",
            Self::Sarif => "mutiny-report.sarif",
            Self::Lcov => "mutiny-report.lcov",
        }
    }

    /// What stands at the start of such a report, and tells it from a file of the user's.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Json => "\"schemaVersion\"",
            Self::Html | Self::Markdown => "<!-- Mutiny report -->",
            Self::Sarif => "\"version\":\"2.1.0\"",
            Self::Lcov => "TN:mutiny",
        }
    }
}
