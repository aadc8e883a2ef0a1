//! Tooltips for markers. A gutter has none, and the code view's belongs to the debugger, so an
//! invisible strip lies over the gutter and shows them.

use super::gutter;
use crate::editor::action::{Connections, handler};
use godot::builtin::Side;
use godot::classes::control::{CursorShape, MouseFilter};
use godot::classes::node::AutoTranslateMode;
use godot::classes::{CodeEdit, Control, InputEventMouseMotion};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// By line, from 0.
type Texts = HashMap<i32, String>;

pub struct Tooltip {
    strip: Gd<Control>,
    texts: Rc<RefCell<Texts>>,
    _connections: Connections,
}

impl Tooltip {
    pub fn attach(view: &mut Gd<CodeEdit>) -> Self {
        let mut strip = Control::new_alloc();
        strip.set_mouse_filter(MouseFilter::PASS);
        strip.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        view.add_child(&strip);
        let texts = Rc::<RefCell<Texts>>::default();
        let (its_view, mut its_strip, its_texts) = (view.clone(), strip.clone(), texts.clone());
        let on_input = handler(move |arguments| {
            if let Ok(motion) = arguments[0].try_to::<Gd<InputEventMouseMotion>>() {
                hover(&its_view, &mut its_strip, &its_texts.borrow(), motion.get_position());
            }
        });
        let mut connections = Connections::default();
        connections.add(view, "gui_input", on_input);
        Self { strip, texts, _connections: connections }
    }

    pub fn set_texts(&self, texts: Texts) {
        self.texts.replace(texts);
    }
}

impl Drop for Tooltip {
    fn drop(&mut self) {
        if self.strip.is_instance_valid() {
            self.strip.clone().free();
        }
    }
}

fn hover(view: &Gd<CodeEdit>, strip: &mut Gd<Control>, texts: &Texts, mouse: Vector2) {
    let Some(index) = gutter::index_in(view) else { return };
    let width_of = |index| if view.is_gutter_drawn(index) { view.get_gutter_width(index) as f32 } else { 0.0 };
    let margin = view.get_theme_stylebox("normal").map_or(0.0, |style| style.get_margin(Side::LEFT));
    strip.set_position(Vector2::new(margin + (0..index).map(width_of).sum::<f32>(), 0.0));
    strip.set_size(Vector2::new(width_of(index), view.get_size().y));

    let line = view.get_line_column_at_pos(mouse.to_vector2i()).y;
    let text = texts.get(&line);
    strip.set_tooltip_text(text.map_or("", String::as_str));
    strip.set_default_cursor_shape(if text.is_some() { CursorShape::POINTING_HAND } else { CursorShape::ARROW });
}
