use crate::results::Results;
use crate::{Event, Request, Result};
use mutiny_mutate::Script;

/// A script and the mutants of it that a request asks for.
pub struct Target {
    /// Relative to the project, with forward slashes.
    pub path: String,
    pub script: Script,
    /// Places in `script.mutants()`, ascending, those that a comment ignores included.
    pub chosen: Vec<usize>,
}

/// Reads the scripts that the request selects. `saved` resolves ids; `is_test` keeps tests out.
pub fn find(
    _request: &Request,
    _saved: &Results,
    _is_test: &dyn Fn(&str) -> bool,
    _events: &(dyn Fn(Event) + Sync),
) -> Result<Vec<Target>> {
    todo!()
}

/// The request's mutants, Pending or Ignored. Runs nothing and writes nothing.
pub fn list(_request: &Request, _events: &(dyn Fn(Event) + Sync)) -> Result<Results> {
    todo!()
}
