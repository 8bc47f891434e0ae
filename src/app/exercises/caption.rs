//! The bar above the board: what the pattern is, or what the exercise asks.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{Edit, Notes};

use crate::app::{
    persistence::Embedded,
    ui::{Panel, arrangement::Arrangement, theme, widgets},
};

/// Some files carry a whole essay; more than this is laid out only on request.
const BRIEF_CHARACTERS: usize = 420;
const MAX_CHARACTERS: usize = 20_000;
/// The share of the screen's height that the notes may take before they scroll.
const MAX_SHARE: f32 = 0.36;
/// A question is set in the largest of these that shows all of it.
const SIZES: [f32; 4] = [14.0, 12.5, 11.0, 10.0];

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, embedded: Option<Res<Embedded>>) {
    let notes = panel.grid.document().notes.clone();
    let is_blank = notes.name.is_none() && notes.author.is_none() && notes.comments.is_empty();
    // A challenge has a bar of its own.
    if is_blank || embedded.is_some() || panel.grid.document().challenge.is_some() {
        return;
    }
    // A panel remembers its height, so each caption has its own.
    egui::Panel::top(egui::Id::new(("caption", &notes.name)))
        .resizable(false)
        .frame(theme::bar(12, 7))
        .show(root, |ui| {
            let id = ui.id().with(&notes.name);
            let mut is_expanded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
            let (comments, is_cut) = lay_out(ui, &notes, is_expanded || notes.exercise.is_some());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = if theme::is_for_fingers(ui) { 30.0 } else { 20.0 };
            ui.spacing_mut().button_padding.y = 0.0;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if is_expanded || is_cut {
                        let button = ui.button(if is_expanded { "Less" } else { "More" });
                        is_expanded ^= button.on_hover_text("The pattern's notes").clicked();
                    }
                    if notes.exercise.is_some() && Arrangement::of(ui.ctx()) != Arrangement::Bare {
                        let tip = "Keep the board, and go back to your own speed and colours";
                        if widgets::button(ui, icon::X, "End exercise", tip) {
                            let ended = Notes {
                                exercise: None,
                                comments: Vec::new(),
                                ..Notes::clone(&notes)
                            };
                            panel.send(Edit::SetNotes(ended.into()));
                        }
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, &notes));
                });
            });
            if !comments.is_empty() {
                let height = comments.size().y.min(ui.ctx().content_rect().height() * MAX_SHARE);
                let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
                scroll
                    .min_scrolled_height(height)
                    .max_height(height)
                    .show(ui, |ui| ui.label(comments));
            }
            ui.data_mut(|data| data.insert_temp(id, is_expanded));
        });
}

/// The comments, and whether some of them are left out.
fn lay_out(ui: &Ui, notes: &Notes, in_full: bool) -> (std::sync::Arc<egui::Galley>, bool) {
    let (separator, most) = if in_full { ('\n', MAX_CHARACTERS) } else { (' ', BRIEF_CHARACTERS) };
    let all = notes.prose().flat_map(|line| line.chars().chain([separator]).collect::<Vec<_>>());
    let mut text: String = all.take(most).collect();
    let is_cut = !in_full && text.chars().count() == most;
    if is_cut {
        text = format!("{}…", text.rsplit_once(' ').map_or(&*text, |(words, _)| words));
    }
    let room = ui.ctx().content_rect().height();
    let brief_rows = if theme::is_for_fingers(ui) { 2 } else { (room as usize / 125).clamp(1, 4) };
    let set_in = |size: f32| {
        let (font, width) = (egui::FontId::proportional(size), ui.available_width());
        let ink = if notes.exercise.is_some() { theme::TEXT } else { theme::MUTED };
        let mut job = egui::text::LayoutJob::simple(text.trim().into(), font, ink, width);
        job.wrap.max_rows = if in_full { usize::MAX } else { brief_rows };
        ui.painter().layout_job(job)
    };
    let fitting = SIZES.into_iter().map(set_in).find(|galley| galley.size().y <= room * MAX_SHARE);
    let galley = fitting.filter(|_| notes.exercise.is_some()).unwrap_or_else(|| set_in(13.5));
    let is_cut = is_cut || galley.elided;
    (galley, is_cut)
}

fn title(ui: &mut Ui, notes: &Notes) {
    let name = notes.name.as_deref().unwrap_or("Untitled");
    ui.add(egui::Label::new(RichText::new(name).size(16.0)).truncate());
    if let Some(author) = &notes.author {
        ui.add(egui::Label::new(RichText::new(author).small().weak()).truncate());
    }
}
