//! The library that Godot loads, and the only crate that knows gdext.

mod cli_entry;
mod editor;
mod worker;

use godot::prelude::*;

struct Mutiny;

// SAFETY: no other library in the process registers classes under these names.
#[gdextension]
unsafe impl ExtensionLibrary for Mutiny {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            worker::install();
        }
    }
}
