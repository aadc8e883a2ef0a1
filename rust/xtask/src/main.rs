use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;
use xtask::addon::{self, Profile};
use xtask::{bench, checks, demo};

/// Builds, tests, installs and measures Mutiny.
///
/// Godot is $GODOT, then `godot` on the PATH, then (on Debian) Debian's build, unpacked on first use.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library and put it in addons/mutiny/bin
    Build,
    /// Run Mutiny on the demo project
    Demo {
        /// Open the demo project in the editor instead
        #[arg(long)]
        editor: bool,
    },
    /// Check format and lints, then run the unit and end-to-end tests
    Test {
        /// Run only these checks
        checks: Vec<checks::Check>,
    },
    /// Copy a release build of the addon into a Godot project
    Install { project: PathBuf },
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
        Task::Build => addon::build(Profile::Dev),
        Task::Demo { editor: false } => demo::run(),
        Task::Demo { editor: true } => demo::open_editor(),
        Task::Test { checks } => checks::run(&checks),
        Task::Install { project } => {
            addon::require_project(&project)?;
            addon::build(Profile::Release)?;
            addon::install(&project)?;
            println!("Installed. In {}, try: addons/mutiny/mutiny doctor", project.display());
            Ok(())
        }
        Task::Bench { part } => bench::run(part),
    }
}
