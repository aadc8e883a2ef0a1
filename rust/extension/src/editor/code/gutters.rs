//! Keeps a gutter on each open script, and the model's placements in step with its text.

use super::Buffer;
use super::gutter::Gutter;
use crate::editor::action::Inbox;
use crate::editor::look::Look;
use crate::editor::model::Model;
use crate::editor::task::Task;
use mutiny_engine::results::Placement;
use std::sync::Arc;

pub struct Gutters {
    inbox: Inbox,
    /// The current script's comes first.
    open: Vec<Gutter>,
    following: Task<Followed>,
}

struct Followed {
    path: String,
    load: u64,
    text: Arc<str>,
    placements: Vec<Placement>,
}

impl Gutters {
    pub fn new(inbox: Inbox) -> Self {
        Self { inbox, open: Vec::new(), following: Task::idle() }
    }

    /// Returns whether it changed the model.
    pub fn tick(&mut self, model: &mut Model, look: &Look) -> bool {
        self.open.retain(Gutter::is_open);
        if let Some(current) = Buffer::current() {
            self.put_first(current);
        }
        let has_changed = self.finish_following(model);
        for gutter in &mut self.open {
            gutter.notice_edits();
        }
        if !self.following.is_busy() {
            self.start_following(model);
        }
        // One a frame is enough, since only one is in view.
        self.open.iter_mut().any(|gutter| gutter.paint_if_needed(model, look));
        has_changed
    }

    pub fn repaint(&mut self) {
        self.open.iter_mut().for_each(Gutter::invalidate);
    }

    fn put_first(&mut self, buffer: Buffer) {
        // A script that was moved keeps its view, but not its results.
        self.open.retain(|gutter| gutter.buffer.view != buffer.view || gutter.buffer.path == buffer.path);
        match self.open.iter().position(|gutter| gutter.buffer.view == buffer.view) {
            Some(place) => self.open.swap(0, place),
            None => self.open.insert(0, Gutter::attach(buffer, &self.inbox)),
        }
    }

    fn start_following(&mut self, model: &Model) {
        let behind = self.open.iter().find_map(|gutter| {
            let script = model.scripts.get(&gutter.buffer.path).filter(|script| script.text != gutter.text)?;
            Some((gutter.buffer.path.clone(), gutter.text.clone(), script.saved.clone(), script.load))
        });
        if let Some((path, text, saved, load)) = behind {
            self.following = Task::start(move || Followed { placements: saved.follow(&path, &text), path, load, text });
        }
    }

    fn finish_following(&mut self, model: &mut Model) -> bool {
        let Some(Ok(Followed { path, load, text, placements })) = self.following.take() else { return false };
        let script = model.scripts.get_mut(&path).filter(|script| script.load == load);
        script.map(|script| script.place(text, placements)).is_some()
    }
}
