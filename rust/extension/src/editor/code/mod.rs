//! Godot's script editor: what is open in it, and going to, changing and saving code.

mod gutter;
mod gutters;
mod tooltip;

pub use gutters::Gutters;

use super::preferences;
use godot::classes::{CodeEdit, EditorInterface, MenuButton, Script, ScriptEditor, ScriptEditorBase};
use godot::prelude::*;
use mutiny_engine::results::{ScriptResults, Test};
use mutiny_mutate::{TextEdit, ignore_edit};

/// A `.gd` file that is open in the script editor.
pub struct Buffer {
    /// Relative to the project.
    pub path: String,
    pub tab: Gd<ScriptEditorBase>,
    pub view: Gd<CodeEdit>,
}

impl Buffer {
    pub fn current() -> Option<Self> {
        let path = script_path(&script_editor().get_current_script()?.upcast())?;
        let tab = script_editor().get_current_editor()?;
        Some(Self { path, view: tab.get_base_editor()?.try_cast().ok()?, tab })
    }

    /// Shows the script, and the line if one is given. `None` if it went to an external editor.
    pub fn open(path: &str, line: Option<u32>) -> Option<Self> {
        let script = try_load::<Script>(&format!("res://{path}")).ok()?;
        let mut editor = EditorInterface::singleton();
        if preferences::is_on("text_editor/external/use_external_editor") {
            editor.edit_script_ex(&script).line(line.unwrap_or(1) as i32).done();
            return None;
        }
        editor.set_main_screen_editor("Script");
        editor.edit_script(&script);
        let mut buffer = Self::current().filter(|buffer| buffer.path == path)?;
        line.into_iter().for_each(|line| buffer.go_to(line));
        Some(buffer)
    }

    pub fn open_test(test: &Test) {
        let Some(mut buffer) = Self::open(&test.file, None) else { return };
        let function = test.name.split(':').next().unwrap_or_default();
        let Some(script) = buffer.parse() else { return };
        if let Some(scope) = script.scopes().iter().find(|scope| scope.name == function) {
            buffer.go_to(scope.first_line);
        }
    }

    pub fn text(&self) -> String {
        self.view.get_text().to_string()
    }

    /// From 1.
    pub fn caret_line(&self) -> u32 {
        self.view.get_caret_line() as u32 + 1
    }

    pub fn function_at_caret(&self) -> Option<String> {
        Some(self.parse()?.scope_at(self.caret_line())?.name.clone())
    }

    /// Writes the comment that sets a mutant aside. Returns false if the text no longer has the mutant.
    pub fn ignore(&mut self, saved: &ScriptResults, id: &str, reason: &str) -> bool {
        let Some(script) = saved.read_again(&self.path, &self.text()) else { return false };
        let Some(mutant) = script.mutants().iter().find(|mutant| mutant.id == id) else { return false };
        let line = mutant.location.start.line;
        self.go_to(line);
        ignore_edit(script.source(), line, &mutant.operator, reason).iter().for_each(|edit| self.apply(edit));
        true
    }

    /// As one step of the editor's undo.
    fn apply(&mut self, edit: &TextEdit) {
        let (text, line) = (self.text(), edit.location.start.line as i32 - 1);
        // Godot counts characters, and a location counts UTF-16 units.
        let column = |offset: usize| text[..offset].chars().rev().take_while(|&letter| letter != '\n').count() as i32;
        self.view.begin_complex_operation();
        self.view.remove_text(line, column(edit.span.start), line, column(edit.span.end));
        self.view.insert_text(&edit.replacement, line, column(edit.span.start));
        self.view.end_complex_operation();
    }

    fn parse(&self) -> Option<mutiny_mutate::Script> {
        mutiny_mutate::Script::parse(&self.path, self.text().as_bytes()).ok()
    }

    fn go_to(&mut self, line: u32) {
        let line = (line as i32).min(self.view.get_line_count()) - 1;
        self.view.remove_secondary_carets();
        self.view.deselect();
        self.view.unfold_line(line);
        self.view.set_caret_line(line);
        let column = self.view.get_first_non_whitespace_column(line);
        self.view.set_caret_column(column);
        // A view that was just opened has no size yet.
        self.view.call_deferred("center_viewport_to_caret", &[]);
    }
}

pub fn script_editor() -> Gd<ScriptEditor> {
    EditorInterface::singleton().get_script_editor().expect("the editor has a script editor")
}

/// Relative to the project, if the resource is a `.gd` file in it.
pub fn script_path(resource: &Gd<Resource>) -> Option<String> {
    resource.get_path().to_string().strip_prefix("res://").filter(|path| path.ends_with(".gd")).map(String::from)
}

/// The scripts and folders among the FileSystem dock's paths.
pub fn mutable(paths: &PackedStringArray) -> Vec<String> {
    paths
        .as_slice()
        .iter()
        .map(GString::to_string)
        .filter(|path| path.ends_with(".gd") || path.ends_with('/'))
        .collect()
}

/// Saves the unsaved scripts, if Godot would before running the game.
pub fn save_before_running() {
    const SAVE_ALL: &str = "Save All";
    if !preferences::is_on("run/auto_save/save_before_running") {
        return;
    }
    // Plugins have no call for this, so choose File > Save All. Old versions translate its name.
    let names = [SAVE_ALL.into(), script_editor().tr(SAVE_ALL)];
    let buttons = script_editor().find_children_ex("*").type_("MenuButton").owned(false).done();
    for mut menu in buttons.iter_shared().filter_map(|button| button.cast::<MenuButton>().get_popup()) {
        let is_save_all = |&item: &i32| menu.get_item_shortcut(item).is_some_and(|key| names.contains(&key.get_name()));
        if let Some(item) = (0..menu.get_item_count()).find(is_save_all) {
            let id = menu.get_item_id(item);
            menu.emit_signal("id_pressed", vslice![id]);
            return;
        }
    }
}
