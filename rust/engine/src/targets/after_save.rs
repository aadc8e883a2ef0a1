//! What is worth judging again once some scripts have been saved.

use crate::layout::Layout;
use crate::results::{Results, ScriptResults, Status, fingerprints};
use crate::{Options, Project, Result, Selection};
use std::collections::BTreeSet;

/// The runs to make, in order: the edited functions of scripts that have results, and then, if a
/// test was saved, the undetected mutants. `paths` are relative to the project.
pub fn after_save(project: &Project, options: &Options, paths: &[String]) -> Result<Vec<Selection>> {
    let saved = Results::load(project)?;
    let edited = |path: &String| Some(edited_functions(project, path, saved.scripts.get(path)?));
    let functions = Vec::from_iter(paths.iter().filter_map(edited).flatten());
    let mut selections = Vec::from_iter((!functions.is_empty()).then_some(Selection::Paths(functions)));
    if saved.tally().undetected() > 0 {
        let layout = Layout::find(project, options)?;
        selections.extend(paths.iter().any(|path| layout.is_test(path)).then_some(Selection::Undetected));
    }
    Ok(selections)
}

/// As `FILE:FUNCTION`. One that is new, or that has a Pending mutant, counts as edited.
fn edited_functions(project: &Project, path: &str, saved: &ScriptResults) -> Vec<String> {
    let Ok(script) = super::read(project.root(), path) else { return Vec::new() };
    let placed = saved.entries.iter().zip(saved.follow(path, script.source()));
    let unsettled: BTreeSet<&str> = placed
        .filter(|(entry, place)| entry.verdict.status == Status::Pending || place.status(entry) != entry.verdict.status)
        .map(|(entry, _)| entry.mutant.scope.as_str())
        .collect();
    let before = fingerprints(&saved.scopes);
    let edited = script
        .scopes()
        .iter()
        .filter(|scope| before.get(&*scope.name) != Some(&&*scope.fingerprint) || unsettled.contains(&*scope.name));
    edited.map(|scope| format!("{path}:{}", scope.name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lock::Lock;
    use crate::results::{Journal, Verdict};
    use crate::scratch::Scratch;
    use crate::targets::Target;

    const SOURCE: &str = "func f(a):\n\treturn a > a\n\nfunc g(a):\n\treturn a < a\n";

    /// What follows the saving of `path` as `text`, when each mutant of `a.gd` has survived.
    fn after(path: &str, text: &str) -> String {
        let scratch = Scratch::with(&[("a.gd", SOURCE), ("test/test_a.gd", "")]);
        let project = &scratch.project;
        let script = crate::targets::read(project.root(), "a.gd").unwrap();
        let targets =
            [Target { path: "a.gd".into(), chosen: (0..script.mutants().len()).collect(), script: script.into() }];
        let mut journal = Journal::open(project, &Lock::acquire(project).unwrap()).unwrap();
        journal.plan(&targets, |_| false).unwrap();
        for mutant in targets[0].chosen_mutants() {
            journal.record("a.gd", &mutant.id, Verdict { status: Status::Survived, ..Verdict::default() }).unwrap();
        }
        fs_err::write(scratch.path(path), text).unwrap();
        format!("{:?}", after_save(project, &Options::default(), &[path.into()]).unwrap())
    }

    #[test]
    fn a_script_gets_its_edited_functions_judged() {
        assert_eq!(after("a.gd", &SOURCE.replace('<', "==")), r#"[Paths(["a.gd:g"])]"#);
        assert_eq!(after("a.gd", &SOURCE.replace("> a", "> a # mutiny: ignore")), r#"[Paths(["a.gd:f"])]"#);
        assert_eq!(after("a.gd", &format!("# A comment\n{SOURCE}")), "[]");
        assert_eq!(after("never_judged.gd", SOURCE), "[]");
    }

    #[test]
    fn a_test_gets_the_undetected_judged() {
        assert_eq!(after("test/test_a.gd", "func test_it():\n\tpass\n"), "[Undetected]");
    }
}
