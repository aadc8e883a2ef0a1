//! Which functions to ask about, and in what order.

use crate::{Events, ModelSettings, prompt};
use mutiny_engine::{Error, Event, Functions, Request, Result};
use mutiny_report::counted;
use std::collections::HashMap;

/// In bytes. A model must write the function out again for each variant.
const LONGEST_FUNCTION: usize = 8000;

pub struct Plan {
    pub scripts: Vec<Functions>,
    pub questions: Vec<Question>,
}

pub struct Question {
    /// A place in [`Plan::scripts`].
    pub script: usize,
    pub function: String,
    pub body: String,
}

impl Plan {
    pub fn new(request: &Request, settings: &ModelSettings, events: Events) -> Result<Self> {
        let scripts = mutiny_engine::functions(request, events)?;
        let ranked = mutiny_report::rank_functions(&mutiny_engine::list(request, &|_| {})?);
        let ranks: HashMap<_, _> = ranked.iter().map(|it| (&it.path, &it.function)).zip(0..).collect();
        let all = scripts.iter().enumerate().flat_map(|(place, it)| it.names.iter().map(move |name| (place, name)));
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|&(place, name)| ranks.get(&(&scripts[place].path, name)).copied().unwrap_or(usize::MAX));

        let question = |&(script, function): &(usize, &String)| {
            let Functions { path, script: source, .. } = &scripts[script];
            let text = source.function_text(function)?;
            if text.len() > LONGEST_FUNCTION {
                events(Event::Note(format!("Skipped {path}:{function}, which has over {LONGEST_FUNCTION} bytes.")));
                return None;
            }
            Some(Question { script, function: function.clone(), body: prompt::body(&text, settings) })
        };
        let questions = Vec::from_iter(all.iter().filter_map(question).take(settings.max_requests));
        if questions.is_empty() {
            return Err(Error::Usage("there is no function to ask about; name one as FILE:FUNCTION".into()));
        }
        let (chosen, budget) = (questions.len(), counted(settings.max_requests, "request"));
        let of_all = if chosen < all.len() { format!(", the first in rank of {}", all.len()) } else { String::new() };
        events(Event::Note(format!(
            "{} to ask about{of_all}, with a budget of {budget}.",
            counted(chosen, "function")
        )));
        Ok(Self { scripts, questions })
    }
}
