//! A count for each status, which is also its filter, and the text filter.

use super::outline::Filter;
use super::widgets::child;
use crate::editor::look::{Look, status_title};
use godot::classes::{Button, HFlowContainer, LineEdit, VBoxContainer};
use godot::prelude::*;
use mutiny_engine::results::{Status, Tally};

/// Those that need attention come first, and are shown from the start.
const ORDER: [(Status, bool); 8] = [
    (Status::Survived, true),
    (Status::NoCoverage, true),
    (Status::RuntimeError, true),
    (Status::Killed, false),
    (Status::Timeout, false),
    (Status::CompileError, false),
    (Status::Ignored, false),
    (Status::Pending, false),
];

pub struct Filters {
    row: Gd<HFlowContainer>,
    toggles: [(Status, Gd<Button>); 8],
    search: Gd<LineEdit>,
    latest: Option<Filter>,
}

impl Filters {
    pub fn add(dock: &Gd<VBoxContainer>) -> Self {
        let row: Gd<HFlowContainer> = child(dock, "Statuses");
        let toggles = ORDER.map(|(status, is_shown)| {
            let mut toggle: Gd<Button> = child(&row, &format!("{status:?}"));
            toggle.set_toggle_mode(true);
            toggle.set_pressed(is_shown);
            toggle.set_theme_type_variation("EditorLogFilterButton");
            let (title, meaning) = (status_title(status, false), mutiny_report::status_in_words(status));
            toggle.set_tooltip_text(&format!("{title}: {meaning}\nClick to show or hide these."));
            (status, toggle)
        });
        let mut search: Gd<LineEdit> = child(dock, "Filter");
        search.set_placeholder("Filter Mutants");
        search.set_tooltip_text("Matches paths, functions, operators, changes, ids, and why a mutant is ignored.");
        search.set_clear_button_enabled(true);
        Self { row, toggles, search, latest: None }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.row.add_theme_constant_override("h_separation", look.pixels(2));
        self.search.set_right_icon(&look.icon("Search"));
        for (status, toggle) in &mut self.toggles {
            toggle.set_button_icon(look.status_icon(*status, false));
        }
    }

    pub fn show(&mut self, tally: &Tally) {
        self.row.set_visible(tally.total() > 0);
        self.search.set_visible(tally.total() > 0);
        for (status, toggle) in &mut self.toggles {
            toggle.set_text(&tally.count(*status).to_string());
            toggle.set_visible(tally.count(*status) > 0);
        }
    }

    /// The filter, if it differs from the last one.
    pub fn changed(&mut self) -> Option<Filter> {
        let pressed = self.toggles.iter().filter(|(_, toggle)| toggle.is_pressed());
        let words = self.search.get_text().to_string().to_lowercase();
        let filter = Filter {
            statuses: pressed.map(|(status, _)| *status).collect(),
            words: words.split_whitespace().map(String::from).collect(),
        };
        (self.latest.as_ref() != Some(&filter)).then(|| self.latest.insert(filter).clone())
    }
}
