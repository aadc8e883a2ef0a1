//! What the tests load as they run, which each warm parent then loads once for all its forks.

use super::coverage::Probes;
use crate::Result;
use crate::workers::{Start, Trial, Worker, no_tests};
use regex::Regex;
use std::sync::LazyLock;

/// The probes that loading these scripts hits. Once they are preloaded that code runs once for all
/// tests, as any that runs while loading does.
pub fn hits(worker: &mut Worker, scripts: &[String], probes: &Probes) -> Result<Vec<u32>> {
    if !worker.rig.forks() || !scripts.iter().any(|path| may_run_code_on_load(worker.rig.source(path))) {
        return Ok(Vec::new());
    }
    let texts = probes.texts();
    let texts = texts.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let trial = Trial { purpose: "coverage", texts, scripts, ..Trial::unmutated(Start::Cold, &[], &no_tests) };
    Ok(worker.run(&trial)?.hits.into_iter().flat_map(|(_, probes)| probes).collect())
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
