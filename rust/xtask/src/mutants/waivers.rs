//! The survivors that are let be. A waiver names one mutant, and must be needed.

use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};

pub const WAIVERS: &str = ".cargo/mutants-waivers.toml";

/// Reasons by key.
pub struct Waivers(BTreeMap<String, String>);

/// Lines of `FILE:LINE:COLUMN: CHANGE`.
pub struct Sweep<'a> {
    /// Every mutant of the chosen files, whether it was run or not.
    pub listed: &'a str,
    pub missed: &'a str,
    pub caught: &'a str,
    pub is_of_all_files: bool,
}

impl Waivers {
    pub fn parse(text: &str) -> Result<Self> {
        let reasons: BTreeMap<String, String> = toml::from_str(text)?;
        for (key, reason) in &reasons {
            ensure!(!reason.trim().is_empty(), "the waiver of `{key}` gives no reason");
        }
        Ok(Self(reasons))
    }

    pub fn faults(&self, sweep: &Sweep) -> Vec<String> {
        let keys = keys(sweep.listed);
        let is_waived = |mutant: &&str| keys.get(mutant).is_some_and(|key| self.0.contains_key(key));
        let told = |fault: &str, mutant: &str| format!("{fault}: {mutant}\n    {:?}", keys[mutant]);
        let unnoticed = sweep.missed.lines().filter(|mutant| !is_waived(mutant));
        let needless = sweep.caught.lines().filter(is_waived);
        let files = HashSet::<_>::from_iter(sweep.listed.lines().map(file));
        let idle = self.0.keys().filter(|key| sweep.is_of_all_files || files.contains(file(key)));
        let idle = idle.filter(|key| !keys.values().any(|known| known == *key));
        (unnoticed.map(|mutant| told("no test notices", mutant)))
            .chain(needless.map(|mutant| told("waived, but caught", mutant)))
            .chain(idle.map(|key| format!("waived, but there is no such mutant: {key}")))
            .collect()
    }
}

/// Each mutant's key: `FILE: CHANGE`, which outlives edits, with ` #2` for the second of that text, and so on.
fn keys(listed: &str) -> HashMap<&str, String> {
    let mut counts = HashMap::new();
    let keyed = listed.lines().map(|mutant| {
        let key = format!("{}: {}", file(mutant), mutant.split_once(": ").unwrap_or_default().1);
        let count = *counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        (mutant, if count == 1 { key } else { format!("{key} #{count}") })
    });
    keyed.collect()
}

fn file(mutant: &str) -> &str {
    mutant.split(':').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "a.rs:3:14: replace + with - in A::f";
    const SECOND: &str = "a.rs:4:2: replace + with - in A::f";

    fn faults(waived: &str, missed: &str, caught: &str, is_of_all_files: bool) -> Vec<String> {
        let sweep = Sweep { listed: &format!("{FIRST}\n{SECOND}\n"), missed, caught, is_of_all_files };
        let faults = Waivers::parse(&format!("'{waived}' = 'why'")).unwrap().faults(&sweep);
        faults.iter().map(|fault| fault.lines().next().unwrap().to_owned()).collect()
    }

    #[test]
    fn a_waiver_needs_a_reason() {
        assert!(Waivers::parse("'a.rs: replace f with ()' = ' '").is_err());
    }

    #[test]
    fn a_waiver_is_of_one_mutant() {
        let (first, second) = ("a.rs: replace + with - in A::f", "a.rs: replace + with - in A::f #2");
        assert_eq!(faults(first, FIRST, SECOND, true), [""; 0]);
        assert_eq!(faults(second, SECOND, FIRST, true), [""; 0]);
        assert_eq!(faults(first, SECOND, "", true), [format!("no test notices: {SECOND}")]);
        assert_eq!(faults(first, "", FIRST, true), [format!("waived, but caught: {FIRST}")]);
    }

    #[test]
    fn a_waiver_of_nothing_fails_the_runs_that_could_have_met_it() {
        assert_eq!(faults("a.rs: gone", "", "", false), ["waived, but there is no such mutant: a.rs: gone"]);
        assert_eq!(faults("b.rs: gone", "", "", true), ["waived, but there is no such mutant: b.rs: gone"]);
        assert_eq!(faults("b.rs: gone", "", "", false), [""; 0]);
    }
}
