//! Gives a mutant its verdict. It tries the cheapest way first, and believes a way only as far as the
//! same way without the mutant bears it out.

mod controls;
mod detours;
mod killers;
mod proof;
mod rehearsal;
mod way;

use crate::baseline::{Baseline, LastReach, Map, Reach};
use crate::protocol::ScriptError;
use crate::results::{Status, TestId, Verdict};
use crate::reuse::{Fingerprints, Grounds};
use crate::rig::Rig;
use crate::targets::Target;
use crate::workers::{End, Outcome, SEED, Start, Worker};
use crate::{Error, Result};
use controls::{Control, Controls};
use detours::{Detour, Detours};
use killers::Killers;
use mutiny_mutate::Mutant;
use parking_lot::Mutex;
use rehearsal::{Finding, Rehearsals};
use std::collections::HashSet;
use std::time::{Duration, Instant};
use way::{Way, Width};

/// About what a fork and a reload take.
const WARM_START: Duration = Duration::from_millis(25);
/// About what starting Godot and compiling a framework take.
const PROCESS_START: Duration = Duration::from_millis(500);

/// What the workers share while they judge.
pub struct Court<'a> {
    pub rig: &'a Rig<'a>,
    pub baseline: &'a Baseline,
    pub map: &'a Map,
    pub fingerprints: Fingerprints<'a>,
    detours: Detours,
    /// Scripts with statics or resources that can outlive a test.
    holders: Vec<String>,
    /// Tests that have been repeated to see whether they are flaky.
    vetted: Mutex<HashSet<TestId>>,
    is_proven: Mutex<bool>,
    /// Called when one more test has been set aside.
    on_flaky: &'a (dyn Fn() -> Result<()> + Sync),
}

/// A script whose mutants are being judged, with what has been learnt from those so far.
pub struct Subject<'a> {
    pub target: &'a Target,
    paced: HashSet<TestId>,
    last_reach: LastReach,
    controls: Controls,
    rehearsals: Rehearsals,
    killers: Killers,
    /// Under a command line: whether it notices when the script is broken.
    is_noticed: Mutex<Option<bool>>,
}

/// One mutant before the court.
struct Case<'a> {
    court: &'a Court<'a>,
    subject: &'a Subject<'a>,
    reach: Reach,
    text: String,
    paced: HashSet<TestId>,
}

/// What trying a mutant in one way showed.
enum Showing {
    Detected(Outcome),
    Rejected(ScriptError),
    Passed(Outcome),
    /// This way fails without the mutant too.
    Nothing(String),
}

impl<'a> Court<'a> {
    pub fn new(
        rig: &'a Rig<'a>,
        baseline: &'a Baseline,
        map: &'a Map,
        fingerprints: Fingerprints<'a>,
        on_flaky: &'a (dyn Fn() -> Result<()> + Sync),
    ) -> Self {
        let holds_state = |text: &str| ["static var", "res\"", "res'", "uid://"].iter().any(|sign| text.contains(sign));
        let holders = rig.sources.iter().filter(|(_, text)| holds_state(text)).map(|(path, _)| path.clone()).collect();
        Self {
            rig,
            baseline,
            map,
            fingerprints,
            detours: Detours::default(),
            holders,
            vetted: Mutex::new(baseline.repeated.clone()),
            is_proven: Mutex::default(),
            on_flaky,
        }
    }

