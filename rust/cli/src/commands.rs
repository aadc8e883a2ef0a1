//! What each command does.

use crate::arguments::Command;
use crate::exit::Exit;
use crate::output;
use crate::progress::Progress;
use crate::reporting::{report, write_reports};
use mutiny_engine::results::Results;
use mutiny_engine::{Accepted, Cancel, Error, Format, Part, Request, Result};
use mutiny_report::{Subject, counted, printable, terminal, test_skeleton};
use std::path::PathBuf;

pub fn execute(command: &Command, request: &Request, cancel: &Cancel) -> Result<Exit> {
    match command {
        Command::Run(_) | Command::Rerun { .. } => run(request, cancel),
        Command::List(_) => list(request),
        Command::Results => results(request),
        Command::Score => score(request),
        Command::Rank(rank) => rank.execute(request),
        Command::Show { id, test } => show(request, id, *test),
        Command::Accept(accept) => accept.execute(&request.project),
        Command::Merge { files } => merge(request, files),
        Command::Init => init(request),
        Command::Doctor => doctor(request, cancel),
        Command::Clean => clean(request),
        Command::Suggest(arguments) => crate::suggest::execute(arguments, request, cancel),
        Command::Mcp => unreachable!("the server starts before any project is opened"),
    }
}

fn run(request: &Request, cancel: &Cancel) -> Result<Exit> {
    let accepted = Accepted::load(&request.project)?;
    let results = Progress::watch(|events| mutiny_engine::run(request, cancel, events))?;
    report(
        &Subject::new(&request.project, &results, &accepted).part(Part::of(request, &results)?),
        &request.options,
        top_few,
    )?;
    Ok(Exit::after_run(&results, &accepted, &request.options))
}

fn top_few(results: &Results) -> String {
    terminal::ranking(results, 3)
}

fn list(request: &Request) -> Result<Exit> {
    let results = Progress::watch(|events| mutiny_engine::list(request, events))?;
    let mut options = request.options.clone();
    options.reports.retain(|(format, _)| *format == Format::Json);
    if !options.reports_to_stdout() {
        output::result(&terminal::listing(&results))?;
    }
    let (mutants, scripts) = (counted(results.tally().total(), "mutant"), counted(results.scripts.len(), "script"));
    output::note(&format!("{mutants} in {scripts}"));
    write_reports(&Subject::new(&request.project, &results, &Accepted::default()), &options)?;
    Ok(Exit::Done)
}

fn results(request: &Request) -> Result<Exit> {
    let (results, accepted) = (saved(request)?, Accepted::load(&request.project)?);
    report(&Subject::new(&request.project, &results, &accepted), &request.options, terminal::findings)?;
    Ok(Exit::by_gates(&results, &accepted, &request.options))
}

fn score(request: &Request) -> Result<Exit> {
    let results = saved(request)?;
    output::result(&terminal::summary(&results.tally()))?;
    Ok(Exit::by_gates(&results, &Accepted::load(&request.project)?, &request.options))
}

fn show(request: &Request, id: &str, is_test_alone: bool) -> Result<Exit> {
    let results = Accepted::load(&request.project)?.mark(Results::load(&request.project)?);
    let (path, entry) = results.find(id)?;
    if !is_test_alone {
        output::result(&terminal::card(&results, path, entry))?;
    }
    let runner = || mutiny_engine::runner_of(&request.project, &request.options);
    let runner = entry.verdict.status.is_undetected().then(runner).transpose()?;
    match runner.and_then(|runner| test_skeleton(path, &results.scripts[path], entry, runner)) {
        Some(skeleton) if is_test_alone => output::data(&skeleton.script)?,
        Some(skeleton) => output::data(&terminal::skeleton(&skeleton))?,
        None if is_test_alone => {
            return Err(Error::Usage(format!("mutant {id} is {:?}, so it needs no test", entry.verdict.status)));
        }
        None => {}
    }
    Ok(Exit::Done)
}

fn merge(Request { project, options, .. }: &Request, files: &[PathBuf]) -> Result<Exit> {
    let accepted = Accepted::load(project)?;
    let results = mutiny_engine::merge(project, files)?;
    report(&Subject::new(project, &results, &accepted), options, top_few)?;
    Ok(Exit::after_run(&results, &accepted, options))
}

fn init(request: &Request) -> Result<Exit> {
    let text = mutiny_engine::init(request, &|note| output::note(&note))?;
    output::result(&String::from_iter(text.lines().map(|line| printable(line) + "\n")))?;
    output::note("Wrote mutiny.toml. Next: mutiny run");
    Ok(Exit::Done)
}

fn doctor(request: &Request, cancel: &Cancel) -> Result<Exit> {
    let findings = mutiny_engine::doctor(request, cancel);
    let width = findings.iter().map(|finding| finding.subject.len()).max().unwrap_or(0);
    for finding in &findings {
        let mark = if finding.is_problem { "PROBLEM: " } else { "" };
        let lines = Vec::from_iter(finding.detail.lines().map(printable));
        output::result(&format!("{:width$}  {mark}{}\n", finding.subject, lines.join(&format!("\n{:width$}  ", ""))))?;
    }
    Ok(if findings.iter().any(|finding| finding.is_problem) { Exit::Problem } else { Exit::Done })
}

fn clean(request: &Request) -> Result<Exit> {
    let removed = mutiny_engine::clean(&request.project, &request.options)?;
    if removed.is_empty() {
        output::note("There is nothing to remove.");
    }
    for path in removed {
        output::result(&format!("Removed {}\n", printable(&path.to_string_lossy())))?;
    }
    Ok(Exit::Done)
}

/// The saved results, with a note when they are not those of the code as it is now.
pub fn saved(Request { project, options, .. }: &Request) -> Result<Results> {
    const NONE_SAVED: &str = "no results are saved; start with `mutiny run`";
    let results = Results::load(project)?;
    if results.scripts.is_empty() {
        if options.min_score.is_some() || options.max_survivors.is_some() {
            return Err(Error::Usage(NONE_SAVED.into()));
        }
        output::note(NONE_SAVED);
    }
    results.outdated(project).iter().for_each(|note| output::note(note));
    Ok(results)
}
