use super::*;
use crate::scratch::Scratch;
use proptest::prelude::*;

const CODE: &str = "func f(a):\n\treturn a > a\n\nfunc g(a):\n\treturn a < a\n";

/// Saves these verdicts for the two comparisons, and returns their ids.
fn judge(game: &Scratch, statuses: [Status; 2]) -> Vec<String> {
    let mut request = game.request(&[]);
    request.options.operators = "comparison".parse().unwrap();
    let mut results = crate::list(&request, &|_| {}).unwrap();
    let entries = &mut results.scripts.get_mut("a.gd").unwrap().entries;
    entries.iter_mut().zip(statuses).for_each(|(entry, status)| entry.verdict.status = status);
    paths::replace_file(&Results::path(&game.project), results.to_saved().as_bytes()).unwrap();
    results.entries().map(|(_, entry)| entry.mutant.id.to_string()).collect()
}

fn reasons(game: &Scratch) -> Vec<Option<String>> {
    let marked = Accepted::load(&game.project).unwrap().mark(Results::load(&game.project).unwrap());
    marked.entries().map(|(_, entry)| entry.verdict.reason.clone()).collect()
}

#[test]
fn version_1_is_written_and_read_however_it_was_saved() {
    let stored = include_str!("version-1.toml").replace('\r', "");
    let game = Scratch::with(&[("a.gd", CODE)]);
    let ids = judge(&game, [Status::Survived; 2]);
    Accepted::add(&game.project, &ids[..1], "the \"limit\" is never reached").unwrap();
    assert_eq!(fs_err::read_to_string(game.path(Accepted::FILE)).unwrap(), stored);
    game.write(Accepted::FILE, format!("\u{feff}{}", stored.replace('\n', "\r\n")));
    assert_eq!(reasons(&game), [Some("Accepted: the \"limit\" is never reached".into()), None]);
}

#[test]
fn comments_outlive_a_later_acceptance() {
    let stored = include_str!("version-1.toml").replace('\r', "").replace("[survivors", "# The script\n[survivors");
    let commented = stored.replace("\n\"7v", "\n# Above\n\"7v").replace(" }\n", " } # Beside\n# The end\n");
    let game = Scratch::with(&[("a.gd", CODE), (Accepted::FILE, &commented)]);
    let ids = judge(&game, [Status::Survived; 2]);
    Accepted::add(&game.project, &ids[1..], "second").unwrap();
    let saved = fs_err::read_to_string(game.path(Accepted::FILE)).unwrap();
    let (added, others): (Vec<_>, Vec<_>) = saved.lines().partition(|line| line.contains("second"));
    assert_eq!((added.len(), others), (1, Vec::from_iter(commented.lines())));
}

#[test]
fn accepting_all_keeps_the_reasons_that_are_there() {
    let game = Scratch::with(&[("a.gd", CODE)]);
    let ids = judge(&game, [Status::Survived, Status::NoCoverage]);
    Accepted::add(&game.project, &ids[..1], "first").unwrap();
    assert_eq!(Accepted::add_all(&game.project, "rest").unwrap(), 1);
    assert_eq!(reasons(&game), [Some("Accepted: first".into()), Some("Accepted: rest".into())]);
}

#[test]
fn entries_outlive_edits_elsewhere_and_the_others_are_pruned() {
    let game = Scratch::with(&[("a.gd", CODE)]);
    let ids = judge(&game, [Status::Survived; 2]);
    Accepted::add_all(&game.project, "old").unwrap();
    let pruned = || Vec::from_iter(Accepted::prune(&game.project).unwrap().into_iter().map(|old| (old.id, old.why)));

    game.write("a.gd", format!("var top\n{}", CODE.replace("\treturn a > a", "\tprint(a)\n\treturn a > a # why")));
    assert_eq!(pruned(), []);
    game.write("a.gd", CODE.replace("a < a", "a < top"));
    assert_eq!(pruned(), [(ids[1].clone(), "its code was edited, moved or removed")]);
    judge(&game, [Status::Killed, Status::Survived]);
    assert_eq!(pruned(), [(ids[0].clone(), "the tests now notice it")]);
    assert_eq!(reasons(&game), [None, None]);
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let game = Scratch::with(&[("a.gd", CODE)]);
    assert!(Accepted::add_all(&game.project, "why").unwrap_err().to_string().contains("no saved results"));
    let ids = judge(&game, [Status::Survived, Status::Killed]);
    let refusal = |ids: &[String], reason| Accepted::add(&game.project, ids, reason).unwrap_err().to_string();
    assert!(refusal(&ids, "why").contains("is Killed"));
    assert!(refusal(&ids[..1], " ").contains("reason is empty"));
    game.write("a.gd", "");
    assert!(refusal(&ids[..1], "why").contains("is gone"));
    assert!(!game.path(Accepted::FILE).exists());

    for (text, cause) in [
        ("version = 2\nother = 1", "format version 2"),
        ("version = 1\n<<<<<<< HEAD", "line 2"),
        ("version = 1\n[survivor.\"a.gd\"]", "unknown field"),
        ("version = 1\n[survivors.\"../a.gd\"]", "not the path of a script"),
    ] {
        game.write(Accepted::FILE, text);
        assert!(refusal(&ids[..1], "why").contains(cause), "{text}");
        assert_eq!(fs_err::read_to_string(game.path(Accepted::FILE)).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_comes_back_and_takes_one_line(text in "(?s)[\\x00-\\x7f]{0,8}.{0,4}") {
        let acceptance = Acceptance { scope: text.clone(), from: text.clone(), to: text.clone(), reason: text.clone() };
        let accepted = Accepted { scripts: [("a \"b\".gd".into(), [(text, acceptance)].into())].into() };
        let written = format::write(&accepted);
        prop_assert_eq!(written.lines().count(), 5);
        prop_assert_eq!(format::read(written.as_bytes()), Ok(accepted));
    }
}
