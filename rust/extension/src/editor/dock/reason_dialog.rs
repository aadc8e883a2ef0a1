//! Asks why, before a mutant is ignored or accepted.

use super::widgets::child;
use crate::editor::action::{Action, Inbox, handler};
use godot::classes::{ConfirmationDialog, Label, LineEdit, VBoxContainer};
use godot::prelude::*;

/// Returns the callable that opens it.
pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox, verb: &str, question: &str, act: fn(String) -> Action) -> Callable {
    let mut dialog: Gd<ConfirmationDialog> = child(dock, &format!("{verb}Dialog"));
    dialog.set_title(&format!("{verb} Mutant"));
    dialog.set_ok_button_text(verb);
    let column: Gd<VBoxContainer> = child(&dialog, "Fields");
    child::<Label>(&column, "Question").set_text(question);
    let mut reason: Gd<LineEdit> = child(&column, &format!("{verb}Reason"));
    dialog.register_text_enter(&reason);
    let typed = reason.clone();
    dialog.connect("confirmed", &inbox.reading(move |_| Some(act(typed.get_text().to_string()))));
    handler(move |_| {
        dialog.popup_centered();
        reason.select_all();
        reason.grab_focus();
    })
}
