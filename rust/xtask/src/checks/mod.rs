//! Everything that must hold before a change lands.

mod gdtoolkit;
mod typing;

use crate::addon::{self, Profile};
use crate::{godot, shell};
use anyhow::{Context, Result};
use clap::ValueEnum;

/// In the order in which they run: the quickest first.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Check {
    /// cargo fmt
    Format,
    /// gdlint and gdformat
    Gdscript,
    /// cargo clippy
    Clippy,
    /// Godot's typing warnings, as errors, on the addon and the demo
    Typing,
    /// The unit tests, and the end-to-end tests in tests/
    Tests,
}

/// Runs the chosen checks, or all of them, and stops at the first that fails.
pub fn run(chosen: &[Check]) -> Result<()> {
    for check in if chosen.is_empty() { Check::value_variants() } else { chosen } {
        eprintln!("== {check:?}");
        check.run().with_context(|| format!("the {check:?} check failed"))?;
    }
    Ok(())
}

impl Check {
    fn run(self) -> Result<()> {
        match self {
            Self::Format => shell::run(&mut shell::cargo(&["fmt", "--all", "--check"])),
            Self::Gdscript => gdtoolkit::check(),
            Self::Clippy => {
                shell::run(&mut shell::cargo(&["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]))
            }
            Self::Typing => {
                addon::build(Profile::Dev)?;
                typing::check(&godot::find()?)
            }
            Self::Tests => {
                addon::build(Profile::Dev)?;
                shell::run(shell::cargo(&["test", "--workspace", "--no-fail-fast"]).env("GODOT", godot::find()?))
            }
        }
    }
}
