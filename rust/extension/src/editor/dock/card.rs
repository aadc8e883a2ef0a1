//! The selected mutant: its change, its verdict, its explanation, its tests, and what can be done with it.

use super::reason_dialog;
use super::test_dialog::TestDialog;
use super::widgets::{Prose, button, child};
use crate::editor::action::{Action, Inbox};
use crate::editor::look::{Look, status_title};
use crate::editor::model::{Model, Shown};
use godot::classes::control::SizeFlags;
use godot::classes::{Button, HFlowContainer, VBoxContainer};
use godot::prelude::*;
use mutiny_engine::results::{Entry, Placement, Status, Suite, Verdict};
use mutiny_mutate::Mutant;
use mutiny_report::{Explanation, counted, printable, reference, status_in_words};
use std::path::Path;

const MAX_TESTS: usize = 12;
/// In bytes. Laying out generated data in full would stall the editor.
const MAX_LENGTH: usize = 300;
/// Of the dock's height.
const MAX_SHARE: f32 = 0.55;

pub struct Card {
    root: Gd<VBoxContainer>,
    prose: Prose,
    rerun: Gd<Button>,
    ignore: Gd<Button>,
    accept: Gd<Button>,
    test: Gd<Button>,
    test_dialog: TestDialog,
    /// Writing the same again would lose the scroll position and the selected text.
    written: Option<(Entry, Placement)>,
}

impl Card {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Self {
        let root: Gd<VBoxContainer> = child(dock, "Card");
        let prose = Prose::add(&root, "Details", inbox);
        let row: Gd<HFlowContainer> = child(&root, "Buttons");
        let test_dialog = TestDialog::add(dock);
        let mut test = button(&row, "Test", "Test...", &test_dialog.opener());
        test.set_tooltip_text("Show a skeleton of the test that would notice this change.");
        test.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut rerun = button(&row, "RunAgain", "Run Again", &inbox.posting(Action::RerunSelected));
        rerun.set_tooltip_text("Judge this mutant again, or its whole function if that was edited.");
        rerun.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let question = "Why does this change not matter? The reason goes into a comment on its line.";
        let ask = reason_dialog::add(dock, inbox, "Ignore", question, |reason| Action::IgnoreSelected { reason });
        let mut ignore = button(&row, "Ignore", "Ignore...", &ask);
        ignore.set_tooltip_text("Set this line's mutants of this kind aside, with a comment in the script.");
        ignore.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let question = "Why may this survivor stay for now? The reason goes into mutiny-accepted.toml.";
        let ask = reason_dialog::add(dock, inbox, "Accept", question, |reason| Action::AcceptSelected { reason });
        let mut accept = button(&row, "Accept", "Accept...", &ask);
        accept.set_tooltip_text("Record it as a known survivor. It still counts in the score, but fails no build.");
        accept.set_h_size_flags(SizeFlags::EXPAND_FILL);
        Self { root, prose, rerun, ignore, accept, test, test_dialog, written: None }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.prose.restyle(look);
        self.test.set_button_icon(&look.icon("ScriptCreate"));
        self.rerun.set_button_icon(&look.icon("Reload"));
        self.ignore.set_button_icon(look.status_icon(Status::Ignored, false));
        self.test_dialog.restyle(look);
        self.written = None;
    }

    pub fn show(&mut self, shown: Option<Shown>, model: &Model, is_running: bool, look: &Look) {
        self.root.set_visible(shown.is_some());
        let Some(shown) = shown else { return };
        self.rerun.set_disabled(is_running);
        self.ignore.set_disabled(shown.status == Status::Ignored);
        self.accept.set_disabled(!shown.status.is_undetected());
        if self.written.as_ref().is_none_or(|(entry, place)| (entry, place) != (shown.entry, shown.place)) {
            self.written = Some((shown.entry.clone(), shown.place.clone()));
            write(&mut self.prose, shown, &model.suite, look);
            let runner = model.runner.filter(|_| shown.status.is_undetected());
            let skeleton =
                runner.and_then(|runner| shown.script.explainer.test_skeleton(shown.path, shown.entry, runner));
            self.test.set_disabled(skeleton.is_none());
            self.test_dialog.set_code(&skeleton.map(|skeleton| skeleton.function).unwrap_or_default());
        }
    }

