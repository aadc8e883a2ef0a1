//! The markers of one open script. Godot loses icons on undo and tints on each validation, so
//! they are always painted afresh from the model.

use super::Buffer;
use super::tooltip::Tooltip;
use crate::editor::action::{Action, Connections, Inbox, handler};
use crate::editor::look::{Look, status_title};
use crate::editor::model::{Model, MutantKey, Shown};
use crate::editor::preferences::Preference;
use godot::classes::text_edit::GutterType;
use godot::classes::{CodeEdit, Engine, Texture2D};
use godot::prelude::*;
use mutiny_engine::results::Status;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

const NAME: &str = "mutiny";
/// Odd enough to tell our tints from those of Godot and of other plugins.
const TINT_ALPHA: f32 = 0.0903;

/// Dropping it takes the gutter and the tints away.
pub struct Gutter {
    pub buffer: Buffer,
    pub text: Arc<str>,
    is_disturbed: Rc<Cell<bool>>,
    /// The script's revision as last painted, with 0 for no results.
    painted: Option<u64>,
    /// What was last marked, so that a marker stays while its mutant is judged again.
    marked: HashMap<String, Status>,
    tooltip: Tooltip,
    _connections: Connections,
}

struct Mark<'a> {
    mutant: Shown<'a>,
    status: Status,
    is_stale: bool,
}

impl Gutter {
    pub fn attach(mut buffer: Buffer, inbox: &Inbox) -> Self {
        let view = &mut buffer.view;
        let index = view.get_gutter_count();
        view.add_gutter();
        view.set_gutter_name(index, NAME);
        view.set_gutter_type(index, GutterType::ICON);
        view.set_gutter_draw(index, false);

        let is_disturbed = Rc::new(Cell::new(false));
        let flag = is_disturbed.clone();
        let disturb = handler(move |_| flag.set(true));
        let mut connections = Connections::default();
        for signal in ["text_changed", "text_set", "theme_changed", "_fold_line_updated"] {
            connections.add(view, signal, disturb.clone());
        }
        connections.add(&buffer.tab, "edited_script_changed", disturb);
        let (clicked, path) = (view.clone(), buffer.path.clone());
        connections.add(
            view,
            "gutter_clicked",
            inbox.reading(move |at| click(&clicked, &path, at[0].to(), at[1].to())),
        );
        let tooltip = Tooltip::attach(view);
        let text = buffer.text().into();
        Self { buffer, text, is_disturbed, painted: None, marked: HashMap::new(), tooltip, _connections: connections }
    }

    pub fn is_open(&self) -> bool {
        self.buffer.view.is_instance_valid()
    }

    pub fn invalidate(&mut self) {
        self.painted = None;
    }

    pub fn notice_edits(&mut self) {
        if self.is_disturbed.take() {
            self.text = self.buffer.text().into();
            self.invalidate();
        }
    }

    /// Returns whether it painted. It waits until the model has caught up with the text.
    pub fn paint_if_needed(&mut self, model: &Model, look: &Look) -> bool {
        let path = self.buffer.path.clone();
        let script = model.scripts.get(&path);
        let revision = Some(script.map_or(0, |script| script.revision));
        if self.painted == revision || script.is_some_and(|script| script.text != self.text) {
            return false;
        }
        self.painted = revision;
        let Some(index) = index_in(&self.buffer.view) else { return false };
        let marks = self.marks(script.into_iter().flat_map(|script| script.mutants(&path)));
        let width = self.buffer.view.get_line_height();
        self.buffer.view.set_gutter_width(index, width);
        self.buffer.view.set_gutter_draw(index, script.is_some());
        self.clear(index);
        let is_tinted = Preference::TintLines.is_on();
        for (&line, marks) in &marks {
            self.mark(line, index, marks, is_tinted, look);
        }
        self.tooltip.set_texts(marks.iter().map(|(&line, marks)| (line, describe(marks))).collect());
        true
    }

