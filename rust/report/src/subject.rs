//! One call for every format.

use crate::{html, json, lcov, markdown, sarif};
use mutiny_engine::results::Results;
use mutiny_engine::{Accepted, Format, Part, Project};

/// What a report is about.
pub struct Subject<'a> {
    pub project: &'a Project,
    pub results: &'a Results,
    pub accepted: &'a Accepted,
    part: Option<Part>,
}

impl<'a> Subject<'a> {
    pub fn new(project: &'a Project, results: &'a Results, accepted: &'a Accepted) -> Self {
        Self { project, results, accepted, part: None }
    }

    /// A shard's JSON also carries what `merge` needs.
    pub fn part(self, part: Option<Part>) -> Self {
        Self { part, ..self }
    }

    pub fn render(&self, format: Format) -> String {
        let marked = || self.accepted.mark(self.results.clone());
        let unaccepted = || self.accepted.left_out_of(self.results);
        match format {
            Format::Json => json::with_part(&marked(), self.part.as_ref()),
            Format::Html => html::html(&marked(), self.project.setting("application/config/name").unwrap_or("Mutiny")),
            Format::Markdown => markdown::markdown(self.results, &unaccepted()),
            Format::Sarif => sarif::sarif(&unaccepted(), &self.project.folder_in_repository()),
            Format::Lcov => lcov::lcov(self.results, self.project.root()),
        }
    }
}
