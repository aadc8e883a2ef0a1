//! What `cargo xtask` does. The end-to-end tests set their projects up with the same code.

pub mod addon;
pub mod bench;
pub mod checks;
pub mod demo;
pub mod dist;
pub mod driver;
pub mod files;
pub mod godot;
pub mod mutants;
#[path = "../../report/viewer/npm.rs"]
pub mod npm;
pub mod python;
pub mod real;
pub mod report;
pub mod shell;
