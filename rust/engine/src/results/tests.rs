use super::*;
use crate::lock::Lock;
use crate::scratch::Scratch;
use crate::targets::{self, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Written by the first Mutiny. It never changes.
const VERSION_1: &str = include_str!("version-1.jsonl");
const CODE: &str = "func f(a):\n\treturn a > a\nfunc g(a):\n\treturn a < a\n";

fn statuses(results: &Results) -> Vec<Status> {
    results.entries().map(|(_, entry)| entry.verdict.status).collect()
}

fn plan(scratch: &Scratch, paths: &[&str], is_reusable: bool) -> (Journal, Vec<Target>) {
    let mut request = scratch.request(paths);
    request.options.operators = "comparison".parse().unwrap();
    let mut journal = Journal::open(&scratch.project, &Lock::acquire(&scratch.project).unwrap()).unwrap();
    let targets = targets::find(&request, journal.saved(), &|_| false, &|_| {}).unwrap();
    journal.plan(&targets, |_| is_reusable).unwrap();
    (journal, targets)
}

fn all_killed() -> Scratch {
    let scratch = Scratch::with(&[("a.gd", CODE)]);
    let (mut journal, targets) = plan(&scratch, &[], false);
    for mutant in targets[0].chosen_mutants() {
        journal.record("a.gd", &mutant.id, Verdict { status: Status::Killed, ..Verdict::default() }).unwrap();
        assert_eq!(&Results::load(&scratch.project).unwrap(), journal.saved());
    }
    scratch
}

#[test]
fn opens_version_1() {
    let results = format::read(VERSION_1.as_bytes()).unwrap();
    assert_eq!(statuses(&results), [Status::Killed, Status::Pending, Status::Ignored]);
    let expected = Verdict {
        status: Status::Killed,
        reason: Some("expected 2".into()),
        covered_by: [0, 1, 2].into(),
        killed_by: Some(1),
        is_static: true,
        seed: Some(7),
        inputs: "5e1f".into(),
        observed: None,
    };
    assert_eq!(results.find("aaaaaaaaa").unwrap().1.verdict, expected);
    assert_eq!(results.suite.set_aside, [SetAside { test: 2, is_flaky: true, message: "expected 1".into() }]);
}

#[test]
fn passes_over_added_fields_and_records() {
    let extended = VERSION_1.replace("}\n", ",\"new\":1}\n{\"other\":[]}\n").replace("\"id\"", "\"new\":1,\"id\"");
    assert_eq!(format::read(extended.as_bytes()), format::read(VERSION_1.as_bytes()));
}

#[test]
fn refuses_a_newer_version() {
    let scratch = Scratch::with(&[(".godot/mutiny/results.jsonl", "{\"version\":2}\n")]);
    let opened = Journal::open(&scratch.project, &Lock::acquire(&scratch.project).unwrap());
    assert!(matches!(opened, Err(Error::Setup(message)) if message.contains("newer Mutiny")));
}

#[test]
fn a_chosen_verdict_is_kept_only_when_reusable() {
    let scratch = all_killed();
    assert_eq!(statuses(plan(&scratch, &[], true).0.saved()), [Status::Killed; 2]);
    let (journal, targets) = plan(&scratch, &["a.gd:g"], false);
    assert_eq!(statuses(journal.saved()), [Status::Killed, Status::Pending]);
    assert_eq!(statuses(&journal.finish(&targets)), [Status::Pending]);
}

#[test]
fn other_verdicts_follow_their_code_until_it_is_edited() {
    let scratch = all_killed();
    scratch.write("a.gd", format!("func h():\n\tpass\n{CODE}\tprint(a)\n"));
    let (journal, _) = plan(&scratch, &["a.gd:h"], false);
    assert_eq!(statuses(journal.saved()), [Status::Killed, Status::Pending]);
    assert_eq!(journal.saved().scripts["a.gd"].entries[0].mutant.location.start.line, 4);
}

#[test]
fn an_ignore_comment_takes_effect_both_ways() {
    let scratch = all_killed();
    scratch.write("a.gd", CODE.replace("> a", "> a # mutiny: ignore"));
    assert_eq!(statuses(plan(&scratch, &[], true).0.saved()), [Status::Ignored, Status::Killed]);
    scratch.write("a.gd", CODE);
    assert_eq!(statuses(plan(&scratch, &[], true).0.saved()), [Status::Pending, Status::Killed]);
}

#[test]
fn deleted_and_forgotten_scripts_are_dropped() {
    let scratch = all_killed();
    fs_err::rename(scratch.path("a.gd"), scratch.path("b.gd")).unwrap();
    plan(&scratch, &[], true).0.forget("b.gd").unwrap();
    assert!(Results::load(&scratch.project).unwrap().scripts.is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_file_cut_at_any_byte_loses_only_the_cut_record(
        reason in "[a\"\\\\\né😀]{0,12}",
        covered_by in prop::collection::vec(0..3u32, 0..6),
    ) {
        let mut results = format::read(VERSION_1.as_bytes()).unwrap();
        let verdict = Verdict { status: Status::Survived, reason: Some(reason), covered_by: covered_by.into(), ..Verdict::default() };
        results.scripts.get_mut("a.gd").unwrap().entries[1].verdict = verdict;
        let file = format::whole_file(&results).into_bytes();
        prop_assert_eq!(format::read(&file).unwrap(), results);
        for cut in 0..file.len() {
            // A record that lacks only its line end is whole.
            let whole = file[..=cut].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
            prop_assert_eq!(format::read(&file[..cut]).unwrap(), format::read(&file[..whole]).unwrap());
        }
    }
}
