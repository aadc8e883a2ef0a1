//! Mutiny's engine. [`run`] is the one call that every interface sits on: options and a cancel
//! handle in, events out.

mod accepted;
mod baseline;
mod cancel;
mod compile;
mod doctor;
mod error;
mod event;
mod judge;
mod layout;
mod links;
mod lock;
mod options;
mod paths;
mod process;
mod project;
pub mod protocol;
pub mod results;
mod reuse;
mod rig;
mod run;
mod sandbox;
mod schedule;
#[cfg(test)]
mod scratch;
mod shards;
mod spelling;
pub mod suggestions;
mod targets;
mod trace;
mod versioned_toml;
mod workers;

pub use accepted::{Accepted, Outdated};
pub use cancel::Cancel;
pub use compile::{Compiler, with_compiler};
pub use doctor::{Finding, doctor};
pub use error::{Error, Result};
pub use event::{Event, Phase};
pub use layout::{is_tooling, runner_of};
pub use options::{
    Destination, Format, Host, Isolation, Options, Request, RunnerKind, Selection, Settings, init, one_or_many,
};
pub use paths::replace_file;
pub use project::Project;
pub use run::run;
pub use sandbox::clean;
pub use shards::{Part, Shard, merge};
pub use targets::{Functions, Proposal, after_save, functions, list};
pub use workers::Standby;
