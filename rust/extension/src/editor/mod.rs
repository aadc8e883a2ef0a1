//! The dock and the gutter. Signals post an [`action::Action`], and [`app::App`] deals with them
//! once a frame, so that no handler ever runs inside another.

mod action;
mod app;
mod code;
mod commands;
mod context_menus;
mod dock;
mod errand;
mod job;
mod look;
mod model;
mod model_settings;
mod preferences;
mod task;
mod watcher;

use app::App;
use godot::classes::InputEvent;
use godot::prelude::*;

/// The child of `plugin.gd`. It is no `EditorPlugin`: Godot would add that one by itself whenever
/// the library is loaded, and the user could not disable it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
struct MutinyEditor {
    base: Base<Node>,
    /// Taken out while it works.
    app: Option<App>,
}

#[godot_api]
impl MutinyEditor {
    /// Returns what went wrong, or an empty string. It stops when it leaves the tree.
    #[func]
    fn start(&mut self, plugin: Gd<Node>, addon_dir: GString) -> GString {
        match App::new(plugin.cast(), addon_dir.to_string().into()) {
            Ok(app) => self.app = Some(app),
            Err(error) => return GString::from(&error.to_string()),
        }
        GString::new()
    }
}

#[godot_api]
impl INode for MutinyEditor {
    fn exit_tree(&mut self) {
        self.app = None;
    }

    fn process(&mut self, _delta: f64) {
        let Some(mut app) = self.app.take() else { return };
        // Godot draws frames from inside some calls, such as saving a scene, and so comes here again.
        let reentry = self.base_mut();
        app.tick();
        drop(reentry);
        self.app = Some(app);
    }

    fn shortcut_input(&mut self, event: Gd<InputEvent>) {
        if self.app.as_ref().is_some_and(|app| app.take_shortcut(&event))
            && let Some(mut viewport) = self.base().get_viewport()
        {
            viewport.set_input_as_handled();
        }
    }
}