    pub fn fit(&mut self, dock_height: f32) {
        self.prose.fit(dock_height * MAX_SHARE);
    }
}

fn write(prose: &mut Prose, shown: Shown, suite: &Suite, look: &Look) {
    let Shown { entry: Entry { mutant, verdict }, place, status, .. } = shown;
    prose.label.clear();
    prose.icon(look.status_icon(status, place.is_stale));
    let color = if place.is_stale { look.muted() } else { look.status_color(status) };
    prose.bold(&status_title(status, place.is_stale), color, look);
    prose.colored(&format!("  {} · {}", mutant.operator, mutant.id), look.muted());
    write_diff(prose, mutant, &shown.script.saved.source, look);
    if place.is_stale {
        prose.paragraph().text("The code was edited since, so this may no longer hold.");
    }
    let is_as_saved = status == verdict.status;
    match shown.script.explainer.explain(shown.entry).filter(|_| is_as_saved) {
        Some(explanation) => write_explanation(prose, &explanation, &mutant.operator, look),
        None => _ = prose.paragraph().text(status_in_words(status)),
    }
    if let Some(reason) = place.ignored.as_ref().or(verdict.reason.as_ref().filter(|_| is_as_saved)) {
        prose.paragraph().colored(&shortened(reason), look.muted());
    }
    if is_as_saved {
        write_tests(prose, verdict, suite, look);
    }
}

/// Only the changed line, with the change highlighted: the rest is in the code view.
fn write_diff(prose: &mut Prose, mutant: &Mutant, source: &str, look: &Look) {
    let before = source[..mutant.span.start].rsplit('\n').next().unwrap_or_default();
    let before = before.trim_start_matches(['\u{feff}', ' ', '\t']);
    let after = source[mutant.span.end..].lines().next().unwrap_or_default();
    let sides =
        [("-\u{a0}", &source[mutant.span.clone()], "error_color"), ("+\u{a0}", &mutant.replacement, "success_color")];
    for (sign, changed, color) in sides {
        let color = look.color(color);
        prose.paragraph().label.push_font_ex(&look.font("source")).font_size(look.font_size() * 13 / 14).done();
        prose.colored(sign, color).colored(&shortened(before), color);
        prose.label.push_bgcolor(color.with_alpha(0.25));
        prose.text(&shortened(changed)).end_style().colored(&shortened(after), color).end_style();
    }
}

fn write_explanation(prose: &mut Prose, explanation: &Explanation, operator: &str, look: &Look) {
    let Explanation { gap, risk, start, more, .. } = explanation;
    for (label, words) in [("Gap ", gap), ("Risk ", risk), ("Start ", start)] {
        prose.paragraph().bold(label, look.color("font_color"), look).with_code(words, look);
    }
    let entry = reference(operator).unwrap_or_default().replace('`', "").replace(". ", ".\n");
    prose.paragraph().bold("More ", look.muted(), look).label.push_hint(&entry);
    prose.colored(more, look.muted()).end_style();
}

fn write_tests(prose: &mut Prose, verdict: &Verdict, suite: &Suite, look: &Look) {
    let test = |id: &u32| suite.tests.get(*id as usize);
    if let Some(killer) = verdict.killed_by.as_ref().and_then(test) {
        prose.paragraph().colored("Killed by ", look.muted()).test_link(killer, look);
    }
    let count = verdict.covered_by.len();
    if count > 0 {
        prose.paragraph().colored(&format!("Reached by {}:", counted(count, "test")), look.muted());
    }
    let mut listed = Vec::from_iter(verdict.covered_by.iter().take(MAX_TESTS).filter_map(test));
    listed.sort();
    for same_file in listed.chunk_by(|a, b| a.file == b.file) {
        if let Some(file) = Path::new(&same_file[0].file).file_name() {
            prose.paragraph().text(&printable(&file.to_string_lossy()));
        }
        for test in same_file {
            prose.paragraph().text("\u{a0}\u{a0}").test_link(test, look);
        }
    }
    if count > MAX_TESTS {
        prose.paragraph().colored(&format!("and {} more", count - MAX_TESTS), look.muted());
    }
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_LENGTH);
    Vec::from_iter(text[..end].lines().map(printable)).join("\n") + if end < text.len() { "..." } else { "" }
}
