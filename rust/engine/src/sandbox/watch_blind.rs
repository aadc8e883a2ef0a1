//! Other systems report changes only after a delay, so silence proves nothing and cells always look.

use std::path::Path;

pub struct Watch;

impl Watch {
    pub fn new() -> Self {
        Self
    }

    pub fn restart<'a>(&mut self, _root: &Path, _folders: impl Iterator<Item = &'a str>) {}

    pub fn is_quiet(&mut self, _is_expected: impl Fn(&str) -> bool) -> bool {
        false
    }

    pub fn disturb(&mut self) {}
}
