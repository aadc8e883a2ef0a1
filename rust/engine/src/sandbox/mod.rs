//! Copies of the project, so that the user's own files are only ever read.
//!
//! ```text
//! manifest.json                     what the mirror holds, and where it came from
//! preloads.json                     what the tests loaded in the last run
//! mirror/{project,home,tmp}         the clean copy, where only an import runs
//! cells/N/{project,home,tmp}        one worker's copy, where tests run
//! cells/N.json                      what that cell held when it was made
//! ```
//!
//! All of it is kept between runs. A file is trusted only while its stamp is the recorded one, and
//! records are written after the files, so a run that is killed leaves nothing wrong behind.

mod cell;
mod changes;
mod files;
mod import;
mod manifest;
mod mirror;
mod quarters;
mod root;
mod settings;
mod sources;
mod staleness;
mod stamp;
mod stock;
mod sync;
#[cfg(all(test, unix))]
mod tests;
#[cfg_attr(not(target_os = "linux"), path = "watch_blind.rs")]
mod watch;

pub use cell::{Cell, CellIdentity};
pub use changes::Changes;
pub use mirror::Mirror;
pub use root::clean;
