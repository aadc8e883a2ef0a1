//! Before any mutant is said to survive, a forced failure must be seen to be detected.

use super::way::{Way, Width};
use super::{Case, Court, Subject};
use crate::baseline::Reach;
use crate::workers::{End, Start, Trial, Worker};
use crate::{Error, Result};
use mutiny_mutate::{Mutant, PROBE_CLASS};

const NOT_GDSCRIPT: &str = ")\n";

/// Once in a run, judges a text of the script in which every probe is a script error.
pub fn require_that_mutants_take_effect(
    court: &Court,
    worker: &mut Worker,
    subject: &Subject,
    survivor: &Mutant,
) -> Result<()> {
    let mut is_proven = court.is_proven.lock();
    if *is_proven {
        return Ok(());
    }
    let reach = court.map.reach(court.rig, court.baseline, subject.target, survivor, &subject.last_reach);
    // A test that fails or is flaky anyway proves nothing, so wait for a survivor that another reaches.
    let is_hit = |&probe: &u32| court.map.coverage.tests(probe).any(|test| court.baseline.passes(test));
    let Some(probed) = court.map.probed_text(&subject.target.path).filter(|_| reach.own_probes.iter().any(is_hit))
    else {
        return Ok(());
    };
    let text = ["hit", "passed"].iter().fold(probed, |text, method| {
        text.replace(&format!("{PROBE_CLASS}.{method}("), &format!("{PROBE_CLASS}.fail_{method}("))
    });
    let (verdict, _) = Case::new(court, subject, reach, text).decide(worker, Vec::new(), &mut None)?;
    *is_proven = verdict.status.is_detected();
    is_proven.then_some(()).ok_or_else(|| {
        Error::Setup(format!(
            "a failure forced into {} went unnoticed, so mutants have no effect here and no verdict can be trusted. \
             Check that the tests load it from res:// and leave Godot's error messages on",
            subject.target.path
        ))
    })
}

/// Whether the command line notices a broken subject. If not, no test loads it.
pub fn command_notices(court: &Court, worker: &mut Worker, subject: &Subject) -> Result<bool> {
    let mut is_noticed = subject.is_noticed.lock();
    if let Some(is_noticed) = *is_noticed {
        return Ok(is_noticed);
    }
    let tests = court.baseline.all();
    let suites = court.rig.setup.suites.clone();
    let way = Way { start: Start::CommandLine, width: Width::Suite, tests, suites, scripts: Vec::new(), parent: None };
    let case = Case::new(court, subject, Reach::default(), String::new());
    let mut notices = |paths: Vec<&str>| -> Result<bool> {
        let texts = paths.into_iter().map(|path| (path, NOT_GDSCRIPT)).collect();
        case.with_unmutated(&way, &way.tests, "", |trial| {
            Ok(worker.run(&Trial { texts, ..trial })?.end != End::Finished)
        })
    };
    let notices_subject = notices(vec![&subject.target.path])?;
    let mut is_proven = court.is_proven.lock();
    *is_proven =
        *is_proven || notices_subject || notices(court.rig.sources.iter().map(|(path, _)| path.as_str()).collect())?;
    if !*is_proven {
        return Err(Error::Setup(
            "the command passes even with every script broken, so it does not test the copy that Mutiny changes. \
             It starts in that copy: let it use relative paths, and fail when a test does"
                .to_owned(),
        ));
    }
    Ok(*is_noticed.insert(notices_subject))
}
