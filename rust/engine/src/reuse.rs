//! When a saved verdict still holds. Its `inputs` are a fingerprint of the whole project, which needs no
//! run to check, then the tests that it rests on and a fingerprint of what those can bring into play.

use crate::Request;
use crate::baseline::{Baseline, Reach};
use crate::results::{Status, TestId, Verdict};
use crate::rig::{Rig, Setup};
use crate::sandbox::Mirror;
use mutiny_mutate::Mutant;
use std::collections::BTreeSet;
use std::fmt::Debug;

/// The test files that a verdict rests on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grounds {
    /// That of the killer, which ran with no other.
    Killer,
    Reaching,
    Suite,
}

pub struct Fingerprints<'a> {
    rig: &'a Rig<'a>,
    baseline: &'a Baseline,
    whole: String,
    /// All that is no script of the project's own.
    shared: String,
    /// By place in the rig's sources.
    scripts: Vec<blake3::Hash>,
}

/// Changes with anything that any verdict depends on.
pub fn whole_fingerprint(request: &Request, setup: &Setup, mirror: &Mirror) -> String {
    digest(&(choices(request, setup), &setup.suites, mirror.fingerprint()))
}

/// Whether nothing at all has changed since the verdict.
pub fn is_current(verdict: &Verdict, whole: &str) -> bool {
    verdict.inputs.split(' ').next() == Some(whole) && verdict.status != Status::RuntimeError
}

impl<'a> Fingerprints<'a> {
    pub fn new(rig: &'a Rig<'a>, baseline: &'a Baseline, whole: String) -> Self {
        let errors = BTreeSet::from_iter(baseline.known_errors.iter().map(|error| (&error.script, &error.message)));
        let others = rig.mirror.fingerprint_of(|file| rig.script_of(file).is_none());
        let hash = |(path, text): &(String, String)| {
            let uid = std::fs::read(rig.mirror.project_dir().join(format!("{path}.uid"))).unwrap_or_default();
            blake3::hash(&[path.as_bytes(), &uid, text.as_bytes()].join(&0))
        };
        let shared = digest(&(choices(rig.request, &rig.setup), others, errors));
        Self { rig, baseline, whole, shared, scripts: rig.sources.iter().map(hash).collect() }
    }

    /// What goes into [`Verdict::inputs`].
    pub fn inputs(&self, path: &str, mutant: &Mutant, reach: &Reach, verdict: &Verdict, grounds: Grounds) -> String {
        let Self { rig, baseline, .. } = self;
        // A command can run anything.
        let Some(subject) = rig.place_of(path).filter(|_| rig.has_adapter()) else { return self.whole.clone() };
        let tests = match grounds {
            Grounds::Killer => baseline.in_order(&verdict.killed_by.into_iter().collect()),
            Grounds::Reaching => reach.tests.clone(),
            Grounds::Suite => baseline.all(),
        };
        let files = if grounds == Grounds::Suite { rig.setup.suites.clone() } else { baseline.files(&tests) };
        let starts = files.iter().chain(&reach.dependents).filter_map(|path| rig.place_of(path));
        let mut hasher = blake3::Hasher::new();
        for (hash, _) in
            self.scripts.iter().zip(rig.links().in_play(starts.chain([subject]))).filter(|(_, counts)| *counts)
        {
            hasher.update(hash.as_bytes());
        }
        let describe = |&test: &TestId| (rig.catalog.test(test), baseline.passes(test), baseline.is_flaky(test));
        let tests = Vec::from_iter(tests.iter().map(describe));
        let is_reached = (reach.tests.is_empty(), reach.covered_by.is_empty());
        let own = (&self.shared, hasher.finalize(), tests, is_reached, &mutant.span, &mutant.replacement);
        format!("{} {grounds:?} {}", self.whole, digest(&own))
    }

    /// The earlier verdict, if nothing that it rests on has changed.
    pub fn reuse(&self, path: &str, mutant: &Mutant, reach: &Reach, earlier: &Verdict) -> Option<Verdict> {
        let (_, own) = earlier.inputs.split_once(' ').filter(|_| earlier.status != Status::RuntimeError)?;
        let all = [Grounds::Killer, Grounds::Reaching, Grounds::Suite];
        let grounds = all.into_iter().find(|grounds| own.starts_with(&format!("{grounds:?}")))?;
        let inputs = self.inputs(path, mutant, reach, earlier, grounds);
        inputs.ends_with(own).then(|| reach.complete(Verdict { inputs, ..earlier.clone() }))
    }
}

fn choices(request: &Request, setup: &Setup) -> impl Debug {
    let options = &request.options;
    let program = (env!("CARGO_PKG_VERSION"), &setup.program_fingerprint);
    (program, setup.runner, setup.isolation, &options.command, options.timeout)
}

fn digest(value: &impl Debug) -> String {
    blake3::hash(format!("{value:?}").as_bytes()).to_hex()[..16].to_owned()
}
