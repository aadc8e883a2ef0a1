//! Every corpus project gets its verdicts under both isolations, and comes to no harm.

use mutiny_tests::{Expected, Need, Project, Test, tests};

pub fn all() -> Vec<Test> {
    let mut all = tests![unreliable_tests_and_rejected_scripts_are_named];
    for isolation in ["fork", "process"] {
        for name in Expected::projects() {
            let framework = Expected::of(&name).framework.map(Need::Real);
            let test = Test::new(format!("corpus::{name}::{isolation}"), move || gets_its_verdicts(&name, isolation));
            all.push(test.needs(framework).needs((isolation == "fork").then_some(Need::Fork)));
        }
    }
    all
}

fn gets_its_verdicts(name: &str, isolation: &str) {
    let (project, expected) = (Project::corpus(name), Expected::of(name));
    let before = project.snapshot();
    let run = project.mutiny(&format!("run {} --isolation {isolation} --json -", expected.arguments));
    before.assert_unchanged();
    expected.assert_met_by(&run.verdicts());
    run.exits(expected.exit_code);
}

fn unreliable_tests_and_rejected_scripts_are_named() {
    let run = Project::corpus("unreliable").mutiny("run").exits(3);
    run.mentions("test_always_fails").mentions("test_coin_").mentions("src/odd/rejected.gd");
}
