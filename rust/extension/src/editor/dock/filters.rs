//! A count for each status, which is also its filter; the text filter; and the order.

use super::outline::Filter;
use super::widgets::child;
use crate::editor::action::handler;
use crate::editor::look::{Look, status_title};
use crate::editor::preferences;
use godot::classes::control::SizeFlags;
use godot::classes::{Button, HBoxContainer, HFlowContainer, LineEdit, VBoxContainer};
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
    search_row: Gd<HBoxContainer>,
    search: Gd<LineEdit>,
    by_rank: Gd<Button>,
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
        let search_row: Gd<HBoxContainer> = child(dock, "Search");
        let mut search: Gd<LineEdit> = child(&search_row, "Filter");
        search.set_h_size_flags(SizeFlags::EXPAND_FILL);
        search.set_placeholder("Filter Mutants");
        search.set_tooltip_text("Matches paths, functions, operators, changes, ids, and why a mutant is ignored.");
        search.set_clear_button_enabled(true);
        let mut by_rank: Gd<Button> = child(&search_row, "ByRank");
        by_rank.set_text("Rank");
        by_rank.set_toggle_mode(true);
        by_rank.set_pressed(preferences::recall("by_rank") == Some(1));
        by_rank.set_tooltip_text(
            "Sort by rank: what is likeliest to matter comes first, grouped by the test that it needs.",
        );
        by_rank.connect("toggled", &handler(|is_on| preferences::remember("by_rank", is_on[0].booleanize().into())));
        Self { row, toggles, search_row, search, by_rank, latest: None }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.row.add_theme_constant_override("h_separation", look.pixels(2));
        self.search.set_right_icon(&look.icon("Search"));
        self.by_rank.set_button_icon(&look.icon("Sort"));
        for (status, toggle) in &mut self.toggles {
            toggle.set_button_icon(look.status_icon(*status, false));
        }
    }

    pub fn show(&mut self, tally: &Tally) {
        self.row.set_visible(tally.total() > 0);
        self.search_row.set_visible(tally.total() > 0);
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
            is_ranked: self.by_rank.is_pressed(),
        };
        (self.latest.as_ref() != Some(&filter)).then(|| self.latest.insert(filter).clone())
    }
}
