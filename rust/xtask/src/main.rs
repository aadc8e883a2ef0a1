use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;
use xtask::addon::{self, Profile};
use xtask::{bench, checks, demo, dist, mutants};

/// Builds, tests, installs and measures Mutiny.
///
/// Godot is $GODOT, then `godot` on the PATH, then (on Debian) Debian's build, unpacked on first use.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library and put it in addons/mutiny/bin
    Build {
        /// Optimise it
        #[arg(long)]
        release: bool,
    },
    /// Run Mutiny on the demo project
    Demo {
        /// Open the demo project in the editor instead
        #[arg(long)]
        editor: bool,
        /// More options for `mutiny run`
        #[arg(last = true, conflicts_with = "editor")]
        options: Vec<String>,
    },
    /// Check format and lints, then run the unit and end-to-end tests
    Test {
        /// Run only these checks
        checks: Vec<checks::Check>,
    },
    /// Copy a release build of the addon into a Godot project
    Install {
        project: PathBuf,
        /// Do not optimise it, which builds sooner
        #[arg(long)]
        debug: bool,
    },
    /// Make the zip that users install, in target/dist
    Dist {
        /// Take the libraries from this folder, laid out as addons/mutiny/bin is [default: a release build]
        #[arg(long, value_name = "DIR")]
        libraries: Option<PathBuf>,
    },
    /// Mutate the crates `mutate` and `report` with cargo-mutants, and fail on a survivor with no waiver
    Mutants(mutants::Choice),
    /// Time Mutiny on the real projects in $MUTINY_REAL, beside the gdmutant that $GDMUTANT names
    Bench {
        /// Run only this part
        #[command(subcommand)]
        part: Option<bench::Part>,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { release } => addon::build(if release { Profile::Release } else { Profile::Dev }),
        Task::Demo { editor: false, options } => demo::run(&options),
        Task::Demo { editor: true, .. } => demo::open_editor(),
        Task::Test { checks } => checks::run(&checks),
        Task::Install { project, debug } => {
            addon::require_project(&project)?;
            addon::build(if debug { Profile::Dev } else { Profile::Release })?;
            addon::install(&project)?;
            println!("Installed. In {}, try: addons/mutiny/mutiny doctor", project.display());
            Ok(())
        }
        Task::Dist { libraries } => dist::run(libraries.as_deref()),
        Task::Mutants(choice) => mutants::run(&choice),
        Task::Bench { part } => bench::run(part),
    }
}
