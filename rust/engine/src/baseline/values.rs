//! The numbers that a comparison was given, and whether a mutant would ever have changed its result.

use crate::results::{Observed, Operand};
use mutiny_mutate::{Alteration, Watch};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

const SAMPLES: usize = 5;
/// Godot may read a decimal a little differently.
const ROUNDING: f64 = 1e-12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Compared {
    /// It was given something that is no plain number.
    pub has_others: bool,
    /// Godot would have raised an error.
    pub has_failed: bool,
    was_equal: bool,
    /// For each side: its largest value below the other side, and its smallest above.
    below: [Option<f64>; 2],
    above: [Option<f64>; 2],
    /// The first distinct values of each side, and one more than is shown.
    samples: [Vec<f64>; 2],
}

impl Compared {
    pub fn add(&mut self, values: [f64; 2]) {
        self.was_equal |= values[0] == values[1];
        for (side, (value, other)) in [(values[0], values[1]), (values[1], values[0])].into_iter().enumerate() {
            if value < other {
                self.below[side] = Some(self.below[side].map_or(value, |most| most.max(value)));
            } else if value > other {
                self.above[side] = Some(self.above[side].map_or(value, |least| least.min(value)));
            }
            if self.samples[side].len() <= SAMPLES && !self.samples[side].contains(&value) {
                self.samples[side].push(value);
            }
        }
    }

    /// `None` when the values do not settle it.
    pub fn observed(&self, source: &str, watch: &Watch, alteration: Alteration) -> Option<Observed> {
        let operand = |side: usize| {
            let mut values = Vec::from_iter(self.samples[side].iter().copied().take(SAMPLES));
            values.sort_by(f64::total_cmp);
            Operand {
                code: Vec::from_iter(source[watch.operands[side].clone()].split_whitespace()).join(" "),
                values: values.into_iter().map(spell).collect(),
                has_more: self.samples[side].len() > SAMPLES,
            }
        };
        let operands = (0..2).filter(|&side| watch.literals[side].is_none()).map(operand).collect();
        Some(Observed { changes_value: self.changes_value(watch, alteration).filter(|_| !self.has_others)?, operands })
    }

    fn changes_value(&self, watch: &Watch, alteration: Alteration) -> Option<bool> {
        let seen = [
            (Ordering::Less, self.below[0].is_some()),
            (Ordering::Equal, self.was_equal),
            (Ordering::Greater, self.above[0].is_some()),
        ];
        let mut orders = seen.into_iter().filter_map(|(order, is_seen)| is_seen.then_some(order));
        let holds = |order| watch.relation.holds(order);
        match alteration {
            Alteration::Relation(other) => Some(orders.any(|order| holds(order) != other.holds(order))),
            Alteration::Forced(result) => Some(orders.any(|order| holds(order) != result)),
            Alteration::Literal { side, from, to } => {
                let result = |value: f64, literal: f64| {
                    let (left, right) = if side == 0 { (literal, value) } else { (value, literal) };
                    left.partial_cmp(&right).map(holds)
                };
                let nearest = if to > from { self.above[1 - side] } else { self.below[1 - side] };
                if nearest.is_some_and(|value| to.fract() != 0.0 && (value - to).abs() <= ROUNDING * to.abs()) {
                    return None;
                }
                let changes = nearest
                    .into_iter()
                    .chain(self.was_equal.then_some(from))
                    .any(|value| result(value, from) != result(value, to));
                // Behind a value that is short of the new number, another may be equal to it.
                let is_short = |value: f64| (value - from).abs() < (to - from).abs();
                (changes || !nearest.is_some_and(is_short)).then_some(changes)
            }
        }
    }
}

/// In full only where fewer digits would look like a round number.
fn spell(value: f64) -> String {
    let short = format!("{value:.4}");
    if short.ends_with("00") { value.to_string() } else { short.trim_end_matches('0').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mutiny_mutate::Relation;

    #[test]
    fn a_claim_holds_for_every_value_that_was_seen() {
        let (mut random, mut claims) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..20_000 {
            let (relation, side, from) = (Relation(random.u8(..6)), random.usize(..2), f64::from(random.i8(-2..3)));
            let to = from + f64::from(random.choice([-2, -1, 1, 3]).unwrap());
            let pair = |value, literal| if side == 0 { [literal, value] } else { [value, literal] };
            let values = Vec::from_iter((0..random.usize(1..4)).map(|_| f64::from(random.i8(-9..10)) / 2.0));
            let mut compared = Compared::default();
            values.iter().for_each(|&value| compared.add(pair(value, from)));

            let watch = Watch { number: 0, relation, operator: 0..0, operands: [0..0, 0..0], literals: [None; 2] };
            let result =
                |relation: Relation, [left, right]: [f64; 2]| relation.holds(left.partial_cmp(&right).unwrap());
            let other = Relation(random.u8(..6));
            for (alteration, relation_after, literal_after) in
                [(Alteration::Literal { side, from, to }, relation, to), (Alteration::Relation(other), other, from)]
            {
                let differs = |&value: &f64| {
                    result(relation, pair(value, from)) != result(relation_after, pair(value, literal_after))
                };
                if let Some(claim) = compared.changes_value(&watch, alteration) {
                    assert_eq!(claim, values.iter().any(differs), "{watch:?} {alteration:?} {values:?}");
                    claims[usize::from(claim)] += 1;
                }
            }
        }
        assert!(claims.iter().all(|&count| count > 10_000), "{claims:?}");
    }

    #[test]
    fn numbers_are_short_and_never_falsely_round() {
        assert_eq!([3.0, -0.5, 1.0 / 3.0, 1.000_001].map(spell), ["3", "-0.5", "0.3333", "1.000001"]);
    }
}
