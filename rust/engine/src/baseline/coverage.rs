//! Which scripts get probes, and which tests hit each probe.

use super::names::{self, WordIndex};
use super::{Baseline, Compared};
use crate::protocol::Window;
use crate::results::TestId;
use crate::rig::Rig;
use crate::targets::Target;
use crate::workers::Outcome;
use mutiny_mutate::{Script, Trigger};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// Code that says one of these may not do the same thing twice.
const CHANCE_WORDS: [&str; 9] = [
    "randi",
    "randf",
    "randfn",
    "randi_range",
    "randf_range",
    "randomize",
    "shuffle",
    "pick_random",
    "RandomNumberGenerator",
];

#[derive(Clone)]
pub struct Probed {
    /// A target, or a script that mentions a constant of one.
    pub script: Arc<Script>,
    pub first_probe: u32,
}

#[derive(Clone, Default)]
pub struct Probes {
    pub scripts: BTreeMap<String, Probed>,
    pub words: Arc<WordIndex>,
    /// The scripts that have been read, with or without probes.
    paths: BTreeSet<String>,
    count: u32,
}

impl Probes {
    pub fn place(rig: &Rig, targets: &[Target]) -> Self {
        let mut probes = Self::default();
        let mut names = BTreeSet::new();
        for target in targets {
            probes.add(&target.path, target.script.clone());
            for &place in &target.chosen {
                if let Trigger::Names { names: more, .. } = target.script.trigger_of(&target.script.mutants()[place]) {
                    names.extend(more);
                }
            }
        }
        if !names.is_empty() {
            let words = WordIndex::build(rig);
            names::uses(&words, &Vec::from_iter(names), |place, name| {
                let (path, text) = &rig.sources[place];
                if probes.paths.insert(path.clone()) {
                    probes.add(path, Script::without_mutants(text.as_bytes()).ok()?.into());
                }
                Some(probes.scripts.get(path)?.script.mentions(name))
            });
            probes.words = words.into();
        }
        probes
    }

    fn add(&mut self, path: &str, script: Arc<Script>) {
        let probed = Probed { script, first_probe: self.count };
        self.count += probed.script.probe_count();
        self.paths.insert(path.to_owned());
        self.scripts.insert(path.to_owned(), probed);
    }

    pub fn script_of(&self, probe: u32) -> Option<&str> {
        let holds =
            |probed: &Probed| (probed.first_probe..probed.first_probe + probed.script.probe_count()).contains(&probe);
        self.scripts.iter().find(|(_, probed)| holds(probed)).map(|(path, _)| path.as_str())
    }

    pub fn has(&self, path: &str) -> bool {
        self.scripts.contains_key(path)
    }

    pub fn remove(&mut self, path: &str) -> bool {
        self.scripts.remove(path).is_some()
    }

    pub fn texts(&self) -> Vec<(&str, String)> {
        self.scripts.iter().map(|(path, probed)| (path.as_str(), probed.script.probed(probed.first_probe))).collect()
    }

    /// The tests that run code of this script which says one of the words.
    pub fn tests_running(&self, path: &str, words: &[&str], coverage: &Coverage) -> HashSet<TestId> {
        let Some(probed) = self.scripts.get(path) else { return HashSet::new() };
        let probe = |trigger| if let Trigger::Probe(probe) = trigger { Some(probed.first_probe + probe) } else { None };
        let probes = words.iter().flat_map(|word| probed.script.mentions(word)).filter_map(probe);
        probes.flat_map(|probe| coverage.tests(probe)).collect()
    }

    /// The tests that reach a probe and may depend on random numbers.
    pub fn tests_using_chance(&self, rig: &Rig, coverage: &Coverage, baseline: &Baseline) -> HashSet<TestId> {
        let reaching: HashSet<TestId> = coverage.by_probe.values().flatten().copied().collect();
        let says_chance = |file: &&String| CHANCE_WORDS.iter().any(|word| rig.source(file).contains(word));
        let files: HashSet<&str> = rig.setup.suites.iter().filter(says_chance).map(String::as_str).collect();
        let mut tests =
            HashSet::from_iter(baseline.select(|test, file| reaching.contains(&test) && files.contains(file)));
        tests.extend(self.scripts.keys().flat_map(|path| self.tests_running(path, &CHANCE_WORDS, coverage)));
        tests
    }
}

#[derive(Default)]
pub struct Coverage {
    pub(super) by_probe: HashMap<u32, Vec<TestId>>,
    /// Hit before the first test or after the last.
    pub(super) outside_tests: HashSet<u32>,
    pub(super) at_load: HashSet<u32>,
    /// `None` when the run did not get far enough to say.
    pub(super) loaded: Option<HashSet<String>>,
    /// Tests that are taken to reach everything.
    pub(super) blind: HashSet<TestId>,
    pub(super) compared: BTreeMap<u32, Compared>,
}

impl Coverage {
    pub fn of(probed: &Outcome, baseline: &Baseline) -> Self {
        let is_whole = probed.end == crate::workers::End::Finished;
        let mut coverage =
            Self { loaded: is_whole.then(|| probed.summary.loaded.iter().cloned().collect()), ..Self::default() };
        coverage.compared.clone_from(&probed.summary.compared);
        let known: HashSet<TestId> = baseline.all().into_iter().collect();
        for (window, probes) in &probed.hits {
            let tests = match *window {
                Window::Load => {
                    coverage.at_load.extend(probes);
                    continue;
                }
                Window::Run => {
                    coverage.outside_tests.extend(probes);
                    continue;
                }
                Window::Suite(test) if known.contains(&(test as TestId)) => baseline.whole_files(&[test as TestId]),
                Window::Suite(_) => continue,
                Window::Test(test) => vec![test as TestId],
            };
            for &probe in probes {
                coverage.by_probe.entry(probe).or_default().extend(&tests);
            }
        }
        coverage.by_probe.values_mut().for_each(Vec::shrink_to_fit);
        coverage
    }

    pub fn tests(&self, probe: u32) -> impl Iterator<Item = TestId> {
        self.by_probe.get(&probe).into_iter().flatten().copied()
    }

    /// Whether this run hit the probe in each of the tests in which `reference` did.
    pub fn repeats(&self, reference: &Self, probe: u32, tests: &[TestId]) -> bool {
        let hitting: HashSet<TestId> = self.tests(probe).collect();
        reference.tests(probe).all(|test| hitting.contains(&test) || !tests.contains(&test))
            && (self.outside_tests.contains(&probe) || !reference.outside_tests.contains(&probe))
    }
}
