//! The selected mutant: its change, its verdict, its tests, and what can be done with it.

use super::widgets::{Prose, button, child};
use crate::editor::action::{Action, Inbox, handler};
use crate::editor::look::{Look, status_title};
use crate::editor::model::Shown;
use godot::classes::control::SizeFlags;
use godot::classes::{Button, ConfirmationDialog, HBoxContainer, Label, LineEdit, VBoxContainer};
use godot::prelude::*;
use mutiny_engine::results::{Entry, Placement, Status, Suite, Verdict};
use mutiny_report::{counted, printable, status_in_words};

const MAX_TESTS: usize = 12;
const MAX_DIFF_LINES: usize = 12;
/// Laying out a line of generated data in full would stall the editor.
const MAX_LINE_LENGTH: usize = 300;
/// Of the dock's height.
const MAX_SHARE: f32 = 0.4;

pub struct Card {
    root: Gd<VBoxContainer>,
    prose: Prose,
    rerun: Gd<Button>,
    ignore: Gd<Button>,
    /// Writing the same again would lose the scroll position and the selected text.
    written: Option<(Entry, Placement)>,
}

impl Card {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Self {
        let root: Gd<VBoxContainer> = child(dock, "Card");
        let prose = Prose::add(&root, "Details", inbox);
        let row: Gd<HBoxContainer> = child(&root, "Buttons");
        let mut rerun = button(&row, "RunAgain", "Run Again", &inbox.posting(Action::RerunSelected));
        rerun.set_tooltip_text("Judge this mutant again, or its whole function if that was edited.");
        rerun.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut ignore = button(&row, "Ignore", "Ignore...", &add_reason_dialog(dock, inbox));
        ignore.set_tooltip_text("Set this line's mutants of this kind aside, with a comment in the script.");
        ignore.set_h_size_flags(SizeFlags::EXPAND_FILL);
        Self { root, prose, rerun, ignore, written: None }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.prose.set_background(look.muted().with_alpha(0.08), look);
        self.rerun.set_button_icon(&look.icon("Reload"));
        self.ignore.set_button_icon(&look.icon("GuiVisibilityHidden"));
        self.written = None;
    }

    pub fn show(&mut self, shown: Option<Shown>, suite: &Suite, is_running: bool, look: &Look) {
        self.root.set_visible(shown.is_some());
        let Some(shown) = shown else { return };
        self.rerun.set_disabled(is_running);
        self.ignore.set_disabled(shown.status == Status::Ignored);
        if self.written.as_ref().is_none_or(|(entry, place)| (entry, place) != (shown.entry, shown.place)) {
            self.written = Some((shown.entry.clone(), shown.place.clone()));
            write(&mut self.prose, shown, suite, look);
        }
    }

    pub fn fit(&mut self, dock_height: f32) {
        self.prose.fit(dock_height * MAX_SHARE);
    }
}

/// Returns the callable that opens it.
fn add_reason_dialog(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Callable {
    let mut dialog: Gd<ConfirmationDialog> = child(dock, "IgnoreDialog");
    dialog.set_title("Ignore Mutant");
    dialog.set_ok_button_text("Ignore");
    let column: Gd<VBoxContainer> = child(&dialog, "Fields");
    child::<Label>(&column, "Question")
        .set_text("Why need no test notice this change? The reason goes into a comment.");
    let mut reason: Gd<LineEdit> = child(&column, "Reason");
    dialog.register_text_enter(&reason);
    let typed = reason.clone();
    let confirm = move |_: &[&Variant]| Some(Action::IgnoreSelected { reason: typed.get_text().to_string() });
    dialog.connect("confirmed", &inbox.reading(confirm));
    handler(move |_| {
        dialog.popup_centered();
        reason.select_all();
        reason.grab_focus();
    })
}

fn write(prose: &mut Prose, shown: Shown, suite: &Suite, look: &Look) {
    let Shown { entry: Entry { mutant, verdict }, place, status, .. } = shown;
    prose.label.clear();
    prose.icon(look.status_icon(status, place.is_stale));
    let color = if place.is_stale { look.muted() } else { look.status_color(status) };
    prose.bold(&status_title(status, place.is_stale), color, look);
    prose.colored(&format!("  {} · {}", mutant.operator, mutant.id), look.muted());
    write_diff(prose, &mutiny_report::diff(mutant, &shown.script.saved.source), look);
    prose.paragraph().text(status_in_words(status));
    if place.is_stale {
        prose.text(" The code was edited since, so this may no longer hold.");
    }
    let is_as_saved = status == verdict.status;
    if let Some(reason) = place.ignored.as_ref().or(verdict.reason.as_ref().filter(|_| is_as_saved)) {
        prose.paragraph().colored(&shortened(reason), look.muted());
    }
    if is_as_saved {
        write_tests(prose, verdict, suite, look);
    }
}

/// Only the changed lines, and without their common indentation: the rest is in the code view.
fn write_diff(prose: &mut Prose, diff: &str, look: &Look) {
    let changed = Vec::from_iter(diff.lines().filter(|line| line.starts_with(['-', '+'])).map(|line| line.split_at(1)));
    let indent_of = |code: &str| code.len() - code.trim_start_matches([' ', '\t']).len();
    let indent = changed.iter().map(|(_, code)| indent_of(code)).min().unwrap_or(0);
    for (sign, color) in [("-", look.color("error_color")), ("+", look.color("success_color"))] {
        for (_, code) in changed.iter().filter(|line| line.0 == sign).take(MAX_DIFF_LINES) {
            prose.paragraph().label.push_font_ex(&look.font("source")).font_size(look.font_size() * 13 / 14).done();
            prose.colored(&format!("{sign} {}", shortened(&code[indent..])), color).end_style();
        }
    }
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
    for test in verdict.covered_by.iter().take(MAX_TESTS).filter_map(test) {
        prose.paragraph().test_link(test, look);
    }
    if count > MAX_TESTS {
        prose.paragraph().colored(&format!("and {} more", count - MAX_TESTS), look.muted());
    }
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_LINE_LENGTH);
    Vec::from_iter(text[..end].lines().map(printable)).join("\n") + if end < text.len() { "..." } else { "" }
}
