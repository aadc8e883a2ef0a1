//! The helper language of the end-to-end tests. A helper panics when its expectation fails.
//!
//! ```no_run
//! let project = mutiny_tests::Project::corpus("plain");
//! project.mutiny("run src/purse.gd").exits(0).prints("coins >= price");
//! ```

mod expected;
mod harness;
pub mod model;
mod outcome;
#[cfg(target_os = "linux")]
pub mod processes;
mod project;
mod running;
mod snapshot;
mod verdicts;

pub use expected::Expected;
pub use harness::{Need, Test, run};
pub use outcome::Outcome;
pub use project::Project;
pub use running::{Running, wait_until};
pub use snapshot::Snapshot;
pub use verdicts::Verdicts;
