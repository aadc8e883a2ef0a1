//! Filters, and ignore comments that do nothing.

use mutiny_tests::{Project, Test, tests};

const PRINT: &str = "{print(coins) => pass}";

pub fn all() -> Vec<Test> {
    tests![
        the_file_and_the_flags_choose_the_filters,
        a_verdict_from_a_run_without_filters_is_kept,
        a_comment_that_matches_nothing_is_named
    ]
}

fn talkative_purse() -> Project {
    let project = Project::corpus("plain");
    project.edit("src/purse.gd", "coins += amount", "coins += amount\n\tprint(coins)");
    project
}

fn the_file_and_the_flags_choose_the_filters() {
    let project = talkative_purse();
    let status = |flags: &str| project.verdicts(&format!("list {flags}")).status(PRINT).to_owned();
    project.mutiny("list").exits(0).prints("logging filter");
    assert_eq!(["", "--no-filters", "--filters drawing"].map(status), ["Ignored", "Pending", "Pending"]);
    for none in ["no-filters = true", "filters = []"] {
        project.write("mutiny.toml", none);
        assert_eq!(["", "--filters drawing,logging"].map(status), ["Pending", "Ignored"]);
    }
    project.mutiny("list --filters loging").refuses(&["loging", "logging"]);
}

fn a_verdict_from_a_run_without_filters_is_kept() {
    let project = talkative_purse();
    let id = project.verdicts("run src/purse.gd --operators classic --no-filters").id(PRINT).to_owned();
    project.mutiny("run src/purse.gd:can_pay --operators classic").exits(0);
    assert_eq!(project.verdicts("results").status(PRINT), "Survived");
    assert_eq!(project.verdicts(&format!("rerun {id}")).status(PRINT), "Survived");
    assert_eq!(project.verdicts("run src/purse.gd --operators classic").status(PRINT), "Ignored");
}

fn a_comment_that_matches_nothing_is_named() {
    let project = Project::corpus("plain");
    project.mutiny("list").exits(0).never_mentions("ignore comment matches");
    project.write("src/idle.gd", "# mutiny: ignore\nvar a = 1  # mutiny: ignore[numric]\n");
    project.mutiny("list").exits(0).says("src/idle.gd:1: the ignore comment matches no mutant").says("`numric`");
}
