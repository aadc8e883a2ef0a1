//! The class that probed scripts call, from any thread.

use godot::prelude::*;
use parking_lot::Mutex;

struct Hits {
    is_hit: Vec<bool>,
    probes: Vec<u32>,
}

static HITS: Mutex<Hits> = Mutex::new(Hits { is_hit: Vec::new(), probes: Vec::new() });

#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
struct MutinyProbe;

#[godot_api]
impl MutinyProbe {
    #[func]
    fn hit(probe: u32) {
        let mut hits = HITS.lock();
        let place = probe as usize;
        if hits.is_hit.len() <= place {
            hits.is_hit.resize(place + 1, false);
        }
        if !std::mem::replace(&mut hits.is_hit[place], true) {
            hits.probes.push(probe);
        }
    }

    #[func]
    fn passed(probe: u32) -> bool {
        Self::hit(probe);
        true
    }

    #[func]
    fn compare(watch: u32, left: Variant, relation: u8, right: Variant) -> bool {
        super::values::compare(watch, &left, relation, &right)
    }

    /// With `fail_passed`, what the probes become in the text that proves that mutants take effect.
    #[func]
    fn fail_hit(_probe: u32) {
        godot::global::godot_script_error!("A failure that Mutiny forced");
    }

    #[func]
    fn fail_passed(probe: u32) -> bool {
        Self::fail_hit(probe);
        true
    }
}

/// The probes that were hit since the last call.
pub fn take_hits() -> Vec<u32> {
    let mut hits = HITS.lock();
    let probes = std::mem::take(&mut hits.probes);
    for &probe in &probes {
        hits.is_hit[probe as usize] = false;
    }
    probes
}
