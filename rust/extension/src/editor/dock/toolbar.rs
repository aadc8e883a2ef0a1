//! Run, its scope, and the menu.

use super::widgets::{button, child};
use crate::editor::action::{Action, Inbox, handler};
use crate::editor::commands::{Command, Commands, Scope};
use crate::editor::look::Look;
use crate::editor::preferences::{self, Preference};
use godot::classes::control::SizeFlags;
use godot::classes::{Button, HBoxContainer, MenuButton, OptionButton, PopupMenu, VBoxContainer};
use godot::prelude::*;

/// They follow the preferences in the menu.
const MENU_COMMANDS: [Command; 4] =
    [Command::RunUndetected, Command::NextSurvivor, Command::PreviousSurvivor, Command::OpenReport];

pub struct Toolbar {
    run: Gd<Button>,
    scope: Gd<OptionButton>,
    suggest: Gd<Button>,
    menu: Gd<MenuButton>,
}

impl Toolbar {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox, commands: &Commands) -> Self {
        let row: Gd<HBoxContainer> = child(dock, "Toolbar");
        let mut run = button(&row, "Run", "Run", &inbox.posting(Action::Command(Command::Run)));
        run.set_shortcut(commands.shortcut(Command::Run));
        run.set_tooltip_text("Change the code one small step at a time, in a copy, and see whether the tests notice.");

        let mut scope: Gd<OptionButton> = child(&row, "Scope");
        Scope::ALL.iter().for_each(|each| scope.add_item(each.title()));
        scope.select(preferences::recall("scope").filter(|&place| place < Scope::ALL.len() as i32).unwrap_or(0));
        scope.set_h_size_flags(SizeFlags::EXPAND_FILL);
        scope.set_fit_to_longest_item(false);
        scope.set_clip_text(true);
        scope.set_tooltip_text("The code to mutate. Selected Files are those of the FileSystem dock.");
        scope.connect("item_selected", &handler(|place| preferences::remember("scope", place[0].to())));

        let mut suggest = button(&row, "Suggest", "", &inbox.posting(Action::Command(Command::Suggest)));
        suggest.set_theme_type_variation("FlatButton");
        suggest.set_tooltip_text(
            "Suggest mutants: send this scope's functions to a model, and save the bugs that it writes.\n\
             Choose the model in Editor Settings > Mutiny > Suggestions.",
        );

        let mut menu: Gd<MenuButton> = child(&row, "Menu");
        menu.set_flat(false);
        menu.set_theme_type_variation("FlatMenuButton");
        menu.set_tooltip_text("More options.");
        fill_menu(menu.get_popup().expect("a menu button has a menu"), inbox, commands);
        Self { run, scope, suggest, menu }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.run.set_button_icon(&look.icon("Play"));
        self.suggest.set_button_icon(&look.icon("PointLight2D"));
        self.menu.set_button_icon(&look.icon("GuiTabMenuHl"));
    }

    pub fn show(&mut self, is_running: bool) {
        self.run.set_disabled(is_running);
        self.suggest.set_disabled(is_running);
    }

    pub fn scope(&self) -> Scope {
        Scope::ALL[self.scope.get_selected().max(0) as usize]
    }
}

fn fill_menu(mut menu: Gd<PopupMenu>, inbox: &Inbox, commands: &Commands) {
    Preference::ALL.iter().for_each(|preference| menu.add_check_item(preference.title()));
    menu.add_separator();
    MENU_COMMANDS.iter().for_each(|&command| menu.add_shortcut(commands.shortcut(command)));

    let mut opening = menu.clone();
    let tick = move |_: &[&Variant]| {
        (0..).zip(Preference::ALL).for_each(|(item, preference)| opening.set_item_checked(item, preference.is_on()));
    };
    menu.connect("about_to_popup", &handler(tick));
    let choose = |item: &[&Variant]| {
        let item = item[0].to::<u32>() as usize;
        let Some(preference) = Preference::ALL.get(item) else {
            return MENU_COMMANDS.get(item - Preference::ALL.len() - 1).copied().map(Action::Command);
        };
        preference.set(!preference.is_on());
        Some(Action::PreferencesChanged)
    };
    menu.connect("index_pressed", &inbox.reading(choose));
}
