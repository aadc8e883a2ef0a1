//! Brings Godot's tree in line with the outline, a few rows each frame, and says why when it is empty.

use super::outline::{Content, Filter, Key, Outline, Row};
use super::widgets::child;
use crate::editor::action::{Action, Inbox, handler};
use crate::editor::look::{Look, status_title};
use crate::editor::model::{Model, MutantKey, Shown};
use godot::classes::control::{LayoutPreset, SizeFlags};
use godot::classes::object::ConnectFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::tree::SelectMode;
use godot::classes::{Label, Tree, TreeItem, VBoxContainer};
use godot::global::{HorizontalAlignment, VerticalAlignment};
use godot::prelude::*;
use mutiny_engine::results::{Status, Tally};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

/// How many rows a frame may remove.
const BUDGET: usize = 60;
/// Godot shapes the text of each row that is filled in, which costs as much as removing this many.
const COST_OF_FILLING: usize = 5;
const TEXT: i32 = 0;
const NUMBER: i32 = 1;

const WELCOME: &str = "Would your tests notice a bug?\n\nPress Run. Mutiny makes small changes to a copy of your \
                       code, and marks each line where the tests still pass.";

pub struct ResultTree {
    tree: Gd<Tree>,
    emptiness: Gd<Label>,
    items: Vec<Item>,
    outline: Outline,
    /// The rows that the items have not caught up with yet.
    wanted: Option<Vec<Row>>,
    /// Rows that the user has opened or closed since the last frame.
    toggled: Rc<RefCell<Vec<InstanceId>>>,
    to_reveal: Option<Key>,
    is_outdated: bool,
}

struct Item {
    key: Key,
    /// `None` until it has been filled in.
    content: Option<Content>,
    item: Gd<TreeItem>,
    children: Vec<Item>,
}

impl ResultTree {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Self {
        let mut tree: Gd<Tree> = child(dock, "Results");
        tree.set_v_size_flags(SizeFlags::EXPAND_FILL);
        tree.set_columns(2);
        tree.set_column_clip_content(TEXT, true);
        tree.set_column_expand(NUMBER, false);
        tree.set_column_clip_content(NUMBER, true);
        tree.set_h_scroll_enabled(false);
        tree.set_select_mode(SelectMode::ROW);
        tree.set_allow_reselect(true);
        tree.set_hide_root(true);
        tree.create_item();
        tree.connect("item_selected", &inbox.posting(Action::RowPicked));
        // The card takes its share of the height after a row is selected.
        let keep_in_view = tree.callable("ensure_cursor_is_visible");
        tree.connect_flags("resized", &keep_in_view, ConnectFlags::DEFERRED);
        let toggled = Rc::<RefCell<Vec<_>>>::default();
        let its_toggled = toggled.clone();
        tree.connect(
            "item_collapsed",
            &handler(move |item| its_toggled.borrow_mut().push(item[0].to::<Gd<TreeItem>>().instance_id())),
        );

        let mut emptiness: Gd<Label> = child(&tree, "Emptiness");
        emptiness.set_autowrap_mode(AutowrapMode::WORD_SMART);
        emptiness.set_horizontal_alignment(HorizontalAlignment::CENTER);
        emptiness.set_vertical_alignment(VerticalAlignment::CENTER);
        emptiness.set_clip_text(true);
        let outline = Outline::default();
        Self { tree, emptiness, items: Vec::new(), outline, wanted: None, toggled, to_reveal: None, is_outdated: true }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.tree.set_column_custom_minimum_width(NUMBER, look.pixels(44));
        self.tree.set_custom_minimum_size(Vector2::new(0.0, look.pixels(60) as f32));
        self.emptiness.set_anchors_and_offsets_preset_ex(LayoutPreset::FULL_RECT).margin(look.pixels(16)).done();
        self.emptiness.add_theme_color_override("font_color", look.muted());
        self.items.drain(..).for_each(|item| item.item.free());
    }

    pub fn set_filter(&mut self, filter: Filter) {
        // Rows cannot move, so another order starts from none.
        if filter.is_ranked != self.outline.filter.is_ranked {
            self.items.drain(..).for_each(|item| item.item.free());
        }
        self.outline.filter = filter;
        self.outline.is_open.clear();
        self.is_outdated = true;
    }

    pub fn invalidate(&mut self, tally: &Tally, is_running: bool) {
        self.emptiness.set_text(match tally.total() {
            _ if is_running => "Mutants that the tests miss will appear here.",
            0 => WELCOME,
            _ if tally.score() == Some(100.0) && tally.count(Status::RuntimeError) == 0 => {
                "The tests noticed every change."
            }
            _ => "No mutant matches the filters.",
        });
        self.is_outdated = true;
    }

    pub fn reveal(&mut self, shown: Shown) {
        let (key, function) = (&shown.key(), shown.entry.mutant.scope.as_str());
        // A filter may hide the first of its group, and then another heads the row.
        for id in shown.group().into_iter().flat_map(|group| &group.ids) {
            self.outline.is_open.insert(Key::Group(MutantKey { path: key.path.clone(), id: id.clone() }), true);
        }
        self.outline.is_open.insert(Key::Script { path: key.path.clone() }, true);
        self.outline.is_open.insert(Key::Function { path: key.path.clone(), name: function.into() }, true);
        (self.to_reveal, self.is_outdated) = (Some(Key::Mutant(key.clone())), true);
    }

