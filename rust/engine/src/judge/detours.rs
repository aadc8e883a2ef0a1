//! Counts the mutants that needed a slower way than the first, and why.

use super::way::Width;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::time::Duration;

/// Less than this is not worth the user's attention.
const NOTABLE: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detour {
    LoadTime,
    RealClock,
    ControlFails,
    NotReached,
    Leaks(Width),
}

#[derive(Default)]
pub struct Detours(Mutex<BTreeMap<Detour, (usize, Duration)>>);

impl Detours {
    pub fn record(&self, detour: Detour, spent: Duration) {
        let mut detours = self.0.lock();
        let (count, time) = detours.entry(detour).or_default();
        (*count, *time) = (*count + 1, *time + spent);
    }

    /// A sentence for each that took notable time, the costliest first.
    pub fn notes(&self) -> Vec<String> {
        let mut detours = Vec::from_iter(self.0.lock().clone().into_iter().filter(|(_, (_, time))| *time >= NOTABLE));
        detours.sort_by_key(|(_, (_, time))| std::cmp::Reverse(*time));
        let note = |(detour, (count, time)): (Detour, (usize, Duration))| {
            let mutants = if count == 1 { "1 mutant".to_owned() } else { format!("{count} mutants") };
            format!("{mutants} went a slower way, for {} s of the jobs' time: {}.", time.as_secs(), detour.reason())
        };
        detours.into_iter().map(note).collect()
    }
}

impl Detour {
    fn reason(self) -> &'static str {
        match self {
            Self::LoadTime => "the code runs while the project loads",
            Self::RealClock => "a test that reaches the code needs the real clock",
            Self::ControlFails => "a test fails unmutated when it is run without the others, or after a reload",
            Self::NotReached => "the tests reach the code only when they are run with the others, or with no reload",
            Self::Leaks(Width::Suite) => "the change leaves state that any later test could notice",
            Self::Leaks(_) => "the change leaves state that a later test of the same file could notice",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_costly_detours_are_told() {
        let detours = Detours::default();
        for (detour, seconds) in [(Detour::RealClock, 1), (Detour::LoadTime, 3), (Detour::LoadTime, 4)] {
            detours.record(detour, Duration::from_secs(seconds));
        }
        let told = "2 mutants went a slower way, for 7 s of the jobs' time: the code runs while the project loads.";
        assert_eq!(detours.notes(), [told]);
    }
}
