//! Real projects run with no configuration, and come to no harm.

use mutiny_tests::{Need, Project, Test};

/// A project of `$MUTINY_REAL`, a small part of it, and the exit code.
const RUNS: [(&str, &str, i32); 4] = [
    ("statecharts", "addons/godot_state_charts/transition.gd:evaluate_guard", 0),
    ("smartshape", "addons/rmsmartshape/shapes/point_array.gd:remove_point", 0),
    // Its debugger_test.gd fails unmutated.
    ("beehave", "addons/beehave/nodes/decorators/limiter.gd:tick", 3),
    ("wardrobe", "scripts/domain/magic/exposure_service.gd:register_item", 0),
];

pub fn all() -> Vec<Test> {
    let test = |(name, path, exit_code): (&'static str, &'static str, i32)| {
        Test::new(format!("real_projects::{name}"), move || runs_unharmed(name, path, exit_code))
            .needs([Need::Real(name.to_owned())])
    };
    RUNS.map(test).into()
}

fn runs_unharmed(name: &str, path: &str, exit_code: i32) {
    let project = Project::real(name);
    assert!(!project.path("mutiny.toml").exists());
    let before = project.snapshot();
    let run = project.mutiny(&format!("run {path} --json -"));
    before.assert_unchanged();
    run.exits(exit_code).verdicts().assert_complete();
}
