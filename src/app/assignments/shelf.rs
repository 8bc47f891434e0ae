//! The pupil's assignments, at the top of the list of challenges.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    Challenge, Digest, TaskPlace,
    assignment::{Ask, Task, classwork::Workbook},
};

use super::{hand_in::OpenHandIn, strip::GoTo};
use crate::app::{
    challenges::menu::CloseChallenges,
    progress::PlayerProgress,
    ui::{result, theme, widgets},
};

/// The least width of a task's tile, and its height, in points.
const TILE: egui::Vec2 = egui::vec2(110.0, 58.0);

#[derive(Default)]
pub(super) struct Shelf {
    /// The assignment that the pupil has been asked about removing.
    removing: Option<Digest>,
    /// Each task's challenge, by assignment and place, so that it is read only once.
    challenges: HashMap<(Digest, usize), Option<Arc<Challenge>>>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut progress: ResMut<PlayerProgress>,
    mut shelf: Local<Shelf>,
    mut commands: Commands,
) {
    let mut removed = None;
    for (id, workbook) in progress.classwork.listed() {
        ui.push_id(id, |ui| {
            shelf.heading(ui, id, workbook, &mut commands);
            if shelf.removing.as_ref() != Some(id) {
                shelf.tiles(ui, id, workbook, &mut commands);
            } else if shelf.confirms_removal(ui) {
                removed = Some(id.clone());
            }
        });
        ui.add_space(6.0);
    }
    if let Some(id) = removed {
        progress.classwork.remove(&id);
    }
}

impl Shelf {
    fn heading(&mut self, ui: &mut Ui, id: &Digest, workbook: &Workbook, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::square_button(ui, icon::TRASH, "Remove assignment") {
                    self.removing = Some(id.clone());
                }
                let tip = "Put your name to your work, for your teacher";
                if widgets::button(ui, icon::TRAY_ARROW_UP, "Hand in", tip) {
                    commands.trigger(CloseChallenges);
                    commands.trigger(OpenHandIn(id.clone()));
                }
                let tasks = workbook.assignment.tasks.len();
                ui.weak(format!("{} of {tasks}", workbook.count_done()));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let title = RichText::new(workbook.assignment.heading()).size(15.0);
                    ui.add(egui::Label::new(title.color(theme::WARNING)).truncate());
                });
            });
        });
    }

    fn confirms_removal(&mut self, ui: &mut Ui) -> bool {
        ui.label("Remove this assignment, with your drawings and answers? This cannot be undone.");
        let answers = [("Keep it", "Nothing changes"), ("Remove it", "Your work on it goes too")];
        let answer = result::buttons(ui, &answers);
        if answer.is_some() {
            self.removing = None;
        }
        answer == Some(1)
    }

    fn tiles(&mut self, ui: &mut Ui, id: &Digest, workbook: &Workbook, commands: &mut Commands) {
        let gap = ui.spacing().item_spacing.x;
        let room = ui.available_width() + gap - 2.0;
        let columns = (room / (TILE.x + gap)).floor().max(1.0);
        let width = (room / columns - gap).floor();
        ui.horizontal_wrapped(|ui| {
            for (index, task) in workbook.assignment.tasks.iter().enumerate() {
                let stars = self.stars(id, index, workbook);
                if tile(ui, width, task, stars, workbook.is_done(index)).clicked() {
                    commands.trigger(CloseChallenges);
                    commands.trigger(GoTo(TaskPlace { assignment: id.clone(), task: index }));
                }
            }
        });
    }

    fn stars(&mut self, id: &Digest, task: usize, workbook: &Workbook) -> u8 {
        let Some(best) = workbook.page(task).and_then(|page| page.best.as_ref()) else { return 0 };
        let read = || workbook.assignment.tasks[task].document().ok()?.challenge;
        let challenge = self.challenges.entry((id.clone(), task)).or_insert_with(read);
        challenge.as_ref().map_or(0, |challenge| challenge.stars(best.score))
    }
}

fn tile(ui: &mut Ui, width: f32, task: &Task, stars: u8, is_done: bool) -> egui::Response {
    let (place, response) = ui.allocate_exact_size(egui::vec2(width, TILE.y), egui::Sense::click());
    let painter = ui.painter();
    painter.rect_filled(place, 8, if response.hovered() { theme::CONTROL } else { theme::WELL });

    let font = egui::FontId::proportional(13.0);
    let mut title =
        egui::text::LayoutJob::simple(task.title(), font.clone(), theme::TEXT, width - 8.0);
    title.halign = Align::Center;
    title.wrap.max_rows = 2;
    let title = painter.layout_job(title);
    let top = place.center_top() + egui::vec2(0.0, 20.0 - title.size().y / 2.0);
    painter.galley(top, title, theme::TEXT);

    let foot = place.center_bottom() - egui::vec2(0.0, 12.0);
    let state = if task.ask == Ask::Drawing {
        result::stars(painter, foot, 6.5, stars);
        format!("{stars} of 3 stars")
    } else {
        let (sign, words, ink) = if is_done {
            (icon::CHECK_CIRCLE, "answered", theme::ACCENT)
        } else {
            (icon::PENCIL_SIMPLE_LINE, "to answer", theme::MUTED)
        };
        painter.text(foot, egui::Align2::CENTER_CENTER, format!("{sign} {words}"), font, ink);
        words.into()
    };
    widgets::named(response, &format!("{}, {state}", task.title()))
}
