//! What can be asked for by name: in the command palette, in a menu, or by a shortcut.

use super::action::{Action, Inbox};
use super::preferences;
use godot::classes::{EditorCommandPalette, EditorInterface, InputEvent, InputEventKey, Shortcut};
use godot::global::Key;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Project,
    Script,
    Function,
    Files,
    Changed,
}

impl Scope {
    pub const ALL: [Self; 5] = [Self::Project, Self::Script, Self::Function, Self::Files, Self::Changed];

    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "Whole Project",
            Self::Script => "Current Script",
            Self::Function => "Function at Caret",
            Self::Files => "Selected Files",
            Self::Changed => "Changed Since Last Commit",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// With the scope that the dock shows.
    Run,
    RunScope(Scope),
    RunUndetected,
    /// With the scope that the dock shows.
    Suggest,
    Cancel,
    NextSurvivor,
    PreviousSurvivor,
    OpenReport,
}

impl Command {
    fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Run, Self::RunUndetected, Self::Cancel, Self::NextSurvivor, Self::PreviousSurvivor];
        others.into_iter().chain([Self::Suggest, Self::OpenReport]).chain(Scope::ALL.map(Self::RunScope))
    }

    pub fn title(self) -> String {
        match self {
            Self::Run => "Run".into(),
            Self::RunScope(scope) => format!("Run {}", scope.title()),
            Self::RunUndetected => "Run Undetected Again".into(),
            Self::Suggest => "Suggest Mutants".into(),
            Self::Cancel => "Cancel".into(),
            Self::NextSurvivor => "Next Survivor".into(),
            Self::PreviousSurvivor => "Previous Survivor".into(),
            Self::OpenReport => "Open Report".into(),
        }
    }

    fn setting(self) -> String {
        format!("mutiny/{}", self.title().to_lowercase().replace(' ', "_"))
    }

    /// With Shift and Alt.
    fn default_key(self) -> Option<Key> {
        match self {
            Self::Run => Some(Key::M),
            Self::NextSurvivor => Some(Key::J),
            Self::PreviousSurvivor => Some(Key::K),
            _ => None,
        }
    }

    fn register_shortcut(self) -> Gd<Shortcut> {
        let press = |key| {
            let mut event = InputEventKey::new_gd();
            event.set_keycode(key);
            event.set_shift_pressed(true);
            event.set_alt_pressed(true);
            event.to_variant()
        };
        let mut shortcut = Shortcut::new_gd();
        shortcut.set_name(&self.title());
        shortcut.set_events(&self.default_key().map(press).into_iter().collect::<VarArray>());
        let mut settings = preferences::settings();
        // Users can change a plugin's shortcuts from Godot 4.6 on.
        if settings.has_method("add_shortcut") {
            settings.call("add_shortcut", vslice![self.setting(), shortcut]);
            return settings.call("get_shortcut", vslice![self.setting()]).to();
        }
        shortcut
    }
}

/// The commands with their shortcuts. They are in the palette until this is dropped.
pub struct Commands {
    palette: Gd<EditorCommandPalette>,
    shortcuts: Vec<(Command, Gd<Shortcut>)>,
}

impl Commands {
    pub fn register(inbox: &Inbox) -> Self {
        let mut palette = EditorInterface::singleton().get_command_palette().expect("the editor has a palette");
        let shortcuts = Vec::from_iter(Command::all().map(|command| (command, command.register_shortcut())));
        for (command, shortcut) in &shortcuts {
            let (title, post) = (format!("Mutiny: {}", command.title()), inbox.posting(Action::Command(*command)));
            palette.add_command_ex(&title, &command.setting(), &post).shortcut_text(&shortcut.get_as_text()).done();
        }
        Self { palette, shortcuts }
    }

    pub fn shortcut(&self, wanted: Command) -> &Gd<Shortcut> {
        &self.shortcuts.iter().find(|(command, _)| *command == wanted).expect("each command has one").1
    }

    pub fn pressed(&self, event: &Gd<InputEvent>) -> Option<Command> {
        let matching = self.shortcuts.iter().find(|(_, shortcut)| shortcut.matches_event(event));
        matching.filter(|_| event.is_pressed() && !event.is_echo()).map(|(command, _)| *command)
    }
}

impl Drop for Commands {
    fn drop(&mut self) {
        if self.palette.is_instance_valid() {
            Command::all().for_each(|command| self.palette.remove_command(&command.setting()));
        }
    }
}
