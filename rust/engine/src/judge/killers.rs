//! Guesses which tests will kill a mutant: the one that did last time, then those that killed its neighbours.

use super::Court;
use crate::baseline::Reach;
use crate::results::TestId;
use mutiny_mutate::Mutant;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::time::Duration;

const MOST_GUESSES: usize = 3;
const RECENT_VERDICTS: usize = 64;
/// What speaks against a guess when no neighbour does: as much as a survivor two lines away.
const UNKNOWN: f64 = 1.0 / 9.0;
const BEST_ODDS: f64 = 2.0;
/// About what a fork and a reload take.
const WARM_START: Duration = Duration::from_millis(40);
/// About what starting Godot and compiling a framework take.
const PROCESS_START: Duration = Duration::from_secs(1);

/// The line of each of a script's kills and survivors so far, with its killer.
#[derive(Default)]
pub struct Killers(Mutex<Vec<(u32, Option<TestId>)>>);

impl Killers {
    pub fn record(&self, mutant: &Mutant, killer: Option<TestId>) {
        self.0.lock().push((mutant.location.start.line, killer));
    }

    /// Tests worth a child of their own before all the reaching ones are run, in order. Often none.
    pub fn likeliest(&self, court: &Court, mutant: &Mutant, last_killer: Option<TestId>, reach: &Reach) -> Vec<TestId> {
        let mut scores: HashMap<TestId, f64> = last_killer.map(|test| (test, f64::INFINITY)).into_iter().collect();
        let mut against = 0.0;
        for &(line, killer) in self.0.lock().iter().rev().take(RECENT_VERDICTS) {
            let nearness = f64::from(1 + line.abs_diff(mutant.location.start.line)).powi(-2);
            *killer.map_or(&mut against, |killer| scores.entry(killer).or_default()) += nearness;
        }
        let mut ranked: Vec<usize> =
            (0..reach.tests.len()).filter(|&place| scores.contains_key(&reach.tests[place])).collect();
        ranked.sort_by(|&one, &other| scores[&reach.tests[other]].total_cmp(&scores[&reach.tests[one]]));

        let cost = |&test: &TestId| court.baseline.cost(test).wall;
        let saved: Duration = reach.tests[..ranked.first().copied().unwrap_or(0)].iter().map(cost).sum();
        let score: f64 = ranked.iter().take(MOST_GUESSES).map(|&place| scores[&reach.tests[place]]).sum();
        let saved = saved.mul_f64((score / (against + UNKNOWN)).min(BEST_ODDS));
        let loading = court.baseline.load_cost.wall / 2;
        let mut risked = match (court.rig.forks(), reach.is_static) {
            (true, false) => WARM_START,
            (true, true) => loading,
            (false, _) => PROCESS_START + loading,
        };
        let affordable = ranked.into_iter().take(MOST_GUESSES).take_while(|&place| {
            risked += cost(&reach.tests[place]);
            risked < saved
        });
        let mut guesses: Vec<usize> = affordable.collect();
        guesses.sort_unstable();
        guesses.into_iter().map(|place| reach.tests[place]).collect()
    }
}
