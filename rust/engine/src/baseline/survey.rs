//! Runs the suite as it is and under probes, and settles each test that does not simply pass.

use super::coverage::{Coverage, Probes};
use super::pass::{Pass, Way, pass, probed_pass};
use super::{Baseline, Clock, Facts, Map, Standing, find_flaky, game_time, preloads};
use crate::layout::MUTINY_DIR;
use crate::protocol::{Preloads, TestResult};
use crate::results::{Test, TestId};
use crate::rig::Rig;
use crate::targets::Target;
use crate::workers::{Cost, End, Outcome, Start, Trial, Worker, in_parallel};
use crate::{Error, Result};
use indexmap::{IndexMap, IndexSet};
use parking_lot::{Mutex, RwLock};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

const SUSPECTS_COST: Duration = Duration::from_millis(500);

pub fn survey(workers: &mut [Worker], targets: &[Target]) -> Result<(Baseline, Map)> {
    let rig = workers[0].rig;
    if !rig.has_adapter() {
        return survey_by_command(workers);
    }
    let probes = Probes::place(rig, targets);
    let none = HashSet::new();
    let way = Way { start: Start::Warm, paced: &none };
    let prober = usize::from(workers.len() > 1);
    let (probed, expected) = (Mutex::new(None), preloads::expected(rig));
    // The first worker runs the suite as it is and the second under probes, while the others load the project.
    let mut settled = in_parallel(workers, |index, worker| {
        worker.start_up()?;
        // A fork would keep the old text.
        if let Some(script) = worker.loaded_early.iter().find(|path| probes.has(path)) {
            rig.stop_forking(&format!("Godot loads {script} as it starts"));
        }
        worker.expect(&expected);
        let plain = if index == 0 { Some(pass(worker, way, &rig.setup.suites, None)?) } else { None };
        if index == prober {
            let mut placed = probes.clone();
            let pass = probed_pass(worker, way, &mut placed)?;
            *probed.lock() = Some((pass, placed));
        } else if index > prober {
            worker.warm_up()?;
        }
        let Some(mut plain) = plain else { return Ok(None) };
        let (probed, probes) = wait_for(rig, &probed)?;
        let is_needless = |script| !probed.outcome.summary.loaded_late.contains(script);
        let may_mislead = expected.scripts.iter().any(is_needless) || plain.failed() != probed.failed();
        if may_mislead && rig.forks() && !expected.scripts.is_empty() {
            worker.expect(&Preloads::default());
            plain = pass(worker, way, &rig.setup.suites, None)?;
        }
        settle(worker, plain, probed, probes).map(Some)
    })?;
    match settled.swap_remove(0).expect("the first worker settles") {
        Ok((baseline, map, preloads)) => {
            workers.iter_mut().for_each(|worker| worker.expect(&preloads));
            Ok((baseline, map))
        }
        Err(misfit) => give_up_adapter(workers, &misfit),
    }
}

