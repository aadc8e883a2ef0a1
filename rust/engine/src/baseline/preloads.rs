//! What the tests load as they run, which each warm parent then loads once for all its forks.

use super::coverage::Probes;
use crate::Result;
use crate::protocol::{Preloads, Window};
use crate::results::TestId;
use crate::rig::Rig;
use crate::workers::{Outcome, Start, Trial, Worker, no_tests};
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

const RECORD: &str = "preloads.json";

/// Those of the last run, which seldom change.
pub fn expected(rig: &Rig) -> Preloads {
    let Preloads { mut scripts, assets, .. } = rig.mirror.recall(RECORD);
    scripts.retain(|path| rig.place_of(path).is_some() || rig.tooling.contains(path));
    Preloads { scripts, assets, suites: Vec::new() }
}

/// What a run under probes has shown.
pub fn learn(rig: &Rig, probed: &Outcome) -> Result<Preloads> {
    let suite_of = |(window, _): &(Window, _)| match *window {
        Window::Suite(test) | Window::Test(test) => Some(rig.catalog.test(test as TestId).file),
        Window::Load | Window::Run => None,
    };
    let suites = Vec::from_iter(BTreeSet::from_iter(probed.hits.iter().filter_map(suite_of)));
    let found = Preloads { scripts: probed.summary.loaded_late.clone(), assets: probed.summary.assets.clone(), suites };
    rig.mirror.remember(RECORD, &found)?;
    Ok(found)
}

/// The scripts that may run code as they load.
pub fn hazards(rig: &Rig) -> Vec<String> {
    rig.sources.iter().filter(|(_, text)| may_run_code_on_load(text)).map(|(path, _)| path.clone()).collect()
}

/// Adds the probes that preloading hits. That code then runs once for all tests, as any that runs
/// while loading does.
pub fn add_hits(worker: &mut Worker, probed: &mut Outcome, probes: &Probes) -> Result<()> {
    if probed.summary.was_hit_while_loading {
        let texts = probes.texts();
        let texts = texts.iter().map(|(path, text)| (*path, text.as_str())).collect();
        let scripts = &probed.summary.loaded_late;
        let trial = Trial { purpose: "coverage", texts, scripts, ..Trial::unmutated(Start::Cold, &[], &no_tests) };
        probed.hits.extend(worker.run(&trial)?.hits);
    }
    Ok(())
}

fn may_run_code_on_load(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"static\s+var|_static_init|preload\s*\(\s*(?:["'][^"']*\.(gd|png|svg|jpg|webp|wav|ogg|mp3)["'])?"#)
            .expect("the pattern is fixed")
    });
    SIGN.captures_iter(text).any(|sign| sign.get(1).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_statics_and_resources_run_code_on_load() {
        assert!(!may_run_code_on_load("const A = preload('a.gd')\nstatic func f(): preload(\"b.png\")"));
        for text in ["static  var a", "func _static_init()", "preload('a.tres')", "preload('uid://a')", "preload(PATH)"]
        {
            assert!(may_run_code_on_load(text), "{text}");
        }
    }
}
