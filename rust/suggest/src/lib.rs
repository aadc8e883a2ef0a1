//! Asks a model for plausible bugs, and saves those that are fit to be judged. The only crate that opens a connection.

mod chat;
mod endpoint;
mod plan;
mod prompt;
mod reply;
mod settings;
mod tally;

pub use settings::ModelSettings;
pub use tally::Tally;

use chat::{Answer, Chat};
use endpoint::Endpoint;
use mutiny_engine::suggestions::{self, Saved};
use mutiny_engine::{Cancel, Compiler, Error, Event, Functions, Phase, Request, Result};
use mutiny_report::counted;
use plan::{Plan, Question};
use reply::Variant;
use tally::Reason;

type Events<'a> = &'a (dyn Fn(Event) + Sync);

/// The requests that [`suggest`] would send, but for the key. It opens no connection and writes nothing.
pub fn preview(request: &Request, settings: &ModelSettings, events: Events) -> Result<String> {
    let settings = settings.completed()?;
    let head = match Endpoint::new(&settings)? {
        Some(endpoint) => endpoint.head(),
        None => "POST (no address is set)\n".into(),
    };
    let plan = Plan::new(request, &settings, events)?;
    Ok(plan.questions.iter().map(|question| format!("{head}\n{}\n\n", question.body)).collect())
}

/// Asks about the request's functions, and saves the kept variants after each one.
pub fn suggest(request: &Request, settings: &ModelSettings, cancel: &Cancel, events: Events) -> Result<Tally> {
    let settings = settings.completed()?;
    let endpoint = Endpoint::new(&settings)?.ok_or_else(|| Error::Usage(settings::NO_ADDRESS.into()))?;
    let Plan { mut scripts, questions } = Plan::new(request, &settings, events)?;
    let paths = Vec::from_iter(scripts.iter().map(|script| script.path.clone()));
    let note = |text| events(Event::Note(text));
    endpoint.warning().into_iter().for_each(note);
    let (mut chat, mut total) = (Chat::new(endpoint, &settings, cancel, &note), Tally::default());
    let paths = Vec::from_iter(paths.iter().map(String::as_str));
    mutiny_engine::with_compiler(request, &paths, cancel, events, |compiler| {
        events(Event::Phase(Phase::Suggest));
        for (asked, Question { script, function, body }) in questions.iter().enumerate() {
            let script = &mut scripts[*script];
            let place = format!("{}:{function}", script.path);
            if chat.is_spent() {
                let left = counted(questions.len() - asked, "function");
                note(format!("Retries used up the budget of requests, with {left} left."));
                break;
            }
            if let Some(reason) = compiler(&script.path, script.script.source())? {
                note(format!("Skipped {place}, since Godot rejects the script as it is: {reason}"));
                continue;
            }
            let variants = match chat.ask(body, function)? {
                Answer::Variants(variants) => variants,
                Answer::Nothing(why) => {
                    note(format!("Got nothing for {place}: {why}."));
                    continue;
                }
            };
            let mut tally = Tally { asked: settings.count, ..Tally::default() };
            let mut kept = Vec::new();
            for Variant { code, idea } in variants.into_iter().take(settings.count) {
                let outcome = sift(script, function, &code, compiler)?;
                tally.count(outcome.as_ref().err().copied());
                let (file, model) = (script.path.clone(), settings.model.clone().unwrap_or_default());
                kept.extend(outcome.ok().map(|suggestion| Saved { file, suggestion, idea, model }));
            }
            suggestions::add(&request.project, &script.script, &kept)?;
            note(format!("{place}: {tally}"));
            total += tally;
        }
        Ok(())
    })?;
    if total.asked == 0 {
        return Err(Error::Setup("no function got a variant, for the reasons given; nothing was saved".into()));
    }
    Ok(total)
}

/// The script adopts a variant that is kept, so that a later one cannot repeat it.
fn sift(
    Functions { path, script, .. }: &mut Functions,
    function: &str,
    code: &str,
    compiler: &mut Compiler,
) -> Result<Result<mutiny_mutate::Suggestion, Reason>> {
    let (suggestion, mutant) =
        match script.vet(path, function, code).and_then(|it| Ok((script.mutant_of(path, &it)?, it))) {
            Ok((mutant, suggestion)) => (suggestion, mutant),
            Err(flaw) => return Ok(Err(flaw.into())),
        };
    if compiler(path, &mutant.apply(script.source()))?.is_some() {
        return Ok(Err(Reason::DoesNotCompile));
    }
    Ok(script.adopt(path, &suggestion).map(|()| suggestion).map_err(Reason::from))
}
