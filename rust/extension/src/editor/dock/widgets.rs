//! Small pieces that several parts of the dock are built from.

use crate::editor::action::{Action, Inbox};
use crate::editor::look::Look;
use godot::classes::control::SizeFlags;
use godot::classes::text_server::OverrunBehavior;
use godot::classes::{Button, Label, RichTextLabel, StyleBoxFlat};
use godot::obj::NewAlloc;
use godot::prelude::*;
use mutiny_engine::results::Test;

/// A new node, under `parent`.
pub fn child<T: NewAlloc + Inherits<Node>>(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<T> {
    let child = T::new_alloc();
    child.clone().upcast::<Node>().set_name(name);
    parent.clone().upcast::<Node>().add_child(&child.clone().upcast::<Node>());
    child
}

pub fn button(parent: &Gd<impl Inherits<Node>>, name: &str, text: &str, on_press: &Callable) -> Gd<Button> {
    let mut button: Gd<Button> = child(parent, name);
    button.set_text(text);
    button.connect("pressed", on_press);
    button
}

/// A label that takes the spare width, and never makes the dock wider.
pub fn elastic_label(parent: &Gd<impl Inherits<Node>>, name: &str) -> Gd<Label> {
    let mut label: Gd<Label> = child(parent, name);
    label.set_h_size_flags(SizeFlags::EXPAND_FILL);
    label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
    label
}

/// Styled text with links to tests. It parses no BBCode, so the user's own text stays text.
pub struct Prose {
    pub label: Gd<RichTextLabel>,
}

impl Prose {
    pub fn add(parent: &Gd<impl Inherits<Node>>, name: &str, inbox: &Inbox) -> Self {
        let mut label: Gd<RichTextLabel> = child(parent, name);
        label.set_selection_enabled(true);
        label.set_context_menu_enabled(true);
        let open = |link: &[&Variant]| serde_json::from_str(&link[0].to_string()).ok().map(Action::OpenTest);
        label.connect("meta_clicked", &inbox.reading(open));
        Self { label }
    }

    pub fn restyle(&mut self, look: &Look) {
        let mut style = StyleBoxFlat::new_gd();
        style.set_bg_color(look.field_color());
        style.set_corner_radius_all(look.pixels(4));
        style.set_content_margin_all(look.pixels(8) as f32);
        self.label.add_theme_stylebox_override("normal", &style);
        self.label.add_theme_constant_override("paragraph_separation", look.pixels(4));
        self.label.add_theme_constant_override("text_highlight_h_padding", 0);
        self.label.add_theme_constant_override("text_highlight_v_padding", 0);
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.label.add_text(text);
        self
    }

    pub fn colored(&mut self, text: &str, color: Color) -> &mut Self {
        self.label.push_color(color);
        self.text(text).end_style()
    }

    pub fn bold(&mut self, text: &str, color: Color, look: &Look) -> &mut Self {
        self.label.push_font(&look.font("bold"));
        self.colored(text, color).end_style()
    }

    /// What is between backticks is set as code.
    pub fn with_code(&mut self, text: &str, look: &Look) -> &mut Self {
        for (place, piece) in text.split('`').enumerate() {
            if place % 2 == 0 {
                self.text(piece);
            } else {
                self.label.push_font_ex(&look.font("source")).font_size(look.font_size() * 13 / 14).done();
                self.colored(piece, look.color("font_color").lerp(look.color("accent_color"), 0.5)).end_style();
            }
        }
        self
    }

    pub fn icon(&mut self, icon: &Gd<godot::classes::Texture2D>) -> &mut Self {
        self.label.add_image(icon);
        self.text(" ")
    }

    /// Starts a paragraph, unless it is the first.
    pub fn paragraph(&mut self) -> &mut Self {
        if self.label.get_parsed_text().is_empty() { self } else { self.text("\n") }
    }

    pub fn test_link(&mut self, test: &Test, look: &Look) -> &mut Self {
        let name = mutiny_report::printable(&test.name);
        if test.file.is_empty() {
            return self.text(&name);
        }
        self.label.push_meta(&serde_json::json!(test).to_string().to_variant());
        self.label.push_hint(&mutiny_report::test_label(test));
        self.colored(&name, look.color("accent_color")).end_style().end_style()
    }

    pub fn end_style(&mut self) -> &mut Self {
        self.label.pop();
        self
    }

    /// Makes it as tall as its text, and scroll beyond `limit`.
    pub fn fit(&mut self, limit: f32) {
        if self.label.is_visible_in_tree() {
            let margins = self.label.get_theme_stylebox("normal").map_or(0.0, |style| style.get_minimum_size().y);
            let height = (self.label.get_content_height() as f32 + margins).min(limit).ceil();
            self.label.set_custom_minimum_size(Vector2::new(0.0, height));
        }
    }
}
