//! Other people's projects and test frameworks, which are kept outside the repository.

use std::env;
use std::path::PathBuf;

/// `$MUTINY_REAL`: a folder for each project by its name, and the addons `gut` and `gdUnit4`.
pub fn dir() -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(".cache/mutiny-real");
    env::var_os("MUTINY_REAL").map_or_else(default, PathBuf::from)
}

/// A project with a real suite, and the part of it that is measured.
#[derive(Debug)]
pub struct Project {
    pub name: &'static str,
    pub benchmark_paths: &'static [&'static str],
    /// Test files that fail unmutated. gdmutant refuses a red suite, so benchmarks leave them out.
    pub failing_tests: &'static [&'static str],
    pub peer: PeerSettings,
}

/// The fastest settings that we found for gdmutant.
#[derive(Debug)]
pub struct PeerSettings {
    pub runner: &'static str,
    pub tests: &'static str,
    pub coverage: &'static str,
    pub timeout: &'static str,
}

/// For scale. gdmutant only lists its mutants.
pub static LARGE: Project = Project {
    name: "gen2recomp",
    benchmark_paths: &["game"],
    failing_tests: &[],
    peer: PeerSettings { runner: "gut", tests: "res://tests/unit", coverage: "per-file", timeout: "30" },
};

pub static PROJECTS: [Project; 4] = [
    Project {
        name: "statecharts",
        benchmark_paths: &["addons/godot_state_charts/transition.gd"],
        failing_tests: &[],
        peer: PeerSettings { runner: "gut", tests: "res://tests", coverage: "per-file", timeout: "30" },
    },
    Project {
        name: "smartshape",
        benchmark_paths: &["addons/rmsmartshape/shapes/point_array.gd"],
        failing_tests: &[],
        peer: PeerSettings { runner: "gut", tests: "res://tests", coverage: "off", timeout: "6" },
    },
    Project {
        name: "beehave",
        benchmark_paths: &[
            "addons/beehave/nodes/decorators/cooldown.gd",
            "addons/beehave/nodes/decorators/limiter.gd",
            "addons/beehave/nodes/decorators/repeater.gd",
        ],
        failing_tests: &["test/debug/debugger_test.gd", "test/debug/debugger_test.gd.uid"],
        peer: PeerSettings { runner: "gdunit4", tests: "res://test", coverage: "per-file", timeout: "30" },
    },
    Project {
        name: "wardrobe",
        benchmark_paths: &["scripts/domain/magic/exposure_service.gd"],
        failing_tests: &[],
        peer: PeerSettings { runner: "gdunit4", tests: "res://tests", coverage: "per-file", timeout: "30" },
    },
];

pub fn named(name: &str) -> &'static Project {
    PROJECTS.iter().find(|project| project.name == name).expect("the benchmark names its own projects")
}
