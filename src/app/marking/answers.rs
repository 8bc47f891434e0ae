//! The page with a whole class's work on one task, one pupil under another.

use bevy_egui::egui::{self, Align, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::marking::{Mark, Outcome, Row, Status, Table};

use super::{replay::Replay, signs::sign_of, state::Reading};
use crate::app::ui::{theme, widgets};

/// The characters of one answer that are shown. The CSV has all of it.
const MAX_SHOWN_ANSWER: usize = 4000;

/// Gives the attempt that the teacher wants replayed, if they ask for one.
pub(super) fn show(
    ui: &mut Ui,
    table: &Table,
    reading: &mut Option<Reading>,
    height: f32,
) -> Option<Replay> {
    let Reading { task, first_row } = (*reading)?;
    // The list scrolls to that row only once.
    *reading = Some(Reading { task, first_row: None });
    let top = ui.cursor().top();
    ui.horizontal(|ui| {
        if widgets::button(ui, icon::ARROW_LEFT, "All tasks", "Back to the table") {
            *reading = None;
        }
        let heading = RichText::new(format!("{}. {}", task + 1, table.tasks[task])).size(16.0);
        ui.add(egui::Label::new(heading).truncate());
    });
    let height = height - (ui.cursor().top() - top);
    let mut replay = None;
    let scroll = egui::ScrollArea::vertical().id_salt(task).auto_shrink([false, true]);
    scroll.min_scrolled_height(height).max_height(height).show(ui, |ui| {
        for (index, row) in table.rows().iter().enumerate() {
            let Some(mark) = row.marks.get(task) else { continue };
            let card =
                theme::well().show(ui, |ui| ui.push_id(index, |ui| answer(ui, row, mark)).inner);
            if first_row == Some(index) {
                card.response.scroll_to_me(Some(Align::Min));
            }
            if card.inner {
                replay = Some(Replay { row: index, task });
            }
        }
    });
    replay
}

/// Returns whether the teacher has asked to see the pupil's board.
fn answer(ui: &mut Ui, row: &Row, mark: &Mark) -> bool {
    ui.set_width(ui.available_width());
    let heading = ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::ACCENT, row.heading());
        if row.status == Status::Earlier {
            ui.weak("(an earlier hand-in)");
        }
        if mark.outcome != Outcome::Answered {
            let (words, ink) = sign_of(mark);
            ui.colored_label(ink, words);
        }
        let has_board = mark.drawing.is_some() && mark.outcome != Outcome::Unreadable;
        has_board && widgets::button(ui, icon::PLAY, "Replay", "Run this pupil's board")
    });
    if !mark.message.is_empty() {
        ui.weak(&mark.message);
    }
    let text = format!("{:.MAX_SHOWN_ANSWER$}", mark.answer);
    if mark.outcome == Outcome::Answered {
        ui.label(text);
    } else if !text.is_empty() {
        ui.collapsing("The printout", |ui| ui.monospace(text));
    }
    heading.inner
}
