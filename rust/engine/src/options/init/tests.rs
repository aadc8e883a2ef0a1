use super::*;
use crate::RunnerKind;
use crate::scratch::Scratch;
use std::cell::RefCell;

/// The options that the new file gives, and the notes.
fn initialised(game: &Scratch) -> (Options, String) {
    let notes = RefCell::new(String::new());
    init(&game.request(&[]), &|note| *notes.borrow_mut() += &note).unwrap();
    (Options::resolve(&game.project, Settings::default()).unwrap(), notes.into_inner())
}

#[test]
fn names_what_it_finds_and_never_overwrites() {
    let game = Scratch::with(&[("spec/a/test_a.gd", "extends GutTest"), ("spec/a/b/test_b.gd", "extends GutTest")]);
    assert_eq!(initialised(&game).0.runner, Some(RunnerKind::Gut));
    assert!(init(&game.request(&[]), &|_| {}).unwrap_err().to_string().contains("already"));

    let text = fs_err::read_to_string(game.path(NAME)).unwrap();
    game.write(NAME, text.split_once('\n').unwrap().1.replace("\n# ", "\n"));
    let examples = Options::resolve(&game.project, Settings::default()).unwrap();
    assert_eq!((examples.tests, examples.max_survivors), (vec!["spec/a".to_owned()], Some(0)));
}

#[test]
fn with_no_tests_it_leaves_the_runner_open() {
    let (options, notes) = initialised(&Scratch::with(&[]));
    assert!(options.runner.is_none() && notes.contains("no tests"));
}

#[test]
fn carries_over_what_it_can_and_names_the_rest() {
    let theirs = "\u{feff}runner = 'command'\r\ncommand = 'sh \"a b\"'\r\ntimeout = 20\r\ntests = 'res://gone'\r\n\
                  exclude = ['*_gen.gd', '*/vendor/*', 'src/*.gd']\r\nrequire-clean = true\r\nodd = 1\r\ngodot = 4";
    let (options, notes) = initialised(&Scratch::with(&[(".gdmutant.toml", theirs)]));
    assert_eq!((options.runner, options.command.as_deref()), (Some(RunnerKind::Command), Some("sh \"a b\"")));
    assert_eq!(options.timeout.unwrap().as_secs(), 20);
    assert_eq!(options.exclude, ["*_gen.gd", "**/vendor/**", "src/**/*.gd"]);
    assert_eq!(notes.matches("Did not carry over").count(), 4, "{notes}");
    assert!(["`tests`", "`require-clean`", "`odd`", "`godot`"].iter().all(|key| notes.contains(key)), "{notes}");
}
