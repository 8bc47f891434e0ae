//! The bar above a task: where it is in its assignment, the way on, and the box for an answer.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::number::with_commas,
    model::{
        TaskPlace,
        assignment::{Ask, MAX_ANSWER_CHARACTERS, classwork::Page},
    },
};

use super::hand_in::OpenHandIn;
use crate::app::{
    progress::PlayerProgress,
    ui::{Panel, arrangement::Presentation, theme, widgets},
};

/// The answer's box is this much higher than a button. A longer answer scrolls, so that the board
/// keeps its place.
const ROOM_FOR_MORE_LINES: f32 = 32.0;

/// Opens a task of an assignment that is listed.
#[derive(Event)]
pub struct GoTo(pub TaskPlace);

pub(super) fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut progress: ResMut<PlayerProgress>,
    presentation: Res<Presentation>,
) {
    let Some(place) = panel.grid.document().assigned().cloned() else { return };
    let Some(workbook) = progress.classwork.workbook(&place.assignment) else { return };
    let assignment = workbook.assignment.clone();
    let Some(task) = assignment.tasks.get(place.task) else { return };
    // On a projector the class answers aloud.
    let has_box = task.ask != Ask::Drawing && !presentation.is_on;

    // A panel remembers its height, so there is one with a box and one without.
    let bar = egui::Panel::top(egui::Id::new(("assignment", has_box)));
    bar.resizable(false).frame(theme::bar(12, 5)).show(root, |ui| {
        if has_box && let Some(page) = progress.classwork.page_mut(&place) {
            answer_box(ui, page, task.ask, &place);
        }
        let tasks = assignment.tasks.len();
        let go_to = |task| GoTo(TaskPlace { task, ..place.clone() });
        ui.horizontal(|ui| {
            let is_first = place.task == 0;
            let is_last = place.task + 1 == tasks;
            let previous = format!("{} Previous", icon::CARET_LEFT);
            if way_button(ui, !is_first, icon::CARET_LEFT, &previous, "Previous task") {
                panel.commands.trigger(go_to(place.task - 1));
            }
            ui.label(format!("Task {} of {tasks}", place.task + 1));
            let next = format!("Next {}", icon::CARET_RIGHT);
            if way_button(ui, !is_last, icon::CARET_RIGHT, &next, "Next task") {
                panel.commands.trigger(go_to(place.task + 1));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let tip = "Put your name to your work, for your teacher";
                if !presentation.is_on && widgets::button(ui, icon::TRAY_ARROW_UP, "Hand in", tip) {
                    panel.commands.trigger(OpenHandIn(place.assignment.clone()));
                }
                if !theme::is_for_fingers(ui) {
                    ui.add(egui::Label::new(RichText::new(assignment.heading()).weak()).truncate());
                }
            });
        });
    });
}

/// A phone has room only for the `arrow`, and not for the whole `label`. Returns whether the button
/// was clicked.
fn way_button(ui: &mut Ui, is_enabled: bool, arrow: &str, label: &str, name: &str) -> bool {
    let text = if theme::is_for_fingers(ui) { arrow } else { label };
    let button = egui::Button::new(text).min_size(egui::Vec2::splat(widgets::height(ui)));
    let button = widgets::named(ui.add_enabled(is_enabled, button), name);
    button.on_hover_text("Your work on this task is kept").clicked()
}

fn answer_box(ui: &mut Ui, page: &mut Page, ask: Ask, place: &TaskPlace) {
    let mut answer = page.answer.get().clone();
    let edit = egui::TextEdit::multiline(&mut answer)
        // Each task has a box of its own, so that Undo in one cannot bring in another's text.
        .id_salt((&place.assignment, place.task))
        .char_limit(MAX_ANSWER_CHARACTERS)
        .desired_rows(2)
        .desired_width(f32::INFINITY);
    let edit = match ask {
        Ask::Printout { .. } => {
            edit.font(egui::TextStyle::Monospace).hint_text("Paste what your program prints")
        }
        _ => edit.hint_text("Your answer"),
    };
    let height = widgets::height(ui) + ROOM_FOR_MORE_LINES;
    let scroll = egui::ScrollArea::vertical().max_height(height);
    scroll.min_scrolled_height(height).show(ui, |ui| {
        widgets::text_box(ui, "Your answer", edit);
    });
    if answer.chars().count() >= MAX_ANSWER_CHARACTERS {
        let most = with_commas(MAX_ANSWER_CHARACTERS as u64);
        ui.colored_label(theme::WARNING, format!("This is full: it holds {most} characters."));
    }
    page.answer.set(answer);
}