    pub fn subject(&self, target: &'a Target) -> Subject<'a> {
        Subject {
            target,
            paced: self.map.tests_to_pace(&target.path, self.baseline),
            last_reach: LastReach::default(),
            controls: Controls::default(),
            rehearsals: Rehearsals::default(),
            killers: Killers::default(),
            is_noticed: Mutex::default(),
        }
    }

    /// Why Godot rejects the script with no mutant, if it does.
    pub fn rejection(&self, worker: &mut Worker, target: &Target) -> Result<Option<ScriptError>> {
        match self.baseline.rejections.iter().find(|error| error.script == target.path) {
            None if self.map.is_known_to_load(&target.path) => Ok(None),
            _ => worker.rejection(&target.path, target.script.source()),
        }
    }

    pub fn reach(&self, subject: &Subject, mutant: &Mutant) -> Reach {
        let reach = self.map.reach(self.rig, self.baseline, subject.target, mutant, &subject.last_reach);
        if reach.is_harmless { Reach { tests: Vec::new(), ..reach } } else { reach }
    }

    /// About how long a mutant with this reach takes if it survives.
    pub fn cost_of_surviving(&self, reach: &Reach) -> Duration {
        self.cost_of_a_child(reach) + self.baseline.time_of(&reach.tests)
    }

    fn cost_of_a_child(&self, reach: &Reach) -> Duration {
        let loading = self.baseline.load_cost.wall / 2;
        match (self.rig.forks(), reach.is_static) {
            (true, false) => WARM_START,
            (true, true) => loading,
            (false, _) => PROCESS_START + loading,
        }
    }

    /// `last_killer` killed this mutant in an earlier run.
    pub fn judge(
        &self,
        worker: &mut Worker,
        subject: &Subject,
        mutant: &Mutant,
        last_killer: Option<TestId>,
    ) -> Result<Verdict> {
        let mut reach = self.reach(subject, mutant);
        let path = &subject.target.path;
        if !self.rig.has_adapter() {
            reach.is_static = false;
            if !proof::command_notices(self, worker, subject)? {
                reach = Reach::default();
            }
        }
        let case = Case::new(self, subject, reach, mutant.apply(subject.target.script.source()));
        let guesses = subject.killers.likeliest(self, mutant, last_killer, &case.reach);
        let (began, mut detour) = (Instant::now(), case.detour_from_the_start());
        let (mut verdict, grounds) = match case.decide(worker, guesses, &mut detour) {
            Err(Error::Internal(reason)) => (verdict(Status::RuntimeError, Some(reason)), Grounds::Suite),
            decided => decided?,
        };
        if let Some(detour) = detour {
            self.detours.record(detour, began.elapsed());
        }
        if verdict.status == Status::Survived || verdict.killed_by.is_some() {
            subject.killers.record(mutant, verdict.killed_by);
        }
        if verdict.status == Status::Survived {
            proof::require_that_mutants_take_effect(self, worker, subject, mutant)?;
        }
        verdict.inputs = self.fingerprints.inputs(path, mutant, &case.reach, &verdict, grounds);
        verdict.is_static = case.reach.is_static;
        Ok(case.reach.complete(verdict))
    }

    pub fn note_detours(&self) {
        self.detours.notes().into_iter().for_each(|note| self.rig.note(note));
    }

    fn set_flaky(&self, test: TestId, message: String) -> Result<bool> {
        let is_news = self.baseline.set_flaky(test, message);
        if is_news {
            (self.on_flaky)()?;
        }
        if !self.baseline.has_a_passing_test() {
            return Err(Error::NoTestPasses(
                "no test passes reliably with no mutant. Mend the flaky ones first".to_owned(),
            ));
        }
        Ok(is_news)
    }
}

impl<'a> Case<'a> {
    fn new(court: &'a Court<'a>, subject: &'a Subject<'a>, reach: Reach, text: String) -> Self {
        let of_dependents = reach.dependents.iter().flat_map(|path| court.map.tests_to_pace(path, court.baseline));
        let paced = of_dependents.chain(subject.paced.iter().copied()).collect();
        Self { court, subject, reach, text, paced }
    }

    fn detour_from_the_start(&self) -> Option<Detour> {
        let Court { rig, baseline, .. } = self.court;
        let needs_real_clock = self.reach.tests.iter().any(|&test| baseline.needs_real_clock(test));
        let runs_on_load = self.reach.is_static && rig.forks() && !self.reach.tests.is_empty();
        needs_real_clock.then_some(Detour::RealClock).or(runs_on_load.then_some(Detour::LoadTime))
    }

