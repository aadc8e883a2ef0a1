//! What stopped a run, what the run had to say, and the tests that it set aside.

use super::widgets::Prose;
use crate::editor::action::Inbox;
use crate::editor::look::Look;
use godot::classes::VBoxContainer;
use godot::prelude::*;
use mutiny_engine::results::{SetAside, Suite};
use mutiny_report::{counted, printable};
use std::sync::Arc;

const MAX_HEIGHT: i32 = 150;
/// Of each kind. Laying out many more would stall the editor.
const MAX_LISTED: usize = 20;

pub struct Notices {
    prose: Prose,
    problem: Option<String>,
    notes: Vec<String>,
    suite: Arc<Suite>,
    is_outdated: bool,
}

impl Notices {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Self {
        let prose = Prose::add(dock, "Notices", inbox);
        Self { prose, problem: None, notes: Vec::new(), suite: Arc::default(), is_outdated: true }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.prose.restyle(look);
        self.is_outdated = true;
    }

    pub fn clear(&mut self) {
        (self.problem, self.notes, self.is_outdated) = (None, Vec::new(), true);
    }

    pub fn fail(&mut self, message: &str) {
        (self.problem, self.is_outdated) = (Some(message.into()), true);
    }

    pub fn note(&mut self, sentence: &str) {
        if self.notes.iter().all(|note| note != sentence) {
            self.notes.push(sentence.into());
            self.is_outdated = true;
        }
    }

    pub fn show(&mut self, suite: &Arc<Suite>, look: &Look) {
        if !Arc::ptr_eq(suite, &self.suite) {
            self.is_outdated |= suite.set_aside != self.suite.set_aside;
            self.suite = suite.clone();
        }
        if std::mem::take(&mut self.is_outdated) {
            self.write(look);
        }
        self.prose.fit(look.pixels(MAX_HEIGHT) as f32);
    }

    fn write(&mut self, look: &Look) {
        let Self { prose, problem, notes, suite, .. } = self;
        prose.label.clear();
        prose.label.set_visible(problem.is_some() || !notes.is_empty() || !suite.set_aside.is_empty());
        if let Some(problem) = problem {
            prose.icon(&look.icon("StatusError")).text(&as_sentence(problem));
        }
        write_set_aside(prose, suite, look);
        for note in notes.iter().rev().take(MAX_LISTED) {
            prose.paragraph().icon(&look.icon("NodeInfo")).text(note);
        }
    }
}

fn write_set_aside(prose: &mut Prose, suite: &Suite, look: &Look) {
    if suite.set_aside.is_empty() {
        return;
    }
    let heading = format!("{} failing unmutated. ", counted(suite.set_aside.len(), "test"));
    prose.paragraph().icon(&look.icon("StatusWarning")).bold(&heading, look.color("warning_color"), look);
    prose.text("Such a failure counts for nothing. Fix the test, then run again.");
    for SetAside { test, is_flaky, message } in suite.set_aside.iter().take(MAX_LISTED) {
        let Some(test) = suite.tests.get(*test as usize) else { continue };
        let first_line = printable(message.lines().next().unwrap_or_default());
        prose.paragraph().test_link(test, look).text(if *is_flaky { " (flaky) " } else { " " });
        prose.colored(&first_line, look.muted());
    }
}

/// The engine's messages are written to follow "error: ". A path at the start keeps its case.
fn as_sentence(message: &str) -> String {
    let mut sentence = message.to_owned();
    if message.split(' ').next().is_some_and(|word| word.bytes().all(|letter| letter.is_ascii_lowercase())) {
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    sentence
}
