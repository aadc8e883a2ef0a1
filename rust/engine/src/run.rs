use crate::results::Results;
use crate::{Cancel, Event, Request, Result};

/// Judges the request's mutants, and returns the results of those alone. Blocks until it is done;
/// `events` is called from several threads.
pub fn run(_request: &Request, _cancel: &Cancel, _events: &(dyn Fn(Event) + Sync)) -> Result<Results> {
    todo!()
}
