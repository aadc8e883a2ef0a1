//! The score, or the progress of a run in its place.

use super::widgets::{button, child, elastic_label};
use crate::editor::action::{Action, Inbox};
use crate::editor::commands::Command;
use crate::editor::job::Progress;
use crate::editor::look::Look;
use godot::classes::{Button, HBoxContainer, Label, ProgressBar, StyleBoxFlat, VBoxContainer};
use godot::prelude::*;
use mutiny_engine::Phase;
use mutiny_engine::results::{Status, Tally};
use std::time::Duration;

pub struct Summary {
    row: Gd<HBoxContainer>,
    score: Gd<Label>,
    caption: Gd<Label>,
    cancel: Gd<Button>,
    bar: Gd<ProgressBar>,
}

impl Summary {
    pub fn add(dock: &Gd<VBoxContainer>, inbox: &Inbox) -> Self {
        let row: Gd<HBoxContainer> = child(dock, "Summary");
        let (score, caption) = (child(&row, "Score"), elastic_label(&row, "Caption"));
        let mut cancel = button(&row, "Cancel", "", &inbox.posting(Action::Command(Command::Cancel)));
        cancel.set_theme_type_variation("FlatButton");
        cancel.set_tooltip_text("Cancel the run, and keep what was judged.");
        let mut bar: Gd<ProgressBar> = child(dock, "Bar");
        bar.set_show_percentage(false);
        bar.set_max(1.0);
        bar.set_step(0.001);
        Self { row, score, caption, cancel, bar }
    }

    pub fn restyle(&mut self, look: &Look) {
        self.score.add_theme_font_override("font", &look.font("bold"));
        self.score.add_theme_font_size_override("font_size", look.font_size() * 3 / 2);
        self.caption.add_theme_color_override("font_color", look.muted());
        self.cancel.set_button_icon(&look.icon("Stop"));
        // The same height with and without Cancel, so that the tree does not jump.
        self.row.set_custom_minimum_size(Vector2::new(0.0, look.pixels(40) as f32));
        self.bar.set_custom_minimum_size(Vector2::new(0.0, look.pixels(4) as f32));
    }

    pub fn show_score(&mut self, tally: &Tally, is_running: bool, look: &Look) {
        let score = tally.score().filter(|_| !is_running);
        self.row.set_visible(is_running || tally.total() > 0);
        self.bar.set_visible(is_running || tally.total() > 0);
        self.cancel.set_visible(is_running);
        self.score.set_visible(score.is_some());
        self.score.set_text(&score.map(mutiny_report::percent).unwrap_or_default());
        let track = look.muted().with_alpha(0.15);
        let (fill, rest) = match score {
            Some(_) => (look.status_color(Status::Killed), look.status_color(Status::Survived)),
            None => (look.color("accent_color"), track),
        };
        self.bar.add_theme_stylebox_override("fill", &stripe(fill, look));
        self.bar.add_theme_stylebox_override("background", &stripe(rest, look));
        if is_running {
            return;
        }
        let (detected, pending) = (tally.detected(), tally.count(Status::Pending));
        self.caption.set_text(&match (score, pending) {
            (Some(_), _) => format!("{detected} of {} detected", detected + tally.undetected()),
            (None, 0) => "No mutant counts towards a score".into(),
            (None, _) => format!("No score yet: {pending} still to judge"),
        });
        let judged = 1.0 - pending as f64 / tally.total().max(1) as f64;
        self.bar.set_value(score.map_or(judged, |percent| percent / 100.0));
    }

    pub fn show_progress(&mut self, progress: Option<&Progress>) {
        let Some(progress) = progress else { return };
        let (done, total) = (progress.done(), progress.total);
        self.caption.set_text(&match (progress.phase, progress.time_left()) {
            _ if progress.is_cancelling => "Cancelling...".into(),
            (Some(Phase::Judge), Some(left)) => format!("Judged {done} of {total}, {} left", roughly(left)),
            (Some(Phase::Judge), None) => format!("Judged {done} of {total}"),
            (Some(phase), _) => format!("{phase}..."),
            (None, _) => "Starting...".into(),
        });
        self.bar.set_value(done as f64 / total.max(1) as f64);
    }
}

fn stripe(color: Color, look: &Look) -> Gd<StyleBoxFlat> {
    let mut style = StyleBoxFlat::new_gd();
    style.set_bg_color(color);
    style.set_corner_radius_all(look.pixels(2));
    style
}

fn roughly(time: Duration) -> String {
    match time.as_secs() + 1 {
        seconds @ ..90 => format!("{seconds} s"),
        seconds @ ..5400 => format!("{} min", seconds.div_ceil(60)),
        seconds => format!("{:.1} h", seconds as f64 / 3600.0),
    }
}
