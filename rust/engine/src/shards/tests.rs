use super::*;
use crate::results::{Results, SetAside, Status, Suite, Test};
use crate::scratch::Scratch;
use crate::{Request, list};
use std::path::PathBuf;

fn game(mutants: usize) -> Scratch {
    let script = |numbers: std::ops::Range<usize>| String::from_iter(numbers.map(|n| format!("var a{n} = true\n")));
    let second = script(mutants / 3..mutants) + "var b = true # mutiny: ignore\n";
    Scratch::with(&[("a.gd", &script(0..mutants / 3)), ("b.gd", &second), ("test/test_a.gd", "")])
}

fn request(game: &Scratch, shard: Option<&str>) -> Request {
    let mut request = game.request(&[]);
    request.options.operators = "constant".parse().unwrap();
    request.options.shard = shard.map(|shard| shard.parse().unwrap());
    request
}

fn ids(results: &Results) -> Vec<String> {
    results.entries().map(|(_, entry)| entry.mutant.id.to_string()).collect()
}

/// A shard whose mutants are all killed by its one test, which has the shard's name.
fn report(game: &Scratch, shard: &str) -> PathBuf {
    let request = request(game, Some(shard));
    let mut results = list(&request, &|_| {}).unwrap();
    let set_aside = vec![SetAside { test: 0, is_flaky: true, message: String::new() }];
    results.suite = Suite { tests: vec![Test { file: String::new(), name: shard.into() }], set_aside }.into();
    for entry in results.scripts.values_mut().flat_map(|script| &mut script.entries) {
        (entry.verdict.status, entry.verdict.killed_by, entry.verdict.covered_by) =
            (Status::Killed, Some(0), [0].into());
    }
    let name = format!("../{}.json", shard.replace('/', "-"));
    game.write(&name, serde_json::json!({ "config": Part::of(&request, &results).unwrap() }).to_string());
    game.path(&name)
}

#[test]
fn the_shards_share_out_every_mutant_evenly() {
    for (mutants, count) in [(0, 2), (2, 5), (7, 1), (100, 3), (700, 2)] {
        let game = game(mutants);
        let listed = |shard: Option<&str>| ids(&list(&request(&game, shard), &|_| {}).unwrap());
        let shares = Vec::from_iter((1..=count).map(|number| listed(Some(&format!("{number}/{count}")))));
        assert!(shares.iter().all(|share| share.len().abs_diff(mutants / count) <= 1 + mutants / 100));
        let (mut joined, mut whole) = (shares.concat(), listed(None));
        joined.sort();
        whole.sort();
        assert_eq!(joined, whole);
    }
}

#[test]
fn a_shard_counts_from_one() {
    for text in ["0/3", "4/3", "1", "1/0", "-1/3", "a/b", "1/2/3", "1/99999"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn merging_keeps_the_order_and_each_verdicts_tests_and_saves_them() {
    let game = game(4);
    let merged = merge(&game.project, &[report(&game, "2/2"), report(&game, "1/2")]).unwrap();
    assert_eq!(ids(&merged), ids(&list(&request(&game, None), &|_| {}).unwrap()));
    let killers = merged.entries().map(|(_, entry)| &merged.suite.tests[entry.verdict.killed_by.unwrap() as usize]);
    assert_eq!(Vec::from_iter(killers.map(|test| &test.name)), ["1/2", "2/2", "1/2", "2/2", "1/2"]);
    assert!(merged.entries().all(|(_, entry)| *entry.verdict.covered_by == *entry.verdict.killed_by.as_slice()));
    assert_eq!(Vec::from_iter(merged.suite.set_aside.iter().map(|aside| aside.test)), [0, 1]);
    assert_eq!(Results::load(&game.project).unwrap(), merged);
}

#[test]
fn parts_that_do_not_make_one_run_are_refused() {
    let game = game(4);
    let first = report(&game, "1/3");
    let refusal = |other: PathBuf| merge(&game.project, &[first.clone(), other]).unwrap_err().to_string();
    assert!(refusal(report(&game, "3/3")).contains("shard 2/3 is missing"));
    assert!(refusal(first.clone()).contains("shard 1/3 is repeated"));
    assert!(refusal(report(&game, "2/2")).contains("different splits"));
    assert!(refusal(game.path("a.gd")).contains("a.gd is no report"));
    game.write("test/test_a.gd", "# edited");
    assert!(refusal(report(&game, "2/3")).contains("different sources"));
    assert!(!Results::path(&game.project).exists());
}
