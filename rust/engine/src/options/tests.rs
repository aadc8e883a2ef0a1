use super::*;
use crate::scratch::Scratch;

fn resolve(toml: &str, flags: Settings) -> Result<Options> {
    let files = [("mutiny.toml", toml), ("test/test_a.gd", ""), ("items.json", "[1]"), ("a.svg.import", "")];
    Options::resolve(&Scratch::with(&files).project, flags)
}

#[track_caller]
fn assert_refused(result: Result<Options>, expected: &str) {
    let Err(Error::Usage(message)) = result else { panic!("not refused: {result:?}") };
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_flag_wins_over_the_file() {
    let toml = "\u{feff}jobs = 3\r\ntimeout = 2\r\ntests = 'res://test/'\r\nexclude = ['a', 'b']\r\nrunner = 'gdunit4'";
    let options = resolve(toml, Settings { jobs: Some(5), exclude: vec!["c".into()], ..Settings::default() }).unwrap();
    assert_eq!((options.jobs, options.timeout), (Some(5), Some(Duration::from_secs(2))));
    assert_eq!((options.tests, options.exclude), (vec!["test".to_owned()], vec!["c".to_owned()]));
    assert_eq!(options.runner, Some(RunnerKind::GdUnit4));
}

#[test]
fn a_command_implies_its_runner_and_a_runner_flag_overrules_it() {
    let options = resolve("runner = 'gut'", Settings { command: Some("make".into()), ..Settings::default() }).unwrap();
    assert_eq!(options.runner, Some(RunnerKind::Command));
    let options = resolve("command = 'make'", Settings { runner: Some(RunnerKind::Gut), ..Settings::default() });
    assert_eq!(options.map(|options| (options.runner, options.command)).unwrap(), (Some(RunnerKind::Gut), None));
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (toml, expected) in [
        ("min_score = 80", "unknown key `min_score`; did you mean `min-score`?"),
        ("[mutiny]\njobs = 1", "unknown section `[mutiny]`"),
        ("jobs = 'two'", "line 1"),
        ("jobs = 0", "`jobs` is 0"),
        ("timeout = nan", "`timeout` is NaN"),
        ("min-score = 101", "`min-score` is 101"),
        ("runner = 'command'", "needs a command"),
        ("runner = 'gut'\ncommand = 'make'", "only with the command runner"),
        ("operators = ['classic', 'nope']", "`nope`"),
        ("tests = 'spec'", "spec does not exist"),
        ("tests = 'test/test_a.gd'", "is a file"),
    ] {
        assert_refused(resolve(toml, Settings::default()), expected);
    }
}

#[test]
fn the_file_cannot_write_outside_the_project_or_onto_its_files() {
    for (toml, expected) in [
        ("json = '../report.json'", "outside"),
        ("json = 'new/../../report.json'", "outside"),
        ("json = '.git/index.lock'", "outside"),
        ("sandbox-dir = '..'", "outside"),
        ("json = 'items.json'", "not a report"),
        ("json = 'new.GD'", "a script"),
        ("json = 'test'", "a folder"),
        ("html = 'test/test_a.gd:test_b'", "a script"),
        ("html = 'a.svg'", "another Godot file"),
        ("markdown = 'items.json'", "not a report"),
        ("sarif = '../a.sarif'", "outside"),
        ("lcov = 'mutiny-accepted.toml'", "another Godot file"),
        ("json = '-'\nsarif = '-'", "both go to -"),
        ("json = 'a'\nhtml = './a'", "both go to"),
        ("json = '.godot/mutiny/results.jsonl'", "Mutiny's own folder"),
    ] {
        assert_refused(resolve(toml, Settings::default()), expected);
    }
    let options = resolve("json = 'res://out/report.json'", Settings::default()).unwrap();
    assert!(options.report_files[0].ends_with("game/out/report.json"));
}

#[cfg(unix)]
#[test]
fn links_are_judged_by_where_they_lead() {
    let scratch = Scratch::with(&[("a.gd", "")]);
    for (link, target) in [("up", ".."), ("dangling.json", "../new.json"), ("script.json", "a.gd")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    for (file, expected) in [("up/r.json", "outside"), ("dangling.json", "outside"), ("script.json", "a script")] {
        scratch.write("mutiny.toml", format!("json = '{file}'"));
        assert_refused(Options::resolve(&scratch.project, Settings::default()), expected);
    }
}
