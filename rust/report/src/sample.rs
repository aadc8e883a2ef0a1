//! Results for tests.

use mutiny_engine::results::{Entry, Results, ScriptResults, Status, Suite, Test, Verdict};
use mutiny_mutate::{Mutant, Operators, Script};

/// The classic mutants of `a.gd`, with the ids `m0`, `m1` and so on, all reached by one test.
pub fn results(source: &str, status: Status) -> Results {
    results_of("classic", source, status)
}

pub fn results_of(operators: &str, source: &str, status: Status) -> Results {
    let script = Script::parse("a.gd", source.as_bytes()).unwrap();
    let operators: Operators = operators.parse().unwrap();
    let killed_by = (status == Status::Killed).then_some(0);
    let mutants = script.mutants().iter().filter(|mutant| operators.contains(&mutant.operator));
    let entries = mutants.enumerate().map(|(number, mutant)| Entry {
        mutant: Mutant { id: format!("m{number}").into(), ..Mutant::clone(mutant) }.into(),
        verdict: Verdict { status, covered_by: [0].into(), killed_by, ..Verdict::default() },
    });
    let script = ScriptResults {
        source: source.into(),
        scopes: script.scopes().to_vec(),
        entries: entries.collect(),
        lines: Vec::new(),
    };
    let suite = Suite { tests: vec![Test { file: "test_a.gd".into(), name: "test_a".into() }], set_aside: Vec::new() };
    Results { suite: suite.into(), scripts: [("a.gd".into(), script)].into() }
}

/// As [`results`], with the statuses in turn.
pub fn mixed(source: &str, statuses: &[Status]) -> Results {
    let mut results = results(source, Status::Pending);
    verdicts(&mut results).zip(statuses.iter().cycle()).for_each(|(verdict, status)| verdict.status = *status);
    results
}

pub fn verdicts(results: &mut Results) -> impl Iterator<Item = &mut Verdict> {
    results.scripts.values_mut().flat_map(|script| &mut script.entries).map(|entry| &mut entry.verdict)
}

/// A script with one survivor, `m0`, which the source marks as `«old→new»`.
pub fn marked(operator: &str, source: &str) -> ScriptResults {
    let [before, old, new, after] = Vec::from_iter(source.split(['«', '→', '»']))[..] else { panic!("no mark") };
    let (source, line) = ([before, old, after].concat(), 1 + before.matches('\n').count() as u32);
    let scopes = Script::parse("a.gd", source.as_bytes()).unwrap().scopes().to_vec();
    let scope = scopes.iter().rfind(|scope| scope.first_line <= line).map(|scope| scope.name.clone());
    let position = serde_json::json!({ "line": line, "column": 1 });
    let mutant = serde_json::json!({
        "id": "m0",
        "operator": operator,
        "span": before.len()..before.len() + old.len(),
        "location": { "start": position, "end": position },
        "replacement": new,
        "scope": scope.unwrap_or_default(),
    });
    let verdict = Verdict { status: Status::Survived, ..Verdict::default() };
    let entries = vec![Entry { mutant: serde_json::from_value(mutant).unwrap(), verdict }];
    ScriptResults { source: source.into(), scopes, entries, lines: Default::default() }
}
