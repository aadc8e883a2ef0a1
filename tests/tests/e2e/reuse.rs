//! Which verdicts are judged again. Once told to be strict, the puppet's tests kill whatever they are run on.

use mutiny_tests::{Project, Test, tests};
use std::collections::BTreeSet;

const OVER: &str = "value {> => >=} limit";
const UNDER: &str = "value {< => <=} limit";

pub fn all() -> Vec<Test> {
    tests![
        verdicts_are_reused_unless_fresh,
        rerun_judges_the_named_or_all_undetected,
        an_edited_test_is_run_again,
        an_edited_data_file_is_read_again,
        an_edited_script_loses_its_old_mutants,
        an_edit_elsewhere_keeps_the_verdicts,
        a_run_that_fails_loses_no_verdict_that_still_holds,
        random_edits_give_the_verdicts_of_a_fresh_run,
    ]
}

/// Both comparisons have survived, and would not again.
fn with_saved_survivors() -> Project {
    let project = Project::fixture("puppet");
    assert_eq!(comparisons(&project, "run"), ["Survived"; 2]);
    project.write_outside("strict", "");
    project
}

fn comparisons(project: &Project, command: &str) -> [String; 2] {
    let verdicts = project.verdicts(command);
    [OVER, UNDER].map(|mutant| verdicts.status(mutant).to_owned())
}

fn verdicts_are_reused_unless_fresh() {
    let project = with_saved_survivors();
    assert_eq!(comparisons(&project, "run"), ["Survived"; 2]);
    assert_eq!(comparisons(&project, "run --fresh"), ["Killed"; 2]);
}

fn rerun_judges_the_named_or_all_undetected() {
    let project = with_saved_survivors();
    project.mutiny(&format!("rerun {}", project.verdicts("results").id(OVER))).exits(0);
    assert_eq!(comparisons(&project, "results"), ["Killed", "Survived"]);
    assert_eq!(project.verdicts("rerun").status(UNDER), "Killed");
    assert_eq!(comparisons(&project, "results"), ["Killed"; 2]);
    project.mutiny("rerun nosuchid").refuses(&["nosuchid"]);
}

fn an_edited_test_is_run_again() {
    let project = with_saved_survivors();
    project.edit("test/test_puppet.gd", "is_over(2, 1)", "is_over(3, 1)");
    assert_eq!(comparisons(&project, "run"), ["Killed"; 2]);
}

fn an_edited_data_file_is_read_again() {
    let project = with_saved_survivors();
    project.write("root.txt", project.read("root.txt") + "/");
    assert_eq!(comparisons(&project, "run"), ["Killed"; 2]);
}

fn an_edited_script_loses_its_old_mutants() {
    let project = with_saved_survivors();
    project.edit("src/sums.gd", "value > limit", "limit < value");
    assert_eq!(project.verdicts("run").status("limit {< => <=} value"), "Killed");
    assert!(!project.verdicts("results").statuses().keys().any(|name| name.contains(OVER)));
}

fn an_edit_elsewhere_keeps_the_verdicts() {
    let project = with_saved_survivors();
    project.edit("src/turnstile.gd", "return true", "return not false");
    assert_eq!(comparisons(&project, "run"), ["Killed"; 2], "their test's file names that script");

    let project = with_saved_survivors();
    project.write("test/test_other.gd", "func test_other():\n\tassert(Sums.total(1, 2) == 3)\n");
    project.write("src/other.gd", "static func one() -> int:\n\treturn 1\n");
    assert_eq!(comparisons(&project, "run"), ["Survived"; 2]);
    project.write("test/test_other.gd", "func test_other():\n\tassert(Sums.is_over(3, 1))\n");
    assert_eq!(comparisons(&project, "run"), ["Killed", "Survived"], "only one is reached by the new test");
}

fn a_run_that_fails_loses_no_verdict_that_still_holds() {
    let project = with_saved_survivors();
    let test = project.read("test/test_puppet.gd");
    project.write("test/test_puppet.gd", ")").mutiny("run").exits(2);
    project.write("test/test_puppet.gd", test).write("src/other.gd", "");
    assert_eq!(comparisons(&project, "run"), ["Survived"; 2]);
}

/// Each edit moves a limit, by another road, onto or off the value that a test tries.
fn random_edits_give_the_verdicts_of_a_fresh_run() {
    const EDITS: [(&str, &str, &str); 9] = [
        ("src/by_name.gd", "= 10", "= 5"),
        ("src/by_path.gd", "return 10", "return 5"),
        ("src/by_scene.gd", "= 10", "= 5"),
        ("src/by_autoload.gd", "= 10", "= 5"),
        ("src/by_guess.gd", "return 10", "return 5"),
        ("limit.txt", "10", "5"),
        ("test/helper.gd", "= 10", "= 5"),
        ("test/test_name.gd", "(5)", "(10)"),
        ("test/test_path.gd", "func test_", "func skip_"),
    ];
    let [reusing, fresh] = [(); 2].map(|()| Project::fixture("web"));
    let run = "run src/gates.gd --operators comparison";
    let mut seen = BTreeSet::from([format!("{:?}", reusing.verdicts(run).statuses())]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut edits = [&EDITS[..], &EDITS[..3]].concat();
    random.shuffle(&mut edits);
    for (file, one, other) in edits {
        let (old, new) = if reusing.read(file).contains(one) { (one, other) } else { (other, one) };
        let expected = fresh.edit(file, old, new).verdicts(&format!("{run} --fresh"));
        assert_eq!(reusing.edit(file, old, new).verdicts(run).statuses(), expected.statuses(), "after {file}");
        seen.insert(format!("{:?}", expected.statuses()));
    }
    assert!(seen.len() > EDITS.len(), "the edits change verdicts: {seen:#?}");
}
