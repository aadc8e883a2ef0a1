//! The dock: its parts from top to bottom, and its place in the editor.

mod card;
mod filters;
mod notices;
mod outline;
mod reason_dialog;
mod summary;
mod test_dialog;
mod toolbar;
mod tree;
mod widgets;

use super::action::{Action, Inbox};
use super::commands::{Commands, Scope};
use super::job::Progress;
use super::look::Look;
use super::model::{Model, MutantKey};
use super::preferences;
use card::Card;
use filters::Filters;
use godot::classes::editor_plugin::DockSlot;
use godot::classes::node::AutoTranslateMode;
use godot::classes::{Control, EditorPlugin, TabContainer, VBoxContainer};
use godot::prelude::*;
use notices::Notices;
use outline::Key;
use summary::Summary;
use toolbar::Toolbar;
use tree::ResultTree;

/// A little less than Godot's default width for a dock.
const MIN_WIDTH: i32 = 250;

/// Dropping it takes it out of the editor.
pub struct Dock {
    plugin: Gd<EditorPlugin>,
    root: Gd<VBoxContainer>,
    toolbar: Toolbar,
    summary: Summary,
    pub notices: Notices,
    filters: Filters,
    tree: ResultTree,
    card: Card,
    selected: Option<MutantKey>,
    is_outdated: bool,
    was_running: bool,
}

/// Where a row of the tree leads.
pub struct Pick {
    pub path: String,
    pub line: Option<u32>,
}

impl Dock {
    pub fn add(mut plugin: Gd<EditorPlugin>, inbox: &Inbox, commands: &Commands, look: &Look) -> Self {
        let mut root = VBoxContainer::new_alloc();
        root.set_name("Mutiny");
        // A function that is called "Run" must not show up as "Ausführen".
        root.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        let mut dock = Self {
            toolbar: Toolbar::add(&root, inbox, commands),
            summary: Summary::add(&root, inbox),
            notices: Notices::add(&root, inbox),
            filters: Filters::add(&root),
            tree: ResultTree::add(&root, inbox),
            card: Card::add(&root, inbox),
            plugin: plugin.clone(),
            root: root.clone(),
            selected: None,
            is_outdated: true,
            was_running: false,
        };
        dock.restyle(look);
        plugin.add_control_to_dock(DockSlot::RIGHT_UL, &root);
        root.connect("theme_changed", &inbox.posting(Action::ThemeChanged));
        if preferences::recall("introduced").is_none() {
            preferences::remember("introduced", 1);
            dock.bring_to_front();
        }
        dock
    }

    pub fn restyle(&mut self, look: &Look) {
        self.root.set_custom_minimum_size(Vector2::new(look.pixels(MIN_WIDTH) as f32, 0.0));
        self.toolbar.restyle(look);
        self.summary.restyle(look);
        self.notices.restyle(look);
        self.filters.restyle(look);
        self.tree.restyle(look);
        self.card.restyle(look);
        self.invalidate();
    }

    /// The model has changed.
    pub fn invalidate(&mut self) {
        self.is_outdated = true;
    }

    /// Called each frame, and costs next to nothing when nothing has changed.
    pub fn show(&mut self, model: &Model, progress: Option<&Progress>, look: &Look) {
        let is_running = progress.is_some();
        if let Some(filter) = self.filters.changed() {
            self.tree.set_filter(filter);
        }
        if std::mem::take(&mut self.is_outdated) | (std::mem::replace(&mut self.was_running, is_running) != is_running)
        {
            let tally = model.tally();
            self.toolbar.show(is_running);
            self.summary.show_score(&tally, is_running, look);
            self.filters.show(&tally);
            self.tree.invalidate(&tally, is_running);
            self.card.show(self.selected.as_ref().and_then(|key| model.find(key)), model, is_running, look);
        }
        self.summary.show_progress(progress);
        self.notices.show(&model.suite, look);
        self.tree.show(model, look);
        self.card.fit(self.root.get_size().y);
    }

    pub fn scope(&self) -> Scope {
        self.toolbar.scope()
    }

    pub fn selected(&self) -> Option<&MutantKey> {
        self.selected.as_ref()
    }

    /// Takes up the row that the user chose.
    pub fn pick(&mut self, model: &Model) -> Option<Pick> {
        let key = self.tree.selected()?;
        (self.selected, self.is_outdated) = (None, true);
        match key {
            Key::Script { path } => Some(Pick { path, line: None }),
            Key::Function { path, name } => {
                let mut mutants = model.scripts.get(&path)?.mutants(&path);
                let line = mutants.find(|shown| shown.entry.mutant.scope == name).map(|shown| shown.line());
                drop(mutants);
                Some(Pick { path, line })
            }
            Key::Group(key) | Key::Mutant(key) => {
                let line = Some(model.find(&key)?.line());
                Some(Pick { path: self.selected.insert(key).path.clone(), line })
            }
            Key::Placeholder => None,
        }
    }

    /// Selects a mutant, and scrolls to its row unless a filter hides it.
    pub fn reveal(&mut self, key: &MutantKey, model: &Model) {
        let Some(shown) = model.find(key) else { return };
        self.tree.reveal(shown);
        (self.selected, self.is_outdated) = (Some(key.clone()), true);
        self.bring_to_front();
    }

    pub fn focus_tree(&mut self) {
        self.tree.grab_focus();
    }

    pub fn bring_to_front(&mut self) {
        let Some(mut parent) = self.root.get_parent() else { return };
        // From Godot 4.6 on, an `EditorDock` wraps it.
        if parent.has_method("make_visible") {
            parent.call("make_visible", &[]);
        } else if let Ok(mut tabs) = parent.try_cast::<TabContainer>() {
            let tab = tabs.get_tab_idx_from_control(&self.root.clone().upcast::<Control>());
            tabs.set_current_tab(tab);
        }
    }
}

impl Drop for Dock {
    fn drop(&mut self) {
        self.plugin.remove_control_from_docks(&self.root);
        self.root.clone().free();
    }
}
