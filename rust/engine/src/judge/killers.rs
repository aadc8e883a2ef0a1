//! Guesses which tests will kill a mutant: the one that did last time, then those that killed its neighbours.

use super::Court;
use crate::baseline::Reach;
use crate::results::TestId;
use mutiny_mutate::Mutant;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::time::Duration;

const RECENT_VERDICTS: usize = 64;
/// What the script's verdicts weigh together, near or not, where one on the same line weighs 1.
const WEIGHT_OF_ALL: f64 = 0.7;
/// The weight of knowing nothing: as likely to survive as to be killed, and by any test alike.
const WEIGHT_OF_NONE: f64 = 0.3;
/// Of a mutant's last killer.
const WEIGHT_OF_LAST: f64 = 8.0;
/// A guess needs a control of its own, so it must save more than it seems to.
const MARGIN: f64 = 1.3;

/// The line of each of a script's kills and survivors so far, with its killer.
#[derive(Default)]
pub struct Killers(Mutex<Vec<(u32, Option<TestId>)>>);

impl Killers {
    pub fn record(&self, mutant: &Mutant, killer: Option<TestId>) {
        self.0.lock().push((mutant.location.start.line, killer));
    }

    /// Tests worth a child of their own before all the reaching ones are run, in order. Often none.
    pub fn likeliest(&self, court: &Court, mutant: &Mutant, last_killer: Option<TestId>, reach: &Reach) -> Vec<TestId> {
        let chances = self.chances(mutant, last_killer, &reach.tests);
        let tests = reach.tests.iter().zip(chances).map(|(&test, chance)| (chance, court.baseline.cost(test).wall));
        let guesses = worth_guessing(&Vec::from_iter(tests), court.cost_of_a_child(reach));
        guesses.into_iter().map(|place| reach.tests[place]).collect()
    }

    /// For each test, the chance that it is the one that kills. The rest is that of surviving.
    fn chances(&self, mutant: &Mutant, last_killer: Option<TestId>, tests: &[TestId]) -> Vec<f64> {
        let mut by_killer: HashMap<Option<TestId>, f64> = HashMap::from([(None, WEIGHT_OF_NONE / 2.0)]);
        by_killer.extend(last_killer.map(|test| (Some(test), WEIGHT_OF_LAST)));
        let verdicts = self.0.lock();
        let recent = &verdicts[verdicts.len().saturating_sub(RECENT_VERDICTS)..];
        for &(line, killer) in recent {
            let nearness = f64::from(1 + line.abs_diff(mutant.location.start.line)).powi(-2);
            *by_killer.entry(killer).or_default() += nearness + WEIGHT_OF_ALL / recent.len() as f64;
        }
        let weight = |&test| by_killer.get(&Some(test)).unwrap_or(&0.0) + WEIGHT_OF_NONE / 2.0 / tests.len() as f64;
        let total = tests.iter().map(weight).sum::<f64>() + by_killer[&None];
        tests.iter().map(|test| weight(test) / total).collect()
    }
}

/// Takes each test's chance of killing and its cost, in order. Gives the places of those whose running
/// first saves the most time on average.
fn worth_guessing(tests: &[(f64, Duration)], child: Duration) -> Vec<usize> {
    let cost = |place: usize| tests[place].1.as_secs_f64();
    let worth = |place: &usize| tests[*place].0 / cost(*place).max(f64::EPSILON);
    let mut ranked = Vec::from_iter(0..tests.len());
    ranked.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    let add = |sum: &mut f64, place| Some(std::mem::replace(sum, *sum + cost(place)));
    let before = Vec::from_iter((0..tests.len()).scan(0.0, add));

    let (mut chance, mut spent, mut saved, mut best) = (0.0, 0.0, 0.0, (0.0, 0));
    for (count, &place) in ranked.iter().enumerate() {
        saved += tests[place].0 * (before[place] - spent);
        (chance, spent) = (chance + tests[place].0, spent + cost(place));
        let gain = saved - MARGIN * (1.0 - chance) * (child.as_secs_f64() + spent);
        if gain > best.0 {
            best = (gain, count + 1);
        }
    }
    ranked.truncate(best.1);
    ranked.sort_unstable();
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_likely_test_goes_first_only_where_that_passes_costly_ones() {
        let guesses = |tests: &[(f64, u64)], child| {
            let tests = Vec::from_iter(tests.iter().map(|&(chance, cost)| (chance, Duration::from_millis(cost))));
            worth_guessing(&tests, Duration::from_millis(child))
        };
        let late_killers = [(0.02, 300), (0.2, 10), (0.3, 10)];
        assert_eq!(guesses(&late_killers, 25), [1, 2]);
        assert_eq!(guesses(&late_killers, 1000), [0; 0]);
        assert_eq!(guesses(&[(0.5, 10), (0.02, 300)], 25), [0; 0]);
        assert_eq!(guesses(&[], 25), [0; 0]);
    }
}
