//! Shows the skeleton of the test that would kill the selected mutant.

use super::widgets::child;
use crate::editor::action::handler;
use crate::editor::look::Look;
use godot::classes::control::SizeFlags;
use godot::classes::{ConfirmationDialog, DisplayServer, Label, TextEdit, VBoxContainer};
use godot::prelude::*;

pub struct TestDialog {
    dialog: Gd<ConfirmationDialog>,
    code: Gd<TextEdit>,
}

impl TestDialog {
    pub fn add(dock: &Gd<VBoxContainer>) -> Self {
        let mut dialog: Gd<ConfirmationDialog> = child(dock, "TestDialog");
        dialog.set_title("A Test to Start From");
        dialog.set_ok_button_text("Copy");
        let column: Gd<VBoxContainer> = child(&dialog, "Parts");
        child::<Label>(&column, "Advice").set_text("Paste this into a test script. It fails until you fill it in.");
        let mut code: Gd<TextEdit> = child(&column, "Skeleton");
        code.set_v_size_flags(SizeFlags::EXPAND_FILL);
        let shown = code.clone();
        dialog.connect("confirmed", &handler(move |_| DisplayServer::singleton().clipboard_set(&shown.get_text())));
        Self { dialog, code }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.code.add_theme_font_override("font", &look.font("source"));
        self.code.set_custom_minimum_size(Vector2i::new(look.pixels(860), look.pixels(300)).to_vector2());
    }

    pub fn set_code(&mut self, code: &str) {
        self.code.set_text(code);
    }

    pub fn opener(&self) -> Callable {
        let mut dialog = self.dialog.clone();
        handler(move |_| dialog.popup_centered())
    }
}
