//! What each command does.

use crate::arguments::Command;
use crate::exit::Exit;
use crate::output;
use crate::progress::Progress;
use mutiny_engine::results::Results;
use mutiny_engine::{Cancel, Destination, Error, Options, Request, Result};
use mutiny_report::{counted, printable, terminal};

pub fn execute(command: &Command, request: &Request, cancel: &Cancel) -> Result<Exit> {
    match command {
        Command::Run(_) | Command::Rerun { .. } => run(request, cancel),
        Command::List(_) => list(request),
        Command::Results => results(request),
        Command::Score => score(request),
        Command::Show { id } => show(request, id),
        Command::Doctor => doctor(request, cancel),
        Command::Clean => clean(request),
    }
}

fn run(request: &Request, cancel: &Cancel) -> Result<Exit> {
    let results = Progress::watch(|events| mutiny_engine::run(request, cancel, events))?;
    report(&results, &request.options)?;
    Ok(Exit::after_run(&results, &request.options))
}

fn list(request: &Request) -> Result<Exit> {
    let results = Progress::watch(|events| mutiny_engine::list(request, events))?;
    if request.options.json != Some(Destination::Stdout) {
        output::result(&terminal::listing(&results))?;
    }
    let (mutants, scripts) = (counted(results.tally().total(), "mutant"), counted(results.scripts.len(), "script"));
    output::note(&format!("{mutants} in {scripts}"));
    write_json(&results, &request.options)?;
    Ok(Exit::Done)
}

fn results(request: &Request) -> Result<Exit> {
    let results = saved(request)?;
    report(&results, &request.options)?;
    Ok(Exit::by_gates(&results.tally(), &request.options))
}

fn score(request: &Request) -> Result<Exit> {
    let tally = saved(request)?.tally();
    output::result(&terminal::summary(&tally))?;
    Ok(Exit::by_gates(&tally, &request.options))
}

fn show(request: &Request, id: &str) -> Result<Exit> {
    let results = Results::load(&request.project)?;
    let (path, entry) = results.find(id)?;
    output::result(&terminal::card(&results, path, entry))?;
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
fn saved(Request { project, options, .. }: &Request) -> Result<Results> {
    const NONE_SAVED: &str = "no results are saved; start with `mutiny run`";
    let results = Results::load(project)?;
    if results.scripts.is_empty() {
        if options.min_score.is_some() || options.max_survivors.is_some() {
            return Err(Error::Usage(NONE_SAVED.into()));
        }
        output::note(NONE_SAVED);
    }
    for (path, script) in &results.scripts {
        if !fs_err::read(project.root().join(path)).is_ok_and(|now| now == script.source.as_bytes()) {
            output::note(&format!("{path} has changed since it was judged."));
        }
    }
    Ok(results)
}

fn report(results: &Results, options: &Options) -> Result<()> {
    let closing = terminal::set_aside(&results.suite) + &terminal::summary(&results.tally());
    if options.json == Some(Destination::Stdout) {
        output::aside(&closing);
    } else {
        output::result(&(terminal::findings(results) + &closing))?;
    }
    write_json(results, options)
}

fn write_json(results: &Results, options: &Options) -> Result<()> {
    match &options.json {
        Some(Destination::Stdout) => output::data(&mutiny_report::json(results))?,
        Some(Destination::File(path)) => {
            mutiny_engine::replace_file(path, mutiny_report::json(results).as_bytes())?;
            output::note(&format!("Wrote {}", path.display()));
        }
        None => {}
    }
    Ok(())
}
