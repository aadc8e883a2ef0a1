//! Which verdicts are judged again. Once told to be strict, the puppet's tests kill whatever they are run on.

use mutiny_tests::{Project, Test, tests};

const OVER: &str = "value {> => >=} limit";
const UNDER: &str = "value {< => <=} limit";

pub fn all() -> Vec<Test> {
    tests![
        verdicts_are_reused_unless_fresh,
        rerun_judges_the_named_or_all_undetected,
        an_edited_test_is_run_again,
        an_edited_data_file_is_read_again,
        an_edited_script_loses_its_old_mutants,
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
