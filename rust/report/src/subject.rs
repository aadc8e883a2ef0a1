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
            Format::Json => json::json(&marked(), self.part.as_ref()),
            Format::Html => html::html(&marked(), self.project.setting("application/config/name").unwrap_or("Mutiny")),
            Format::Markdown => markdown::markdown(self.results, &unaccepted()),
            Format::Sarif => sarif::sarif(&unaccepted(), &self.project.folder_in_repository()),
            Format::Lcov => lcov::lcov(self.results, self.project.root()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;
    use mutiny_engine::results::Status;
    use serde_json::{Value, json};

    #[test]
    fn each_format_shows_an_accepted_survivor_in_its_own_way() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
        write("project.godot", "[application]\nconfig/name=\"Cave\"\n");
        write(Accepted::FILE, "version = 1\n[survivors.'a.gd']\nm0 = { reason = 'for now' }\n");
        let project = Project::open(folder.path()).unwrap();
        let (results, accepted) =
            (sample::results("var a = true", Status::Survived), Accepted::load(&project).unwrap());
        let subject = Subject::new(&project, &results, &accepted);
        for (format, expected) in [
            (Format::Json, r#""statusReason":"Accepted: for now""#),
            (Format::Html, r#""statusReason":"Accepted: for now""#),
            (Format::Html, r#"id="title">"Cave"<"#),
            (Format::Markdown, "The team has accepted 1 of the other 1."),
            (Format::Sarif, r#""results":[]"#),
            (Format::Lcov, "TN:mutiny"),
        ] {
            assert!(subject.render(format).contains(expected), "{expected}");
        }

        let part = json!({ "shard": "1/2", "run": "a", "results": "b" });
        let report = subject.part(serde_json::from_value(part.clone()).unwrap()).render(Format::Json);
        assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["config"], part);
    }
}
