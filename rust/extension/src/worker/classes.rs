//! Keeps Mutiny's classes out of the tests' way. GUT writes a script that names every class which can
//! be instantiated, and one that was loaded after Godot started is no name that GDScript knows.

use super::MutinyWorker;
use godot::classes::{ClassDb, Engine};
use godot::prelude::*;

/// `runners/worker.gd` takes the worker from here, since it cannot instantiate one.
const HANDOVER: &str = "mutiny_worker";

pub fn install() {
    let classes = ClassDb::singleton();
    for class in classes.get_class_list().as_slice() {
        if class.to_string().starts_with("Mutiny") && classes.can_instantiate(&StringName::from(class)) {
            unregister(&StringName::from(class));
        }
    }
    Engine::singleton().set_meta(HANDOVER, &Gd::from_object(MutinyWorker::default()).to_variant());
}

fn unregister(class: &StringName) {
    // SAFETY: this library registered the class, and no instance or subclass of it exists.
    unsafe {
        godot::sys::interface_fn!(classdb_unregister_extension_class)(godot::sys::get_library(), class.string_sys());
    }
}
