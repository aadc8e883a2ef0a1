//! Follows one run of tests: its frames, its pace and the state that each test leaves.

use super::link::{self, LAUNCH};
use super::state::StateHistory;
use super::{cpu_time, loaded_script};
use godot::obj::InstanceId;
use mutiny_engine::protocol::{Chance, Message, Run, Step, Summary, TestResult};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

pub struct TestRun {
    steps: Vec<Step>,
    /// The step that is running. The last one also lends its budget to the framework's ending.
    current: usize,
    frames: u64,
    last_frame: Instant,
    state: Option<StateHistory>,
    suite: Option<InstanceId>,
    loaded: Vec<String>,
    not_loaded: Vec<String>,
    /// Scripts that may run code as they load, and have not loaded yet.
    load_hazards: Vec<String>,
    was_hit_while_loading: bool,
    /// The imported files that the tests have asked for.
    pub assets: BTreeSet<String>,
}

impl TestRun {
    pub fn new(run: Run) -> Self {
        let (loaded, not_loaded) = run.ask_loaded.into_iter().partition(|path| loaded_script(path).is_some());
        let mut load_hazards = run.scout.unwrap_or_default();
        load_hazards.retain(|path| loaded_script(path).is_none());
        Self {
            load_hazards,
            was_hit_while_loading: false,
            steps: run.steps,
            current: 0,
            frames: 0,
            last_frame: Instant::now(),
            state: run.observe.map(StateHistory::new),
            suite: None,
            loaded,
            not_loaded,
            assets: BTreeSet::new(),
        }
    }

    pub fn set_suite(&mut self, suite: Option<InstanceId>) {
        self.suite = suite;
    }

    pub fn frame(&mut self) {
        let (Some(fps), Some(step)) = (LAUNCH.fixed_fps, self.steps.get(self.current).or(self.steps.last())) else {
            return;
        };
        self.frames += 1;
        if self.frames > step.max_frames {
            link::send(&Message::OutOfFrames);
            link::leave();
        }
        if step.is_paced && self.current < self.steps.len() {
            std::thread::sleep((Duration::from_secs(1) / fps).saturating_sub(self.last_frame.elapsed()));
        }
        self.last_frame = Instant::now();
    }

    pub fn end_window(&mut self, has_hits: bool) {
        let before = self.load_hazards.len();
        self.load_hazards.retain(|path| loaded_script(path).is_none());
        self.was_hit_while_loading |= has_hits && self.load_hazards.len() < before;
    }

    pub fn gap(&self) -> Option<u32> {
        self.steps.get(self.current)?.gap
    }

    pub fn end_test(&mut self, test: usize, result: TestResult) {
        link::send(&Message::TestEnded { test, result, cpu: cpu_time(), frames: std::mem::take(&mut self.frames) });
        // Only a test that is left out could notice the state without being heard.
        if self.gap().is_some() {
            self.observe();
        }
        self.current = self.steps.partition_point(|step| step.test <= test);
        self.last_frame = Instant::now();
    }

    pub fn finish(&mut self, chance: Chance) {
        self.observe();
        let loaded_late: Vec<String> = self.not_loaded.drain(..).filter(|path| loaded_script(path).is_some()).collect();
        let summary = Summary {
            state: self.state.take().map(StateHistory::into_hashes).unwrap_or_default(),
            loaded: [self.loaded.as_slice(), &loaded_late].concat(),
            loaded_late,
            assets: Vec::from_iter(std::mem::take(&mut self.assets)),
            was_hit_while_loading: self.was_hit_while_loading,
            chance,
            compared: super::values::take(),
        };
        link::send(&Message::Finished { summary, cpu: cpu_time(), frames: self.frames });
    }

    fn observe(&mut self) {
        if let Some(state) = &mut self.state {
            state.record(self.suite);
        }
    }
}