    /// `detour` gets the first reason for which a way did not settle it.
    fn decide(
        &self,
        worker: &mut Worker,
        guesses: Vec<TestId>,
        detour: &mut Option<Detour>,
    ) -> Result<(Verdict, Grounds)> {
        let Court { rig, baseline, .. } = self.court;
        let runs_nothing = self.reach.tests.is_empty() && self.reach.dependents.is_empty();
        if runs_nothing || !rig.has_adapter() {
            match worker.rejection(&self.subject.target.path, &self.text)? {
                Some(error) if runs_nothing && !self.is_rejection_real(worker)? => drop(error),
                Some(error) => return Ok((verdict(Status::CompileError, Some(error.message)), Grounds::Reaching)),
                None if runs_nothing => return Ok((self.undetected(), Grounds::Reaching)),
                None => {}
            }
        }
        let mut narrowest = Width::Guess;
        let mut last_fault = String::new();
        for way in way::ladder(rig, baseline, &self.reach, guesses, worker.index) {
            if way.width < narrowest {
                continue;
            }
            let grounds = if way.width == Width::Suite { Grounds::Suite } else { Grounds::Reaching };
            let reason = match self.attempt(worker, &way)? {
                Showing::Detected(outcome) => {
                    let is_alone = outcome.culprit.is_some() && baseline.files(&way.tests[..outcome.begun]).len() == 1;
                    return Ok((detected(&outcome), if is_alone { Grounds::Killer } else { grounds }));
                }
                Showing::Rejected(error) => return Ok((verdict(Status::CompileError, Some(error.message)), grounds)),
                Showing::Nothing(fault) => {
                    last_fault = fault;
                    Detour::ControlFails
                }
                Showing::Passed(_) if way.width == Width::Guess => continue,
                Showing::Passed(outcome) => match rehearsal::compare(self, worker, &way, &outcome)? {
                    Finding::Conclusive => return Ok((self.undetected(), grounds)),
                    Finding::NotReached => Detour::NotReached,
                    Finding::Leaks(width) => {
                        narrowest = width;
                        Detour::Leaks(width)
                    }
                },
            };
            detour.get_or_insert(reason);
        }
        Err(Error::Internal(format!("the whole suite no longer passes with no mutant: {last_fault}")))
    }

    /// A reload can be stricter than the load that the tests make, as when a framework turns warnings off.
    fn is_rejection_real(&self, worker: &mut Worker) -> Result<bool> {
        let target = self.subject.target;
        Ok(worker.rejection(&target.path, target.script.source())?.is_none())
    }

    fn attempt(&self, worker: &mut Worker, way: &Way) -> Result<Showing> {
        let mut is_confirmation = false;
        loop {
            if let Some(fault) = self.subject.controls.known_fault(way) {
                return Ok(Showing::Nothing(fault));
            }
            let budget = self.planned(way, &way.tests);
            let outcome = self.run_mutant(worker, way)?;
            if outcome.end == End::Finished {
                return Ok(Showing::Passed(outcome));
            }
            match controls::control(self, worker, way, &outcome)? {
                Control::Fails(fault) => return Ok(Showing::Nothing(fault)),
                Control::FoundFlakyTest => continue,
                Control::Passes { .. } if matches!(outcome.end, End::Exceeded(_)) && self.budget_grew(way, &budget) => {
                    continue;
                }
                // Something other than the mutant may have ended the child, such as the system when memory is short.
                Control::Passes { is_chancy }
                    if !is_confirmation && (is_chancy || matches!(outcome.end, End::Stopped(_))) =>
                {
                    is_confirmation = true;
                }
                Control::Passes { .. } => {
                    return Ok(match outcome.end {
                        End::Rejected(error) => Showing::Rejected(error),
                        _ => Showing::Detected(outcome),
                    });
                }
            }
        }
    }

    fn undetected(&self) -> Verdict {
        verdict(if self.reach.covered_by.is_empty() { Status::NoCoverage } else { Status::Survived }, None)
    }
}

fn verdict(status: Status, reason: Option<String>) -> Verdict {
    Verdict { status, reason, ..Verdict::default() }
}

fn detected(outcome: &Outcome) -> Verdict {
    let status = if matches!(outcome.end, End::Exceeded(_)) { Status::Timeout } else { Status::Killed };
    let reason = Some(outcome.end.to_string()).filter(|reason| !reason.is_empty());
    Verdict { killed_by: outcome.culprit, seed: Some(SEED), ..verdict(status, reason) }
}

/// Whether children of this start are forks of the loaded project.
fn reloads(rig: &Rig, start: Start) -> bool {
    start == Start::Warm && rig.forks()
}
