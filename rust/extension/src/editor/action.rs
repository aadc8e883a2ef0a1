//! What the user did, queued until the next frame.

use super::commands::Command;
use super::model::MutantKey;
use godot::prelude::*;
use mutiny_engine::results::Test;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone)]
pub enum Action {
    Command(Command),
    /// Run these files and folders.
    RunPaths(Vec<String>),
    /// A row of the tree was clicked.
    RowPicked,
    MarkerClicked(Vec<MutantKey>),
    OpenTest(Test),
    RerunSelected,
    IgnoreSelected {
        reason: String,
    },
    AcceptSelected {
        reason: String,
    },
    Saved {
        path: String,
    },
    /// Scripts on disk may differ from what was last read.
    FilesChanged,
    PreferencesChanged,
    ThemeChanged,
}

#[derive(Clone, Default)]
pub struct Inbox(Rc<RefCell<VecDeque<Action>>>);

impl Inbox {
    pub fn post(&self, action: Action) {
        self.0.borrow_mut().push_back(action);
    }

    pub fn next(&self) -> Option<Action> {
        self.0.borrow_mut().pop_front()
    }

    pub fn forget_saves(&self) {
        self.0.borrow_mut().retain(|action| !matches!(action, Action::Saved { .. }));
    }

    /// A callable that posts what `read` makes of its arguments.
    pub fn reading(&self, read: impl Fn(&[&Variant]) -> Option<Action> + 'static) -> Callable {
        let inbox = self.clone();
        handler(move |arguments| read(arguments).into_iter().for_each(|action| inbox.post(action)))
    }

    pub fn posting(&self, action: Action) -> Callable {
        self.reading(move |_| Some(action.clone()))
    }
}

pub fn handler(handle: impl FnMut(&[&Variant]) + 'static) -> Callable {
    // gdext keeps unbound callables for a hot reload, and warns about them when the editor quits.
    Callable::from_fn("Mutiny", handle).bind(&[Variant::nil()])
}

/// Connections to objects that outlive the plugin. Dropping it undoes them.
#[derive(Default)]
pub struct Connections(Vec<(Gd<Object>, &'static str, Callable)>);

impl Connections {
    /// Does nothing where this version of Godot lacks the signal.
    pub fn add<T: Inherits<Object>>(&mut self, source: &Gd<T>, signal: &'static str, callable: Callable) {
        let mut source = source.clone().upcast::<Object>();
        if source.has_signal(signal) {
            source.connect(signal, &callable);
            self.0.push((source, signal, callable));
        }
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        for (source, signal, callable) in self.0.iter_mut().filter(|(source, ..)| source.is_instance_valid()) {
            source.disconnect(*signal, &*callable);
        }
    }
}
