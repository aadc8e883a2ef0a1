//! Scripts that are too large, too deep or not UTF-8.

use mutiny_tests::{Project, Test, tests};

pub fn all() -> Vec<Test> {
    tests![named_they_are_refused, in_a_folder_they_are_named_and_skipped]
}

const PAST_A_LIMIT: [&str; 3] = ["src/huge.gd", "src/deep.gd", "src/latin1.gd"];

fn with_scripts_past_each_limit() -> Project {
    let project = Project::corpus("plain");
    let huge = format!("var a = 1\n{}", format!("#{}\n", "x".repeat(1023)).repeat(9 << 10));
    let deep = format!("var a = {}1{}\n", "(".repeat(600), ")".repeat(600));
    let latin1 = b"var a = 1 # caf\xe9\n".to_vec();
    for (path, content) in PAST_A_LIMIT.into_iter().zip([huge.into(), deep.into(), latin1]) {
        project.write(path, content);
    }
    project
}

fn named_they_are_refused() {
    let project = with_scripts_past_each_limit();
    for path in PAST_A_LIMIT {
        project.mutiny(&format!("list {path}")).refuses(&[path]);
        project.mutiny(&format!("run {path}")).refuses(&[path]);
    }
}

fn in_a_folder_they_are_named_and_skipped() {
    let run = with_scripts_past_each_limit().mutiny("run src --json -").exits(0);
    let verdicts = PAST_A_LIMIT.into_iter().fold(run, |run, path| run.says(path)).verdicts();
    verdicts.assert_complete();
    assert_eq!(verdicts.files(), ["src/fuse.gd", "src/purse.gd"]);
}
