//! Personal choices, which live in Editor Settings.

use godot::classes::{EditorInterface, EditorSettings};
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Preference {
    RunOnSave,
    ShowKilledLines,
    TintLines,
}

impl Preference {
    pub const ALL: [Self; 3] = [Self::RunOnSave, Self::ShowKilledLines, Self::TintLines];

    pub fn register_all() {
        for preference in Self::ALL {
            let default = preference == Self::TintLines;
            if !settings().has_setting(preference.name()) {
                preference.set(default);
            }
            settings().set_initial_value(preference.name(), &default.to_variant(), false);
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::RunOnSave => "Run on Save",
            Self::ShowKilledLines => "Show Killed Lines",
            Self::TintLines => "Tint Lines",
        }
    }

    pub fn is_on(self) -> bool {
        is_on(self.name())
    }

    pub fn set(self, is_on: bool) {
        settings().set_setting(self.name(), &is_on.to_variant());
    }

    fn name(self) -> &'static str {
        match self {
            Self::RunOnSave => "mutiny/runs/run_on_save",
            Self::ShowKilledLines => "mutiny/gutter/show_killed_lines",
            Self::TintLines => "mutiny/gutter/tint_lines",
        }
    }
}

pub fn settings() -> Gd<EditorSettings> {
    EditorInterface::singleton().get_editor_settings().expect("the editor has settings")
}

pub fn is_on(name: &str) -> bool {
    settings().get_setting(name).booleanize()
}

/// What the editor remembers for this project, outside its version control.
pub fn recall(key: &str) -> Option<i32> {
    let value = settings().get_project_metadata_ex("mutiny", key).default(&(-1).to_variant()).done();
    value.try_to().ok().filter(|&value| value >= 0)
}

pub fn remember(key: &str, value: i32) {
    settings().set_project_metadata("mutiny", key, &value.to_variant());
}
