//! From a mutant to the tests that could notice it.

use super::Baseline;
use super::coverage::{Coverage, Probes};
use super::names;
use crate::layout::file_name;
use crate::results::{Observed, Status, TestId, Verdict};
use crate::rig::Rig;
use crate::targets::Target;
use mutiny_mutate::{Alteration, Mutant, Trigger};
use parking_lot::Mutex;
use regex::Regex;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

/// On the virtual clock, code that reads these sees no time pass.
const WALL_CLOCK_WORDS: [&str; 3] = ["get_ticks_msec", "get_ticks_usec", "get_unix_time_from_system"];
/// Work on another thread takes real time, while a wait for it on the virtual clock takes none.
const THREAD_WORDS: [&str; 4] = ["Thread", "WorkerThreadPool", "load_threaded_request", "HTTPRequest"];
/// A test that takes fewer is not waiting for time to pass.
const FRAMES_OF_A_WAIT: u64 = 6;

#[derive(Debug, Clone, Default)]
pub struct Reach {
    /// The tests to run, in order.
    pub tests: Vec<TestId>,
    /// Those of them that run the code. The others only read its text.
    pub covered_by: Arc<[TestId]>,
    /// The probes of the mutant's own script that lead to it.
    pub own_probes: Vec<u32>,
    /// Those of the dependents.
    pub other_probes: Vec<u32>,
    /// A reload would miss the change.
    pub is_static: bool,
    /// Other scripts that compile the changed value in, and that the tests load.
    pub dependents: Vec<String>,
    pub observed: Option<Box<Observed>>,
    /// The tests that run the code give the same values with the mutant, so it survives them.
    pub is_harmless: bool,
}

impl Reach {
    /// Adds what the baseline saw of the mutant.
    pub fn complete(&self, verdict: Verdict) -> Verdict {
        let observed = self.observed.clone().filter(|_| verdict.status == Status::Survived);
        Verdict { observed, covered_by: self.covered_by.clone(), ..verdict }
    }
}

#[derive(Default)]
pub struct LastReach(Mutex<Option<(Vec<Trigger>, Reach)>>);

#[derive(Default)]
pub struct Map {
    probes: Probes,
    pub coverage: Coverage,
    threaded_suites: HashSet<String>,
    /// Test files that read scripts as text, with the file names that they read. `None` is any.
    readers: HashMap<String, Option<Vec<String>>>,
    /// The sources with parameters that gdUnit4 reads while it lists the tests.
    parameterised: HashSet<usize>,
}

/// What has been found to lead to a mutant so far.
#[derive(Default)]
struct Leads {
    tests: HashSet<TestId>,
    is_everywhere: bool,
    dependents: BTreeSet<String>,
    reach: Reach,
}

impl Map {
    pub(super) fn new(rig: &Rig, probes: Probes, coverage: Coverage) -> Self {
        let readers = rig.setup.suites.iter().map(|suite| (suite.clone(), scripts_read_by(rig.source(suite))));
        let is_threaded = |suite: &&String| THREAD_WORDS.iter().any(|word| rig.source(suite).contains(word));
        let threaded_suites = rig.setup.suites.iter().filter(is_threaded).cloned().collect();
        Self {
            probes,
            coverage,
            threaded_suites,
            parameterised: (0..rig.sources.len())
                .filter(|&place| rig.sources[place].1.contains("test_parameters"))
                .collect(),
            readers: readers.filter(|(_, read)| read != &Some(Vec::new())).collect(),
        }
    }

    /// Every test is taken to reach every mutant.
    pub(super) fn without_coverage() -> Self {
        Self::default()
    }

    /// The script's text with the probes that coverage was measured with.
    pub fn probed_text(&self, path: &str) -> Option<String> {
        self.probes.scripts.get(path).map(|probed| probed.script.probed(probed.first_probe))
    }

    /// How many tests run each line. Code that runs only outside any test counts as one.
    pub fn lines(&self, path: &str) -> Option<Vec<(u32, u32)>> {
        let (probed, coverage) = (self.probes.scripts.get(path)?, &self.coverage);
        let count = |(line, probe): (u32, u32)| {
            let probe = probed.first_probe + probe;
            let runs_outside = coverage.at_load.contains(&probe) || coverage.outside_tests.contains(&probe);
            (line, (coverage.tests(probe).collect::<HashSet<_>>().len() as u32).max(runs_outside.into()))
        };
        coverage.loaded.is_some().then(|| probed.script.probed_lines().into_iter().map(count).collect())
    }

    pub fn is_known_to_load(&self, path: &str) -> bool {
        self.coverage.loaded.as_ref().is_some_and(|loaded| loaded.contains(path))
    }

    /// Tests that wait while this script reads the wall clock or a thread works, and so need real time.
    pub fn tests_to_pace(&self, path: &str, baseline: &Baseline) -> HashSet<TestId> {
        let readers = self.probes.tests_running(path, &[&WALL_CLOCK_WORDS[..], &THREAD_WORDS].concat(), &self.coverage);
        let readers = baseline.select(|test, file| readers.contains(&test) || self.threaded_suites.contains(file));
        readers.into_iter().filter(|&test| baseline.cost(test).frames >= FRAMES_OF_A_WAIT).collect()
    }

