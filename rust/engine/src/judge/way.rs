//! The ways to try a mutant, from the cheapest to the reference itself.

use super::{Case, reloads};
use crate::Result;
use crate::baseline::{Baseline, Reach};
use crate::results::TestId;
use crate::rig::Rig;
use crate::workers::{Allowance, Caps, Outcome, Planned, SEED, Start, Trial, Worker};
use indexmap::IndexSet;

/// An unmutated run must not fail for want of the time that a mutant is denied.
const UNMUTATED_MARGIN: u32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// Only the likeliest killers, whose passing settles nothing.
    Guess,
    Reaching,
    /// The whole files of the reaching tests.
    Files,
    Suite,
}

pub struct Way {
    pub start: Start,
    pub width: Width,
    pub tests: Vec<TestId>,
    /// What a cold start loads. Empty for a warm one.
    pub suites: Vec<String>,
    /// What is compiled after the subject, since it holds the changed value.
    pub scripts: Vec<String>,
    /// The worker, where one warm parent may not behave as another does.
    pub parent: Option<usize>,
}

pub fn ladder<'a>(
    rig: &'a Rig,
    baseline: &'a Baseline,
    reach: &'a Reach,
    guesses: Vec<TestId>,
    worker: usize,
) -> impl Iterator<Item = Way> + 'a {
    let is_virtual = rig.has_adapter() && !reach.tests.iter().any(|&test| baseline.needs_real_clock(test));
    let is_warm = is_virtual && rig.forks() && !reach.is_static;
    let virtual_starts: Vec<Start> = [(Start::Warm, is_warm), (Start::Cold, is_virtual)]
        .into_iter()
        .filter_map(|(start, fits)| fits.then_some(start))
        .collect();

    // Each choice of tests counts as the widest that it equals.
    let mut choices = vec![(Width::Suite, baseline.all())];
    for (width, tests) in [(Width::Files, baseline.whole_files(&reach.tests)), (Width::Reaching, reach.tests.clone())] {
        if tests.len() < choices[0].1.len() {
            choices.insert(0, (width, tests));
        }
    }
    let mut rungs: Vec<(Start, usize)> = Vec::new();
    if let Some(&start) = virtual_starts.first().filter(|_| !guesses.is_empty()) {
        choices.insert(0, (Width::Guess, guesses));
        rungs.push((start, 0));
    }
    let widening = rungs.len()..choices.len();
    rungs.extend(widening.clone().flat_map(|choice| virtual_starts.iter().map(move |&start| (start, choice))));
    if rig.has_adapter() {
        rungs.extend(widening.map(|choice| (Start::RealClock, choice)));
    } else {
        rungs.push((Start::CommandLine, choices.len() - 1));
    }
    rungs.into_iter().map(move |(start, choice)| {
        let (width, tests) = choices[choice].clone();
        let (suites, scripts) = match width {
            _ if start == Start::Warm => (Vec::new(), reach.dependents.clone()),
            Width::Suite => (rig.setup.suites.clone(), reach.dependents.clone()),
            Width::Guess => (baseline.files(&tests), Vec::new()),
            Width::Reaching | Width::Files => (baseline.files(&tests), reach.dependents.clone()),
        };
        Way {
            start,
            width,
            tests,
            suites,
            scripts,
            parent: (start == Start::Warm && rig.keeps_generators).then_some(worker),
        }
    })
}

impl Case<'_> {
    pub(super) fn planned(&self, way: &Way, tests: &[TestId]) -> Vec<Planned> {
        self.court.baseline.plan(tests, way.start, &self.paced)
    }

    pub(super) fn reaching_way(&self, start: Start) -> Way {
        let (tests, scripts) = (self.reach.tests.clone(), self.reach.dependents.clone());
        Way { start, width: Width::Reaching, suites: self.court.baseline.files(&tests), tests, scripts, parent: None }
    }

    /// Whether its tests cost less than the child that runs them.
    pub(super) fn is_cheap(&self, way: &Way) -> bool {
        self.court.baseline.time_of(&way.tests) < self.court.cost_of_a_child(&self.reach)
    }

    /// Whether the control has shown that some test needs far more than the mutant was given.
    pub(super) fn budget_grew(&self, way: &Way, before: &[Planned]) -> bool {
        let grew = |(now, before): (Planned, &Planned)| {
            let (now, before) = (now.allowance.times(2), before.allowance.times(3));
            now.cpu > before.cpu || now.idle > before.idle || now.frames > before.frames
        };
        self.planned(way, &way.tests).into_iter().zip(before).any(grew)
    }

    pub(super) fn run_mutant(&self, worker: &mut Worker, way: &Way) -> Result<Outcome> {
        let purpose = match way.width {
            Width::Guess => "mutants, likeliest killers",
            Width::Reaching => "mutants, reaching tests",
            Width::Files => "mutants, whole files",
            Width::Suite => "mutants, whole suite",
        };
        let timeout = self.court.rig.request.options.timeout;
        let scale = |allowance| if timeout.is_some() { Allowance::UNLIMITED } else { allowance };
        self.with_trial(way, &way.tests, &self.text, scale, |trial| {
            worker.run(&Trial { purpose, caps: Caps { wall: timeout, ..trial.caps }, ..trial })
        })
    }

    /// A trial in this way of a text that behaves as the original does.
    pub(super) fn with_unmutated<T>(
        &self,
        way: &Way,
        tests: &[TestId],
        text: &str,
        use_it: impl FnOnce(Trial) -> T,
    ) -> T {
        self.with_trial(way, tests, text, |allowance| allowance.times(UNMUTATED_MARGIN), use_it)
    }

    fn with_trial<T>(
        &self,
        way: &Way,
        tests: &[TestId],
        text: &str,
        scale: impl Fn(Allowance) -> Allowance,
        use_it: impl FnOnce(Trial) -> T,
    ) -> T {
        let (court, path) = (self.court, self.subject.target.path.as_str());
        let plan = |_: &IndexSet<TestId>| {
            let scaled = |step: Planned| Planned { allowance: scale(step.allowance), ..step };
            self.planned(way, tests).into_iter().map(scaled).collect()
        };
        // A warm way is run cold when forking has just failed, or to give the project another seed.
        let files;
        let suites = if way.start == Start::Warm {
            files = court.baseline.files(tests);
            &files
        } else {
            &way.suites
        };
        use_it(Trial {
            purpose: "controls",
            start: way.start,
            texts: vec![(path, text)],
            subject: Some(path),
            scripts: &way.scripts,
            suites,
            plan: &plan,
            seed: SEED,
            known_errors: Some(&court.baseline.known_errors),
            observe: matches!(way.width, Width::Reaching | Width::Files).then_some(&court.holders),
            ask_loaded: &[],
            scout: None,
            load_allowance: scale(court.baseline.load_allowance()),
            caps: court.baseline.caps,
        })
    }

    /// The whole suite, loaded from disk, is the reference but for its clock.
    pub(super) fn is_reference(&self, way: &Way) -> bool {
        way.width == Width::Suite && !reloads(self.court.rig, way.start)
    }
}

impl Way {
    /// A key for each beginning of the way, the one with no tests first.
    pub fn prefix_keys(&self) -> impl Iterator<Item = u64> {
        use std::hash::{DefaultHasher, Hash, Hasher};
        let mut hasher = DefaultHasher::new();
        (self.start, self.parent, &self.suites, &self.scripts).hash(&mut hasher);
        std::iter::once(hasher.finish()).chain(self.tests.iter().map(move |test| {
            test.hash(&mut hasher);
            hasher.finish()
        }))
    }
}
