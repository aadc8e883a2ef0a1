//! What the tests do with no mutant: which pass, what each costs, and which clock it needs.

mod coverage;
mod flakes;
mod names;
mod pass;
mod preloads;
mod reach;
mod survey;
mod values;

pub use coverage::Coverage;
pub use flakes::find_flaky;
pub use reach::{LastReach, Map, Reach};
pub use survey::survey;
pub use values::Compared;

use crate::protocol::ScriptError;
use crate::results::{SetAside, TestId};
use crate::workers::{Allowance, Caps, Cost, Counts, Outcome, Planned, Start};
use indexmap::IndexMap;
use parking_lot::RwLock;
use std::collections::HashSet;
use std::time::Duration;

/// A mutant may make a test this many times as costly, on top of a fixed margin.
const SLOWDOWN: u32 = 5;
/// The most frames that stand in for tests which are left out.
const LONGEST_GAP: u64 = 120;
const CPU_MARGIN: Duration = Duration::from_secs(1);
const WAIT_MARGIN: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq)]
enum Standing {
    Passes,
    Skipped,
    Fails(String),
    Flaky(String),
    /// It crashes, quits or hangs, so it is never run.
    Breaks(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Clock {
    Virtual,
    Paced,
    Real,
}

#[derive(Debug, Clone)]
struct Facts {
    file: String,
    standing: Standing,
    clock: Clock,
    cost: Cost,
}

impl Facts {
    fn can_run(&self) -> bool {
        !matches!(self.standing, Standing::Breaks(_))
    }
}

pub struct Baseline {
    /// In the order that they run.
    tests: RwLock<IndexMap<TestId, Facts>>,
    pub known_errors: HashSet<ScriptError>,
    /// Scripts that Godot rejected while the tests ran.
    pub rejections: Vec<ScriptError>,
    /// Tests that have been repeated to see whether they are flaky.
    pub repeated: HashSet<TestId>,
    pub load_cost: Cost,
    pub caps: Caps,
    /// How long the suite would take on the real clock.
    duration: Duration,
    fps: u32,
}

impl Baseline {
    /// The tests that can be run and that pass the filter, in order.
    pub fn select(&self, keep: impl Fn(TestId, &str) -> bool) -> Vec<TestId> {
        let tests = self.tests.read();
        let runnable = tests.iter().filter(|(_, facts)| facts.can_run());
        runnable.filter(|(test, facts)| keep(**test, &facts.file)).map(|(test, _)| *test).collect()
    }

    /// Those of the tests that can be run.
    pub fn in_order(&self, chosen: &HashSet<TestId>) -> Vec<TestId> {
        let tests = self.tests.read();
        let runnable = chosen.iter().filter_map(|test| tests.get_full(test)).filter(|(.., facts)| facts.can_run());
        let mut places = Vec::from_iter(runnable.map(|(place, &test, _)| (place, test)));
        places.sort_unstable();
        places.into_iter().map(|(_, test)| test).collect()
    }

    pub fn all(&self) -> Vec<TestId> {
        self.select(|_, _| true)
    }

    /// The files of these tests, which are in order.
    pub fn files(&self, tests: &[TestId]) -> Vec<String> {
        let facts = self.tests.read();
        let mut files: Vec<&str> = tests.iter().map(|test| facts[test].file.as_str()).collect();
        files.dedup();
        files.into_iter().map(str::to_owned).collect()
    }

    pub fn whole_files(&self, tests: &[TestId]) -> Vec<TestId> {
        let files = self.files(tests);
        let files: HashSet<&str> = files.iter().map(String::as_str).collect();
        self.select(|_, file| files.contains(file))
    }

    pub fn cost(&self, test: TestId) -> Cost {
        self.tests.read()[&test].cost
    }

    pub fn time_of(&self, tests: &[TestId]) -> Duration {
        tests.iter().map(|&test| self.cost(test).wall).sum()
    }

    pub fn needs_real_clock(&self, test: TestId) -> bool {
        self.tests.read()[&test].clock == Clock::Real
    }

    pub fn passes(&self, test: TestId) -> bool {
        self.tests.read().get(&test).is_some_and(|facts| facts.standing == Standing::Passes)
    }

    pub fn is_flaky(&self, test: TestId) -> bool {
        matches!(self.tests.read()[&test].standing, Standing::Flaky(_))
    }

    pub fn flaky(&self) -> HashSet<TestId> {
        self.set_aside().iter().filter(|test| test.is_flaky).map(|test| test.test).collect()
    }

    pub fn has_a_passing_test(&self) -> bool {
        self.tests.read().values().any(|facts| facts.standing == Standing::Passes)
    }

    /// Says whether this is news.
    pub fn set_flaky(&self, test: TestId, message: String) -> bool {
        let mut tests = self.tests.write();
        let standing = &mut tests[&test].standing;
        let is_news = !matches!(standing, Standing::Flaky(_));
        if is_news {
            *standing = Standing::Flaky(message);
        }
        is_news
    }

    pub fn set_aside(&self) -> Vec<SetAside> {
        let describe = |(&test, facts): (&TestId, &Facts)| match &facts.standing {
            Standing::Passes | Standing::Skipped => None,
            Standing::Flaky(message) => Some(SetAside { test, is_flaky: true, message: message.clone() }),
            Standing::Fails(message) | Standing::Breaks(message) => {
                Some(SetAside { test, is_flaky: false, message: message.clone() })
            }
        };
        self.tests.read().iter().filter_map(describe).collect()
    }

    /// A test costs more when it is the first to need something, as it may be in a selection.
    pub fn learn_costs(&self, unmutated: &Outcome) {
        let mut tests = self.tests.write();
        for record in &unmutated.records {
            if let Some(facts) = tests.get_mut(&record.test) {
                facts.cost = facts.cost.max(record.cost);
            }
        }
    }

    /// `chosen` are in order. `also_paced` are tests to pace beside those that fail without it.
    pub fn plan(&self, chosen: &[TestId], start: Start, also_paced: &HashSet<TestId>) -> Vec<Planned> {
        let tests = self.tests.read();
        let places: Vec<usize> = chosen.iter().filter_map(|test| tests.get_index_of(test)).collect();
        let plan = |(&place, next): (&usize, usize)| {
            let (&test, facts) = tests.get_index(place)?;
            let left_out = tests[place + 1..next].values().take_while(|other| other.file == facts.file);
            let frames = left_out.map(|other| other.cost.frames).sum::<u64>().min(LONGEST_GAP) as u32;
            let gap = (next > place + 1).then_some(frames);
            Some(Planned { gap, ..self.plan_one(test, facts, start, also_paced.contains(&test)) })
        };
        places.iter().zip(places.iter().copied().skip(1).chain([tests.len()])).filter_map(plan).collect()
    }

    fn plan_one(&self, test: TestId, facts: &Facts, start: Start, must_pace: bool) -> Planned {
        let Facts { standing, clock, cost, .. } = facts;
        let counts = match standing {
            Standing::Passes if *clock != Clock::Real || start == Start::RealClock => Counts::Everything,
            Standing::Flaky(_) => Counts::Nothing,
            _ => Counts::NewErrors,
        };
        let is_paced = *clock == Clock::Paced || must_pace;
        // A mutant may lengthen a wait by as much as would triple the suite's time on the real clock.
        let longest_wait = 3 * game_time(*cost, self.fps) + 2 * self.duration + WAIT_MARGIN;
        let really_waits = is_paced || start == Start::RealClock;
        let allowance = Allowance {
            cpu: CPU_MARGIN + SLOWDOWN * cost.cpu + if really_waits { longest_wait } else { Duration::ZERO },
            idle: 3 * cost.wall + if really_waits { longest_wait } else { WAIT_MARGIN },
            frames: (longest_wait.as_secs_f64() * f64::from(self.fps)) as u64,
        };
        Planned { test, counts, is_paced, allowance, gap: None }
    }

    pub fn load_allowance(&self) -> Allowance {
        Allowance { cpu: WAIT_MARGIN + 3 * self.load_cost.cpu, idle: WAIT_MARGIN + 3 * self.load_cost.wall, frames: 0 }
    }
}

fn game_time(cost: Cost, fps: u32) -> Duration {
    Duration::from_secs_f64(cost.frames as f64 / f64::from(fps))
}