    pub fn show(&mut self, model: &Model, look: &Look) {
        for toggled in self.toggled.take() {
            if let Some(Item { key, item, .. }) = find(&self.items, &|known| known.item.instance_id() == toggled) {
                self.outline.is_open.insert(key.clone(), !item.is_collapsed());
                self.is_outdated = true;
            }
        }
        if std::mem::take(&mut self.is_outdated) {
            self.wanted = Some(self.outline.rows(model));
        }
        let Some(rows) = &self.wanted else { return };
        let (mut root, mut budget) = (self.tree.get_root().expect("it was made with a root"), BUDGET);
        // Only what the user does should be heard.
        self.tree.set_block_signals(true);
        if update(&mut root, &mut self.items, rows, &mut budget, look).is_some() {
            self.wanted = None;
        }
        self.emptiness.set_visible(self.items.is_empty());
        if let Some(key) = self.to_reveal.take_if(|_| self.wanted.is_none()) {
            self.tree.deselect_all();
            if let Some(Item { item, .. }) = find(&self.items, &|known| known.key == key) {
                self.tree.set_selected(item, TEXT);
                self.tree.scroll_to_item(item);
            }
        }
        self.tree.set_block_signals(false);
    }

    pub fn selected(&self) -> Option<Key> {
        let selected = self.tree.get_selected()?;
        find(&self.items, &|known| known.item == selected).map(|known| known.key.clone())
    }

    pub fn grab_focus(&mut self) {
        // From Godot 4.6 on, an argument hides the outline, as a click does.
        let can_hide = self.tree.get_method_argument_count("grab_focus") > 0;
        self.tree.call("grab_focus", &Vec::from_iter(can_hide.then(|| true.to_variant())));
    }
}

fn find<'a>(items: &'a [Item], is_wanted: &impl Fn(&Item) -> bool) -> Option<&'a Item> {
    items.iter().find_map(|item| if is_wanted(item) { Some(item) } else { find(&item.children, is_wanted) })
}

/// Returns `None` when the budget ran out first.
fn update(
    parent: &mut Gd<TreeItem>,
    items: &mut Vec<Item>,
    rows: &[Row],
    budget: &mut usize,
    look: &Look,
) -> Option<()> {
    if !items.iter().map(|item| &item.key).eq(rows.iter().map(|row| &row.key)) {
        let wanted: HashSet<&Key> = rows.iter().map(|row| &row.key).collect();
        for gone in items.extract_if(.., |item| !wanted.contains(&item.key)) {
            gone.item.free();
            *budget = budget.checked_sub(1 + gone.children.len())?;
        }
    }
    for (place, Row { key, content, children }) in rows.iter().enumerate() {
        if items.get(place).is_none_or(|item| item.key != *key) {
            let item = parent.create_child_ex().index(place as i32).done()?;
            items.insert(place, Item { key: key.clone(), content: None, item, children: Vec::new() });
        }
        let item = &mut items[place];
        if *key != Key::Placeholder && item.content.as_ref() != Some(content) {
            fill(&mut item.item, key, content, look);
            item.content = Some(content.clone());
            *budget = budget.checked_sub(COST_OF_FILLING)?;
        }
        update(&mut item.item, &mut item.children, children, budget, look)?;
    }
    // Left over when functions change places.
    items.drain(rows.len()..).for_each(|gone| gone.item.free());
    Some(())
}

fn fill(item: &mut Gd<TreeItem>, key: &Key, content: &Content, look: &Look) {
    let Content { text, number, status, reasons, is_stale, is_open } = content;
    let (icon, tooltip) = match (key, status) {
        (Key::Script { path }, _) => (Some(look.icon("GDScript")), path.clone()),
        (Key::Function { name, .. }, _) => (None, name.clone()),
        (Key::Group(MutantKey { path, .. }), _) => (None, format!("{text}\n{path}\nWhy: {reasons}.")),
        (Key::Mutant(MutantKey { id, .. }), &Some(status)) => {
            item.set_metadata(TEXT, &id.to_variant());
            (Some(look.status_icon(status, *is_stale).clone()), format!("{}: {text}", status_title(status, *is_stale)))
        }
        _ => return,
    };
    item.set_collapsed(!is_open);
    item.set_icon(TEXT, icon.as_ref());
    item.set_text(TEXT, text);
    item.set_tooltip_text(TEXT, &tooltip);
    if *is_stale {
        item.set_custom_color(TEXT, look.muted())
    } else {
        item.clear_custom_color(TEXT)
    }
    let (number, meaning) = match status {
        Some(_) => (format!(":{number}"), format!("Line {number}")),
        None => (format!("({number})"), mutiny_report::counted(*number, "mutant")),
    };
    item.set_text(NUMBER, &number);
    item.set_tooltip_text(NUMBER, &meaning);
    item.set_text_alignment(NUMBER, HorizontalAlignment::RIGHT);
    item.set_custom_color(NUMBER, look.muted());
}