    /// `last` saves working out again what neighbouring mutants share.
    pub fn reach(&self, rig: &Rig, baseline: &Baseline, target: &Target, mutant: &Mutant, last: &LastReach) -> Reach {
        let script = &target.script;
        let triggers = if mutant.is_given() {
            Vec::from_iter(script.triggers_of_given(mutant))
        } else {
            vec![script.trigger_of(mutant)]
        };
        let known = last.0.lock().as_ref().filter(|(known, _)| *known == triggers).map(|(_, reach)| reach.clone());
        let reach = known.unwrap_or_else(|| {
            let reach = self.reach_of(rig, baseline, &target.path, &triggers);
            last.0.lock().insert((triggers, reach)).1.clone()
        });
        let (observed, alteration) = self.observed(target, mutant).unzip();
        // What the probes saw is not the whole story where tests read the text or need real time.
        let is_harmless = observed.as_ref().is_some_and(|observed| !observed.changes_value)
            && !matches!(alteration, Some(Alteration::Forced(_)))
            && !baseline
                .files(&reach.tests)
                .iter()
                .any(|file| self.reads(file, &target.path) || self.threaded_suites.contains(file))
            && !WALL_CLOCK_WORDS.iter().chain(&THREAD_WORDS).any(|word| script.source().contains(word));
        Reach { observed: observed.map(Box::new), is_harmless, ..reach }
    }

    fn reach_of(&self, rig: &Rig, baseline: &Baseline, path: &str, triggers: &[Trigger]) -> Reach {
        let mut leads = Leads::default();
        for trigger in triggers {
            let (Trigger::Names { names, is_static }, true) = (trigger, self.probes.has(path)) else {
                self.follow(path, Some(trigger.clone()), path, &mut leads);
                continue;
            };
            let uses = names::uses(&self.probes.words, names, |place, name| {
                Some(self.probes.scripts.get(&rig.sources[place].0)?.script.mentions(name))
            });
            leads.is_everywhere |= uses.is_in_built_in_script;
            leads.reach.is_static |= *is_static || uses.is_static || uses.is_in_built_in_script;
            for (place, trigger) in uses.triggers {
                leads.reach.is_static |= self.parameterised.contains(&place);
                self.follow(&rig.sources[place].0, trigger, path, &mut leads);
            }
        }
        let Leads { mut tests, is_everywhere, dependents, reach } = leads;
        tests.extend(&self.coverage.blind);
        let covered_by = if is_everywhere { baseline.all() } else { baseline.in_order(&tests) };
        let readers =
            HashSet::<&str>::from_iter(self.readers.keys().map(String::as_str).filter(|file| self.reads(file, path)));
        let tests = match readers.is_empty() || is_everywhere {
            true => covered_by.clone(),
            false => baseline.select(|test, file| tests.contains(&test) || readers.contains(file)),
        };
        Reach { tests, covered_by: covered_by.into(), dependents: dependents.into_iter().collect(), ..reach }
    }

    fn reads(&self, test_file: &str, script: &str) -> bool {
        let is_named = |names: &Vec<String>| names.iter().any(|name| name == file_name(script));
        self.readers.get(test_file).is_some_and(|read| read.as_ref().is_none_or(is_named))
    }

    fn observed(&self, target: &Target, mutant: &Mutant) -> Option<(Observed, Alteration)> {
        let probed = self.probes.scripts.get(&target.path).filter(|_| self.coverage.blind.is_empty())?;
        let (watch, alteration) = target.script.watch_of(mutant)?;
        let compared = self.coverage.compared.get(&(probed.first_probe + watch.number))?;
        Some((compared.observed(target.script.source(), watch, alteration)?, alteration))
    }

    fn follow(&self, script: &str, trigger: Option<Trigger>, own_script: &str, leads: &mut Leads) {
        let Some(loaded) = &self.coverage.loaded else {
            (leads.is_everywhere, leads.reach.is_static) = (true, true);
            return;
        };
        let is_loaded = loaded.contains(script);
        if script != own_script && is_loaded {
            leads.dependents.insert(script.to_owned());
        }
        match (trigger, self.probes.scripts.get(script)) {
            (Some(Trigger::Probe(probe)), Some(probed)) => {
                let probe = probed.first_probe + probe;
                let is_at_load = self.coverage.at_load.contains(&probe);
                leads.tests.extend(self.coverage.tests(probe));
                leads.is_everywhere |= is_at_load || self.coverage.outside_tests.contains(&probe);
                leads.reach.is_static |= is_at_load;
                let Reach { own_probes, other_probes, .. } = &mut leads.reach;
                if script == own_script { own_probes } else { other_probes }.push(probe);
            }
            (Some(Trigger::Names { .. }), Some(_)) => {}
            _ => {
                leads.is_everywhere |= is_loaded;
                leads.reach.is_static = true;
            }
        }
    }
}

/// The names of the scripts that a test seems to read as text, or `None` if it looks for any.
fn scripts_read_by(test: &str) -> Option<Vec<String>> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(load\(\s*|extends\s+)?["'](?:[^"'\n]*/)?([^"'/\n]*\.gd|gd)["']"#).expect("the pattern is fixed")
    });
    let reads_loaded = test.contains("source_code");
    if !reads_loaded && !test.contains("FileAccess") {
        return Some(Vec::new());
    }
    let named = NAMED.captures_iter(test).filter(|found| reads_loaded || found.get(1).is_none());
    let is_pattern = |name: &str| name == "gd" || name.starts_with(['.', '*', '%']);
    named.map(|found| (!is_pattern(&found[2])).then(|| found[2].to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_reading_a_script_from_loading_it() {
        let read = |test: &str| scripts_read_by(test).map(|names| names.join(" "));
        let loads = "const A = preload('res://src/a.gd')\n";
        assert_eq!(read(loads).as_deref(), Some(""));
        assert_eq!(read(&format!("{loads}FileAccess.open(\"res://src/b.gd\", 1)")).as_deref(), Some("b.gd"));
        assert_eq!(read(&format!("{loads}A.source_code")).as_deref(), Some("a.gd"));
        assert_eq!(read("if file.ends_with('.gd'): FileAccess.open(file, 1)"), None);
    }
}
