use crate::{Cancel, Request};

/// One thing that a run would use, or that is missing.
#[derive(Debug, Clone)]
pub struct Finding {
    pub subject: &'static str,
    pub detail: String,
    /// A run would stop here; `detail` holds the cure.
    pub is_problem: bool,
}

pub fn doctor(_request: &Request, _cancel: &Cancel) -> Vec<Finding> {
    todo!()
}
