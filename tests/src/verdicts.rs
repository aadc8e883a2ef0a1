//! A report's mutants, each named as a person would read it: `src/memo.gd:9  _area = 2 {* => /} 3`.

use std::collections::{BTreeMap, BTreeSet};
use xtask::report::{Mutant, Report};

#[derive(Debug)]
pub struct Verdicts(pub(crate) BTreeMap<String, Verdict>);

#[derive(Debug)]
pub(crate) struct Verdict {
    id: String,
    pub status: String,
    pub reason: Option<String>,
}

impl From<&Report> for Verdicts {
    fn from(report: &Report) -> Self {
        let mut verdicts = BTreeMap::new();
        for (path, source, mutant) in report.mutants() {
            let Mutant { id, status, status_reason, .. } = mutant;
            let verdict = Verdict { id: id.clone(), status: status.clone(), reason: status_reason.clone() };
            let name = describe(path, source, mutant);
            assert!(verdicts.insert(name.clone(), verdict).is_none(), "the report holds {name} twice");
        }
        Self(verdicts)
    }
}

fn describe(path: &str, source: &str, mutant: &Mutant) -> String {
    let span = mutant.span(source);
    let before = source[..span.start].rsplit('\n').next().unwrap();
    let after = source[span.end..].split(['\n', '#']).next().unwrap();
    let edit = format!("{before}{{{} => {}}}{after}", &source[span], mutant.replacement);
    format!("{path}:{}  {}", mutant.location.start.line, edit.split_whitespace().collect::<Vec<_>>().join(" "))
}

impl Verdicts {
    /// Of the one mutant whose name holds `part`.
    #[track_caller]
    pub fn status(&self, part: &str) -> &str {
        &self.only(part).status
    }

    #[track_caller]
    pub fn id(&self, part: &str) -> &str {
        &self.only(part).id
    }

    #[track_caller]
    fn only(&self, part: &str) -> &Verdict {
        let found: Vec<_> = self.0.iter().filter(|(name, _)| name.contains(part)).collect();
        assert!(found.len() == 1, "{} mutants match {part:?} in {:#?}", found.len(), self.statuses());
        found[0].1
    }

    /// By name.
    pub fn statuses(&self) -> BTreeMap<&str, &str> {
        self.0.iter().map(|(name, verdict)| (name.as_str(), verdict.status.as_str())).collect()
    }

    pub fn total(&self) -> usize {
        self.0.len()
    }

    pub fn count(&self, status: &str) -> usize {
        self.0.values().filter(|verdict| verdict.status == status).count()
    }

    /// Those that have a mutant which is not Ignored, sorted.
    pub fn files(&self) -> Vec<&str> {
        let counted = self.0.iter().filter(|(_, verdict)| verdict.status != "Ignored");
        let files: BTreeSet<_> = counted.map(|(name, _)| name.split(':').next().unwrap()).collect();
        files.into_iter().collect()
    }

    /// Some mutant is killed, and none lacks a verdict.
    #[track_caller]
    pub fn assert_complete(&self) {
        let unjudged = self.count("Pending") + self.count("RuntimeError");
        assert!(self.count("Killed") > 0 && unjudged == 0, "the run is not complete: {:#?}", self.0);
    }
}
