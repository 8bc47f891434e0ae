//! The bar above the board: what the pattern is, or what the exercise asks.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Galley, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{Edit, Notes};

use crate::app::ui::{Embedded, Panel, arrangement::Arrangement, theme, widgets};

/// Some files carry a whole essay. More than this is laid out only when the user asks for More.
const BRIEF_CHARACTERS: usize = 420;
const MAX_CHARACTERS: usize = 20_000;
/// A brief caption has one line for each this many points of the screen's height, up to four.
const HEIGHT_FOR_A_LINE: f32 = 125.0;
/// The share of the screen's height that the notes may take before they scroll.
const MAX_SHARE: f32 = 0.36;
const USUAL_SIZE: f32 = 13.5;
/// An exercise's question is set in the largest of these sizes that shows all of it.
const QUESTION_SIZES: [f32; 4] = [14.0, 12.5, 11.0, 10.0];

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, embedded: Option<Res<Embedded>>) {
    let notes = panel.grid.document().notes.clone();
    let is_blank = notes.name.is_none() && notes.author.is_none() && notes.comments.is_empty();
    // A challenge has a bar of its own, and so has a tour.
    let has_own_bar = panel.grid.document().challenge.is_some() || !notes.tour.is_empty();
    // A raised sheet leaves room only for what the player must read.
    let is_crowded_out =
        Arrangement::of(root.ctx()) == Arrangement::RaisedSheet && notes.exercise.is_none();
    if is_blank || has_own_bar || is_crowded_out || embedded.is_some() {
        return;
    }
    // A panel remembers its height, so each caption has a panel of its own.
    let bar = egui::Panel::top(egui::Id::new(("caption", &notes.name)));
    bar.resizable(false).frame(theme::bar(12, 7)).show(root, |ui| {
        let id = ui.id().with(&notes.name);
        let mut is_expanded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let text = if is_expanded || notes.exercise.is_some() {
            lay_out_in_full(ui, &notes)
        } else {
            lay_out_briefly(ui, &notes)
        };

        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = if theme::is_for_fingers(ui) { 30.0 } else { 20.0 };
        ui.spacing_mut().button_padding.y = 0.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if is_expanded || text.is_cut {
                    let button = ui.button(if is_expanded { "Less" } else { "More" });
                    if button.on_hover_text("The pattern's notes").clicked() {
                        is_expanded = !is_expanded;
                    }
                }
                if notes.exercise.is_some() && Arrangement::of(ui.ctx()) != Arrangement::Bare {
                    let tip = "Keep the board, and go back to your own speed and colours";
                    if widgets::button(ui, icon::X, "End exercise", tip) {
                        panel.send(Edit::EndExercise);
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, &notes));
            });
        });
        comments(ui, text.galley);
        ui.data_mut(|data| data.insert_temp(id, is_expanded));
    });
}

fn title(ui: &mut Ui, notes: &Notes) {
    let name = notes.name.as_deref().unwrap_or("Untitled");
    ui.add(egui::Label::new(RichText::new(name).size(16.0)).truncate());
    if let Some(author) = &notes.author {
        ui.add(egui::Label::new(RichText::new(author).small().weak()).truncate());
    }
}

fn comments(ui: &mut Ui, galley: Arc<Galley>) {
    if galley.is_empty() {
        return;
    }
    let height = galley.size().y.min(max_height(ui));
    widgets::scrolling(ui, height, |ui| {
        ui.label(galley);
    });
}

fn max_height(ui: &Ui) -> f32 {
    ui.ctx().content_rect().height() * MAX_SHARE
}

/// The comments, ready to paint.
struct LaidOut {
    galley: Arc<Galley>,
    /// Whether some of the comments are left out.
    is_cut: bool,
}

fn lay_out_in_full(ui: &Ui, notes: &Notes) -> LaidOut {
    let text = joined(notes, '\n', MAX_CHARACTERS);
    let set_in = |size| typeset(ui, notes, &text, size, usize::MAX);
    if notes.exercise.is_some() {
        let mut choices = QUESTION_SIZES.into_iter().map(set_in);
        if let Some(galley) = choices.find(|galley| galley.size().y <= max_height(ui)) {
            return LaidOut { galley, is_cut: false };
        }
    }
    LaidOut { galley: set_in(USUAL_SIZE), is_cut: false }
}

fn lay_out_briefly(ui: &Ui, notes: &Notes) -> LaidOut {
    let mut text = joined(notes, ' ', BRIEF_CHARACTERS);
    let is_too_long = text.chars().count() == BRIEF_CHARACTERS;
    if is_too_long {
        let last_whole_word = text.rfind(' ').unwrap_or(text.len());
        text.replace_range(last_whole_word.., "…");
    }
    let affordable = (ui.ctx().content_rect().height() / HEIGHT_FOR_A_LINE) as usize;
    let lines = if theme::is_for_fingers(ui) { 2 } else { affordable.clamp(1, 4) };
    let galley = typeset(ui, notes, &text, USUAL_SIZE, lines);
    LaidOut { is_cut: is_too_long || galley.elided, galley }
}

/// The first `most` characters of the comments, with `separator` after each line.
fn joined(notes: &Notes, separator: char, most: usize) -> String {
    let mut characters = Vec::new();
    for line in notes.prose() {
        characters.extend(line.chars().take(most));
        characters.push(separator);
        if characters.len() >= most {
            break;
        }
    }
    characters.into_iter().take(most).collect()
}

fn typeset(ui: &Ui, notes: &Notes, text: &str, size: f32, most_lines: usize) -> Arc<Galley> {
    let font = egui::FontId::proportional(size);
    let ink = if notes.exercise.is_some() { theme::TEXT } else { theme::MUTED };
    let mut job =
        egui::text::LayoutJob::simple(text.trim().into(), font, ink, ui.available_width());
    job.wrap.max_rows = most_lines;
    ui.painter().layout_job(job)
}
