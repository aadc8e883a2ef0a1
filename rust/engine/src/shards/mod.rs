//! One run, split over several machines.

mod part;
#[cfg(test)]
mod tests;

pub use part::{Part, merge};

use crate::targets::Target;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const MAX_SHARDS: usize = 1024;
/// Neighbours cost about the same and share their controls, so they are dealt a few at a time.
const LARGEST_HAND: usize = 8;
/// Enough that a costly function cannot tip the balance.
const HANDS_FOR_EACH_SHARD: usize = 32;

/// `K/N`: part K of N, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Deals the mutants out in the order of the source, and keeps this shard's. Every script stays,
    /// so that each shard runs the same tests.
    pub(crate) fn narrow(self, targets: &mut [Target]) {
        let to_judge = targets.iter().flat_map(Target::chosen_mutants).filter(|mutant| mutant.ignored.is_none());
        let hand = (to_judge.count() / (self.count * HANDS_FOR_EACH_SHARD)).clamp(1, LARGEST_HAND);
        let mut dealt = 0;
        for Target { script, chosen, .. } in targets {
            chosen.retain(|&place| {
                let is_ours = dealt / hand % self.count + 1 == self.number;
                dealt += usize::from(script.mutants()[place].ignored.is_none());
                is_ours
            });
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| Some((k.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) && count <= MAX_SHARDS => Ok(Self { number, count }),
            _ => Err(format!("give K/N such as 1/3, with K from 1 to N, and N up to {MAX_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
