//! Godot's global random generator, and what a run has done with it.

use godot::global::{randi, seed};
use mutiny_engine::protocol::Chance;

/// A run that draws more is taken to have chosen its own seed.
const MOST_DRAWS: usize = 20_000;

/// Finds the generator's place in the sequence of its seed, and so leaves it elsewhere.
pub fn chance_since(first_seed: u32, by_framework: usize) -> Chance {
    let next = randi();
    seed(first_seed.into());
    match std::iter::repeat_with(randi).skip(by_framework).take(MOST_DRAWS).position(|drawn| drawn == next) {
        Some(0) => Chance::Unused,
        Some(_) => Chance::Drawn,
        None => Chance::Reseeded,
    }
}