/// What another worker is finding out.
fn wait_for<T>(rig: &Rig, slot: &Mutex<Option<T>>) -> Result<T> {
    loop {
        if let Some(value) = slot.lock().take() {
            return Ok(value);
        }
        rig.check_cancelled()?;
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The inner error says why the adapter does not fit.
fn settle(
    worker: &mut Worker,
    mut plain: Pass,
    mut probed: Pass,
    mut probes: Probes,
) -> Result<Result<(Baseline, Map, Preloads), String>> {
    let (rig, none) = (worker.rig, HashSet::new());
    let has_command_line = rig.setup.framework_version.is_some();
    if let Some(misfit) = adapter_misfit(&plain.outcome).filter(|_| has_command_line) {
        return Ok(Err(misfit));
    }
    let mut baseline = baseline_of(rig, &plain)?;
    let unsteady: HashSet<TestId> = &(&plain.passed() & &probed.failed()) | &(&plain.failed() & &probed.passed());
    let mut coverage = Coverage::of(&probed.outcome, &baseline);
    let mut preloads = preloads::learn(rig, &probed.outcome)?;
    worker.expect(&preloads);
    let repeated =
        set_flaky_aside(worker, &baseline, &unsteady, &probes.tests_using_chance(rig, &coverage, &baseline))?;

    let failing: HashSet<TestId> = plain.failed().into_iter().filter(|&test| !baseline.is_flaky(test)).collect();
    // A test really fails only if it does so with none of Mutiny's short cuts.
    let unaided = Way { start: if has_command_line { Start::CommandLine } else { Start::RealClock }, paced: &none };
    // A command line cannot go on past a test that hangs.
    let broken_files = files_of(rig, &plain.broken.keys().copied().collect());
    let mut other_files = files_of(rig, &failing);
    other_files.retain(|file| !broken_files.contains(file));
    let real_way = Way { start: Start::RealClock, paced: &none };
    let mut in_time =
        &pass(worker, unaided, &other_files, None)?.passed() | &pass(worker, real_way, &broken_files, None)?.passed();
    in_time.retain(|test| failing.contains(test));
    if !in_time.is_empty() {
        let mut way = Way { start: Start::Warm, paced: &in_time };
        let flaky = baseline.set_aside().into_iter().filter(|test| test.is_flaky);
        plain = pass(worker, way, &rig.setup.suites, None)?;
        baseline = baseline_of(rig, &plain)?;
        for test in flaky {
            baseline.set_flaky(test.test, test.message);
        }
        baseline.adopt(&in_time, &plain, Clock::Paced);
        let still_failing = &in_time - &plain.passed();
        if !still_failing.is_empty() {
            let real = pass(worker, real_way, &rig.setup.suites, None)?;
            if baseline.adopt(&still_failing, &real, Clock::Real) {
                way.start = Start::RealClock;
            }
            let unexplained = &still_failing - &real.passed();
            if has_command_line
                && !unexplained.is_empty()
                && real.broken.is_empty()
                && let Some(&test) =
                    unexplained.intersection(&pass(worker, unaided, &rig.setup.suites, None)?.passed()).min()
            {
                return Ok(Err(format!("{} fails only then", rig.catalog.test(test).name)));
            }
        }
        probed = probed_pass(worker, way, &mut probes)?;
        (coverage, preloads) = (Coverage::of(&probed.outcome, &baseline), preloads::learn(rig, &probed.outcome)?);
    }
    baseline.require_a_passing_test(rig, &plain)?;

    // What a test would have reached after it went wrong under probes is unknown.
    let as_expected = probed.passed();
    coverage.blind =
        baseline.all().into_iter().filter(|&test| baseline.passes(test) && !as_expected.contains(&test)).collect();
    Ok(Ok((Baseline { repeated, ..baseline }, Map::new(rig, probes, coverage), preloads)))
}

fn give_up_adapter(workers: &mut [Worker], reason: &str) -> Result<(Baseline, Map)> {
    let rig = workers[0].rig;
    rig.note(format!("Mutiny cannot drive {} directly here: {reason}.", rig.setup.runner_name()));
    rig.stop_using_adapter();
    workers.iter_mut().for_each(Worker::dismiss_children);
    survey_by_command(workers)
}

fn adapter_misfit(outcome: &Outcome) -> Option<String> {
    let own_error = outcome.errors.iter().find(|error| error.script.starts_with(MUTINY_DIR));
    let bad_ending = || (outcome.begun > 0 && outcome.end != End::Finished).then(|| outcome.end.to_string());
    own_error.map(|error| error.message.clone()).or_else(bad_ending)
}

/// A command line gives no coverage. It runs twice, which shows the plainest flaky tests.
fn survey_by_command(workers: &mut [Worker]) -> Result<(Baseline, Map)> {
    let (rig, none) = (workers[0].rig, HashSet::new());
    if rig.setup.framework_version.is_some() {
        rig.note(format!(
            "{} runs through its own command line, the whole suite for each mutant, which is slow.",
            rig.setup.runner_name()
        ));
    }
    let way = Way { start: Start::CommandLine, paced: &none };
    let runs_each = if workers.len() == 1 { 2 } else { 1 };
    let pair = workers.len().min(2);
    let passes = in_parallel(&mut workers[..pair], |_, worker| {
        (0..runs_each).map(|_| pass(worker, way, &rig.setup.suites, None)).collect::<Result<Vec<_>>>()
    })?;
    let [first, second] =
        <[Pass; 2]>::try_from(passes.into_iter().flatten().collect::<Vec<_>>()).ok().expect("it ran twice");
    let mut baseline = baseline_of(rig, &first)?;
    baseline.learn_errors(&second.outcome);
    for test in first.passed().symmetric_difference(&second.passed()).filter(|test| first.listed.contains(*test)) {
        baseline.set_flaky(*test, String::new());
    }
    baseline.require_a_passing_test(rig, &first)?;
    Ok((baseline, Map::without_coverage()))
}

/// Repeats the tests that have already differed, and the cheapest of those that might. The rest are
/// repeated if they ever kill. Gives the tests that it repeated.
fn set_flaky_aside(
    worker: &mut Worker,
    baseline: &Baseline,
    unsteady: &HashSet<TestId>,
    suspects: &HashSet<TestId>,
) -> Result<HashSet<TestId>> {
    let mut by_cost = baseline.select(|test, _| suspects.contains(&test));
    by_cost.sort_by_cached_key(|&test| baseline.cost(test).wall);
    let mut spent = Duration::ZERO;
    let affordable = by_cost.into_iter().take_while(|&test| {
        spent += baseline.cost(test).wall;
        spent < SUSPECTS_COST
    });
    let chosen: HashSet<TestId> = affordable.chain(unsteady.iter().copied()).collect();
    let tests = baseline.select(|test, _| chosen.contains(&test));
    if !tests.is_empty() {
        let plan = |_: &IndexSet<TestId>| baseline.plan(&tests, Start::Warm, &HashSet::new());
        for (test, message) in find_flaky(worker, &Trial::unmutated(Start::Warm, &baseline.files(&tests), &plan))? {
            baseline.set_flaky(test, message);
        }
    }
    Ok(chosen)
}

fn files_of(rig: &Rig, tests: &HashSet<TestId>) -> Vec<String> {
    let files: BTreeSet<String> = tests.iter().map(|&test| rig.catalog.test(test).file).collect();
    rig.setup.suites.iter().filter(|suite| files.contains(*suite)).cloned().collect()
}

fn baseline_of(rig: &Rig, pass: &Pass) -> Result<Baseline> {
    let outcome = &pass.outcome;
    if outcome.end != End::Finished && outcome.records.is_empty() {
        let tail = if let End::Stopped(tail) = &outcome.end { tail } else { "" };
        let cure = "Make the tests run headless, then try again.";
        return Err(Error::Setup(format!("with no mutant, {} before a test had run. {cure}{tail}", outcome.end)));
    }
    let records: HashMap<TestId, _> = outcome.records.iter().map(|record| (record.test, record)).collect();
    let mut tests = IndexMap::new();
    let mut add = |test: TestId, standing: Standing, cost: Cost| {
        tests.insert(test, Facts { file: rig.catalog.test(test).file, standing, clock: Clock::Virtual, cost });
    };
    for &test in &pass.listed {
        match (records.get(&test), pass.broken.get(&test)) {
            (Some(record), _) => match &record.result {
                TestResult::Passed => add(test, Standing::Passes, record.cost),
                TestResult::Skipped => add(test, Standing::Skipped, record.cost),
                TestResult::Failed(message) => add(test, Standing::Fails(message.clone()), record.cost),
            },
            (None, Some(message)) => add(test, Standing::Breaks(message.clone()), Cost::default()),
            (None, None) => {}
        }
    }
    let rejections: Vec<_> = outcome.errors.iter().filter(|error| error.is_rejection()).cloned().collect();
    for error in rejections.iter().rev().filter(|error| rig.setup.suites.contains(&error.script)) {
        let whole_file = Test { file: error.script.clone(), name: "(the whole script)".to_owned() };
        add(rig.catalog.ids([whole_file])[0], Standing::Breaks(error.message.clone()), Cost::default());
    }
    let fps = rig.setup.fps;
    let waits = outcome.records.iter().map(|record| record.cost.wall.max(game_time(record.cost, fps)));
    let mut baseline = Baseline {
        tests: RwLock::new(tests),
        known_errors: HashSet::new(),
        rejections,
        repeated: HashSet::new(),
        load_cost: outcome.load_cost,
        caps: outcome.used.with_margin(),
        duration: outcome.load_cost.wall + waits.sum(),
        fps,
    };
    baseline.learn_errors(outcome);
    Ok(baseline)
}

impl Baseline {
    fn learn_errors(&mut self, unmutated: &Outcome) {
        self.known_errors.extend(unmutated.errors.iter().map(|error| error.without_numbers()));
    }

    /// Those of `tests` that passed in `pass` need this clock. Says whether there were any.
    fn adopt(&mut self, tests: &HashSet<TestId>, pass: &Pass, clock: Clock) -> bool {
        let passed = tests & &pass.passed();
        for (_, facts) in self.tests.get_mut().iter_mut().filter(|(test, _)| passed.contains(test)) {
            (facts.standing, facts.clock) = (Standing::Passes, clock);
        }
        self.learn_errors(&pass.outcome);
        self.learn_costs(&pass.outcome);
        !passed.is_empty()
    }

    fn require_a_passing_test(&self, rig: &Rig, pass: &Pass) -> Result<()> {
        if self.has_a_passing_test() {
            return Ok(());
        }
        let first_error = pass.outcome.errors.first().map(|error| format!("{}: {}", error.script, error.message));
        let first_failure = self.set_aside().into_iter().next().map(|aside| {
            let Test { file, name } = rig.catalog.test(aside.test);
            format!("{file} {name}: {}", aside.message).trim_start().to_owned()
        });
        Err(Error::NoTestPasses(match first_failure.or(first_error) {
            Some(cause) => format!("no test passes with no mutant. Mend the tests first. The first failure: {cause}"),
            None => "no test passes: the test scripts hold none that runs. Write a `test_` method first".to_owned(),
        }))
    }
}
