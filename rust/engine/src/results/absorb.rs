//! Joins results that were judged apart.

use super::{Results, ScriptResults, SetAside, TestId};
use indexmap::IndexSet;
use std::collections::HashSet;
use std::sync::Arc;

impl Results {
    /// Takes in `other`, which wins where both have a mutant, or a script with different texts.
    pub(crate) fn absorb(&mut self, other: Self) {
        let suite = Arc::make_mut(&mut self.suite);
        let mut tests = IndexSet::<_>::from_iter(suite.tests.drain(..));
        let places = Vec::from_iter(other.suite.tests.iter().map(|test| tests.insert_full(test.clone()).0 as TestId));
        suite.tests.extend(tests);
        for aside in &other.suite.set_aside {
            let test = places[aside.test as usize];
            if suite.set_aside.iter().all(|known| known.test != test) {
                suite.set_aside.push(SetAside { test, ..aside.clone() });
            }
        }
        for (path, mut script) in other.scripts {
            for verdict in script.entries.iter_mut().map(|entry| &mut entry.verdict) {
                let named = Arc::make_mut(&mut verdict.covered_by).iter_mut().chain(&mut verdict.killed_by);
                named.for_each(|test| *test = places[*test as usize]);
            }
            if let Some(own) = self.scripts.remove(&path).filter(|own| own.source == script.source) {
                script.fill_from(own);
            }
            self.scripts.insert(path, script);
        }
    }
}

impl ScriptResults {
    fn fill_from(&mut self, other: Self) {
        if self.lines.is_empty() {
            self.lines = other.lines;
        }
        let ids: HashSet<String> = self.entries.iter().map(|entry| entry.mutant.id.to_string()).collect();
        self.entries.extend(other.entries.into_iter().filter(|entry| !ids.contains(entry.mutant.id.as_str())));
        self.entries.sort_by_cached_key(|entry| (entry.mutant.span.start, entry.mutant.id.clone()));
    }
}