    /// By line, from 0, with the most telling first.
    fn marks<'a>(&mut self, mutants: impl Iterator<Item = Shown<'a>>) -> HashMap<i32, Vec<Mark<'a>>> {
        let shows_killed = Preference::ShowKilledLines.is_on();
        let before = std::mem::take(&mut self.marked);
        let mut lines = HashMap::<i32, Vec<Mark>>::new();
        for mutant in mutants {
            let id = &mutant.entry.mutant.id;
            let earlier = before.get(id.as_str()).filter(|_| mutant.status == Status::Pending);
            let status = earlier.copied().unwrap_or(mutant.status);
            if let Some(line) = mutant.place.line
                && (status.is_undetected() || shows_killed && status.is_detected())
            {
                self.marked.insert(id.to_string(), status);
                let is_stale = mutant.place.is_stale || earlier.is_some();
                lines.entry(line as i32 - 1).or_default().push(Mark { mutant, status, is_stale });
            }
        }
        lines.values_mut().for_each(|marks| marks.sort_by_key(|mark| (mark.status.is_detected(), mark.status)));
        lines
    }

    fn mark(&mut self, line: i32, index: i32, marks: &[Mark], is_tinted: bool, look: &Look) {
        let (view, Mark { status, is_stale, .. }) = (&mut self.buffer.view, &marks[0]);
        let ids: PackedStringArray =
            marks.iter().map(|mark| GString::from(mark.mutant.entry.mutant.id.as_str())).collect();
        view.set_line_gutter_metadata(line, index, &ids.to_variant());
        view.set_line_gutter_icon(line, index, look.status_icon(*status, *is_stale));
        view.set_line_gutter_clickable(line, index, true);
        if is_tinted && !is_stale && view.get_line_background_color(line).a == 0.0 {
            view.set_line_background_color(line, look.status_color(*status).with_alpha(TINT_ALPHA));
        }
    }

    fn clear(&mut self, index: i32) {
        let view = &mut self.buffer.view;
        for line in 0..view.get_line_count() {
            if view.is_line_gutter_clickable(line, index) {
                view.set_line_gutter_metadata(line, index, &Variant::nil());
                view.set_line_gutter_icon(line, index, Gd::<Texture2D>::null_arg());
                view.set_line_gutter_clickable(line, index, false);
            }
            if view.get_line_background_color(line).a == TINT_ALPHA {
                view.set_line_background_color(line, Color::TRANSPARENT_BLACK);
            }
        }
    }
}

impl Drop for Gutter {
    fn drop(&mut self) {
        let Some(index) = self.is_open().then(|| index_in(&self.buffer.view)).flatten() else { return };
        self.clear(index);
        // Godot checks the gutter's index against the number of lines, and so objects in a tiny script.
        let mut engine = Engine::singleton();
        let was_printing = engine.is_printing_error_messages();
        engine.set_print_error_messages(was_printing && index < self.buffer.view.get_line_count());
        self.buffer.view.remove_gutter(index);
        engine.set_print_error_messages(was_printing);
    }
}

/// Other plugins' gutters come and go, so the index cannot be kept.
pub fn index_in(view: &Gd<CodeEdit>) -> Option<i32> {
    (0..view.get_gutter_count()).find(|&index| view.get_gutter_name(index) == NAME)
}

fn click(view: &Gd<CodeEdit>, path: &str, line: i32, index: i32) -> Option<Action> {
    let index = index_in(view).filter(|&ours| ours == index)?;
    let ids = view.get_line_gutter_metadata(line, index).try_to::<PackedStringArray>().ok()?;
    let keys = ids.as_slice().iter().map(|id| MutantKey { path: path.into(), id: id.to_string() });
    Some(Action::MarkerClicked(keys.collect()))
}

fn describe(marks: &[Mark]) -> String {
    let line = |Mark { mutant, status, is_stale }: &Mark| {
        let change = mutiny_report::change_in_words(&mutant.entry.mutant, &mutant.script.saved.source);
        format!("{}: {change}", status_title(*status, *is_stale))
    };
    Vec::from_iter(marks.iter().map(line)).join("\n")
}
