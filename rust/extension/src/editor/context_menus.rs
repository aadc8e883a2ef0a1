//! Entries in the context menus of the FileSystem dock and the code view, from Godot 4.4 on.

use super::action::{Action, Inbox, handler};
use super::code;
use super::commands::{Command, Scope};
use super::look::Look;
use godot::classes::{ClassDb, EditorPlugin, GDScript};
use godot::prelude::*;

const CLASS: &str = "EditorContextMenuPlugin";

/// Godot 4.3 lacks the base class, so this can be neither a Rust class nor a file of the addon.
const SOURCE: &str = "@tool
extends EditorContextMenuPlugin
var fill: Callable
func _popup_menu(paths: PackedStringArray) -> void:
	fill.call(self, paths)
";

type Entries = fn(&PackedStringArray) -> Vec<(&'static str, Action)>;

/// The entries are there until this is dropped.
pub struct ContextMenus {
    plugin: Gd<EditorPlugin>,
    menus: Vec<Variant>,
}

impl ContextMenus {
    pub fn add(mut plugin: Gd<EditorPlugin>, inbox: &Inbox) -> Self {
        let slots: [(&str, Entries); 2] =
            [("CONTEXT_SLOT_FILESYSTEM", for_files), ("CONTEXT_SLOT_SCRIPT_EDITOR_CODE", for_code)];
        let classes = ClassDb::singleton();
        let known = slots.into_iter().filter(|(slot, _)| classes.class_has_integer_constant(CLASS, *slot));
        let add = |(slot, entries)| {
            let menu = menu(entries, inbox.clone());
            plugin.call("add_context_menu_plugin", vslice![classes.class_get_integer_constant(CLASS, slot), menu]);
            menu
        };
        Self { menus: known.map(add).collect(), plugin }
    }
}

impl Drop for ContextMenus {
    fn drop(&mut self) {
        for menu in &self.menus {
            self.plugin.call("remove_context_menu_plugin", std::slice::from_ref(menu));
        }
    }
}

fn menu(entries: Entries, inbox: Inbox) -> Variant {
    let fill = handler(move |arguments| {
        for (title, action) in entries(&arguments[1].to()) {
            arguments[0].call("add_context_menu_item", vslice![title, inbox.posting(action), Look::logo()]);
        }
    });
    let mut script = GDScript::new_gd();
    script.set_source_code(SOURCE);
    script.reload();
    let menu = script.instantiate(&[]);
    menu.call("set", vslice!["fill", fill]);
    menu
}

fn for_files(paths: &PackedStringArray) -> Vec<(&'static str, Action)> {
    let paths = code::mutable(paths);
    Vec::from_iter((!paths.is_empty()).then_some(("Run Mutiny", Action::RunPaths(paths))))
}

fn for_code(_: &PackedStringArray) -> Vec<(&'static str, Action)> {
    let entries = [("Run Mutiny on Function", Scope::Function), ("Run Mutiny on Script", Scope::Script)];
    let entries = entries.map(|(title, scope)| (title, Action::Command(Command::RunScope(scope))));
    if code::Buffer::current().is_some() { entries.into() } else { Vec::new() }
}
