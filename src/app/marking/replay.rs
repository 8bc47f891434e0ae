//! One pupil's attempt on the board, and the bar that leads on to the next or back to the table.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::BoardId;

use super::{signs::is_attempt, state::Marking};
use crate::{
    app::ui::{AddUi, Panel, Slot, theme, widgets},
    play::{FileRequest, PlaybackRequest},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replaying>().add_observer(replay).add_ui(Slot::Caption, show);
}

/// Runs the drawing in this row and this column of the table.
#[derive(Event, Clone, Copy)]
pub(super) struct Replay {
    pub row: usize,
    pub task: usize,
}

#[derive(Resource, Default)]
struct Replaying(Option<OnShow>);

struct OnShow {
    board: BoardId,
    attempt: Replay,
    /// Whose attempt it is, and its result.
    words: String,
}

fn replay(
    attempt: On<Replay>,
    marking: Res<Marking>,
    mut shown: ResMut<Replaying>,
    mut panel: Panel,
) {
    let row = &marking.table.rows()[attempt.row];
    let mark = &row.marks[attempt.task];
    let (Some(assignment), Some(drawing)) = (marking.assignment(), &mark.drawing) else { return };
    let opened = assignment.tasks[attempt.task].document_with(drawing);
    let Some(document) = panel.accept(opened) else { return };

    let words = format!("{}: {}", row.heading(), mark.in_brief());
    shown.0 = Some(OnShow { board: document.id, attempt: *attempt, words });
    panel.send(FileRequest::Open(document.into()));
    panel.send(PlaybackRequest::Start);
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    shown: Res<Replaying>,
    mut marking: ResMut<Marking>,
) {
    let Some(OnShow { board, attempt, words }) = &shown.0 else { return };
    if *board != panel.grid.document().id {
        return;
    }
    let mut later_rows = marking.table.rows().iter().enumerate().skip(attempt.row + 1);
    let next = later_rows.find(|(_, row)| row.marks.get(attempt.task).is_some_and(is_attempt));
    let next = next.map(|(row, _)| Replay { row, ..*attempt });

    egui::Panel::top("replay").resizable(false).frame(theme::bar(12, 5)).show(root, |ui| {
        ui.horizontal(|ui| {
            if widgets::button(ui, icon::TABLE, "Marks", "Back to the table") {
                marking.is_open = true;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let tip = "The next attempt at this task";
                if let Some(next) = next
                    && widgets::button(ui, icon::CARET_RIGHT, "Next pupil", tip)
                {
                    panel.commands.trigger(next);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(words).truncate());
                });
            });
        });
    });
}
