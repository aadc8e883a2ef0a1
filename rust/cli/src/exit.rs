//! Exit codes, and the gates that decide one. Each code but 0 comes with its reason on stderr.

use crate::output;
use mutiny_engine::results::{Results, Status, Tally};
use mutiny_engine::{Accepted, Error, Options};
use mutiny_report::{counted, percent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    GateFailed = 1,
    Problem = 2,
    TestsFail = 3,
    Busy = 4,
    Interrupted = 130,
}

impl Exit {
    pub fn after(error: &Error) -> Self {
        match error {
            Error::Cancelled => Self::Interrupted.because(&error.to_string()),
            Error::Busy(_) => Self::Busy.because(&format!("error: {error}")),
            _ => Self::Problem.because(&format!("error: {error}")),
        }
    }

    pub fn after_run(results: &Results, accepted: &Accepted, options: &Options) -> Self {
        let tally = results.tally();
        if tally.count(Status::RuntimeError) > 0 && tally.detected() + tally.undetected() == 0 {
            return Self::Problem.because("error: no mutant could be judged; try `mutiny doctor`");
        }
        let by_gates = Self::by_gates(results, accepted, options);
        if tally.total() == 0 || results.suite.set_aside.is_empty() || options.allow_failing_tests {
            return by_gates;
        }
        Self::TestsFail.because("Some tests fail unmutated; fix them, or pass --allow-failing-tests.")
    }

    pub fn by_gates(results: &Results, accepted: &Accepted, options: &Options) -> Self {
        let failure = failed_gate(&results.tally(), accepted.count_in(results), options);
        failure.map_or(Self::Done, |why| Self::GateFailed.because(&format!("Gate failed: {why}.")))
    }

    fn because(self, reason: &str) -> Self {
        output::note(reason);
        self
    }
}

fn failed_gate(tally: &Tally, accepted: usize, &Options { min_score, max_survivors, .. }: &Options) -> Option<String> {
    let pending = tally.count(Status::Pending);
    if pending > 0 && (min_score.is_some() || max_survivors.is_some()) {
        return Some(format!("{} still to judge; finish with `mutiny run`", counted(pending, "mutant")));
    }
    if let Some((score, least)) = tally.score().zip(min_score).filter(|(score, least)| score < least) {
        return Some(format!("the score, {}, is below --min-score {least}", percent(score)));
    }
    let survivors = tally.undetected() - accepted;
    let most = max_survivors.filter(|&most| survivors > most)?;
    let state = if accepted > 0 { "undetected and not accepted" } else { "undetected" };
    Some(format!("{} {state}, which is above --max-survivors {most}", counted(survivors, "mutant")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Status::*;

    fn passes(statuses: &[Status], min_score: Option<f64>, max_survivors: Option<usize>) -> bool {
        let options = Options { min_score, max_survivors, ..Options::default() };
        failed_gate(&statuses.iter().copied().collect(), 0, &options).is_none()
    }

    #[test]
    fn a_gate_passes_at_its_limit() {
        let half = [Killed, Timeout, Survived, NoCoverage, CompileError];
        assert!(passes(&half, Some(50.0), Some(2)));
        assert!(!passes(&half, Some(50.1), None));
        assert!(!passes(&half, None, Some(1)));
    }

    #[test]
    fn accepted_survivors_count_only_in_the_score() {
        let gate = |options| failed_gate(&[Killed, Survived].into_iter().collect(), 1, &options);
        assert_eq!(gate(Options { max_survivors: Some(0), ..Options::default() }), None);
        assert!(gate(Options { min_score: Some(51.0), ..Options::default() }).is_some());
    }

    #[test]
    fn unfinished_results_pass_no_gate_and_empty_ones_pass_all() {
        assert!(!passes(&[Killed, Pending], Some(0.0), None));
        assert!(!passes(&[Killed, Pending], None, Some(9)));
        assert!(passes(&[Pending], None, None));
        assert!(passes(&[Ignored], Some(100.0), Some(0)));
    }
}
