//! The bar above a stop of the tour: what there is to see, what to do, and the way on.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::{
    Edit, Notes,
    tour::{Stop, Tour},
};

use super::{Visit, formulas::OwnFormulas};
use crate::{
    app::ui::{Panel, arrangement::Arrangement, theme, widgets},
    play::PlaybackRequest,
};

/// The share of the screen's height that the words may take before they scroll.
const MAX_SHARE: f32 = 0.3;
/// The same for the list of stops.
const LIST_SHARE: f32 = 0.8;
/// Below this width the words are smaller, and Next has only its icon.
const NARROW: f32 = 480.0;

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, mut visit: ResMut<Visit>) {
    let Visit { tour: Some(tour), own, is_done, is_folded, .. } = &mut *visit else { return };
    let Some(at) = tour.at else { return };
    let stop = &tour.stops[at];
    let is_crowded_out = *is_folded || Arrangement::of(root.ctx()) == Arrangement::RaisedSheet;

    // A panel remembers its height, so each stop has a panel of its own.
    let bar = egui::Panel::top(egui::Id::new(("tour", at, is_crowded_out)));
    bar.resizable(false).frame(theme::bar(12, 7)).show(root, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(chosen) = ways_on(ui, &mut panel, tour, at, *is_done) {
                    go_to(&mut panel, own, chosen);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    title(ui, &stop.title, is_folded);
                });
            });
        });
        if is_crowded_out {
            return;
        }
        let height = ui.ctx().content_rect().height() * MAX_SHARE;
        widgets::scrolling(ui, height, |ui| words(ui, stop, *is_done));
        own.show_box(ui, &mut panel, at);
    });
}

/// The buttons at the right of the title, from right to left. Gives the stop that one leads to.
fn ways_on(ui: &mut Ui, panel: &mut Panel, tour: &Tour, at: usize, is_done: bool) -> Option<usize> {
    let is_narrow = ui.available_width() < NARROW;
    let can_end = Arrangement::of(ui.ctx()) != Arrangement::Bare;
    let mut chosen = None;

    if can_end && widgets::square_button(ui, icon::X, "End the tour") {
        let notes = Notes { tour: Vec::new(), ..Notes::clone(&panel.grid.document().notes) };
        panel.send(Edit::SetNotes(Arc::new(notes)));
    }
    if let Some(next) = tour.stops.get(at + 1) {
        let word = if is_narrow { "" } else { "Next " };
        let button = Button::new(format!("{word}{}", icon::CARET_RIGHT)).selected(is_done);
        let button = ui.add(button.min_size(egui::Vec2::splat(widgets::height(ui))));
        if widgets::named(button, "Next stop").on_hover_text(&next.title).clicked() {
            chosen = Some(at + 1);
        }
    }
    if at > 0 && widgets::square_button(ui, icon::CARET_LEFT, "Previous stop") {
        chosen = Some(at - 1);
    }
    list_of_stops(ui, tour, at).or(chosen)
}

fn title(ui: &mut Ui, title: &str, is_folded: &mut bool) {
    let icon = if *is_folded { icon::CARET_DOWN } else { icon::CARET_UP };
    let tip =
        if *is_folded { "Show the words" } else { "Hide the words, to see more of the board" };
    let button = Button::new(RichText::new(format!("{title} {icon}")).size(16.0));
    let response = widgets::named(ui.add(button.frame(false).truncate()), title);
    if response.on_hover_text(tip).clicked() {
        *is_folded = !*is_folded;
    }
}

/// Gives the stop that was chosen.
fn list_of_stops(ui: &mut Ui, tour: &Tour, at: usize) -> Option<usize> {
    let button = ui.add(Button::new(format!("{} of {}", at + 1, tour.stops.len())).frame(false));
    let button = widgets::named(button, "All stops").on_hover_text("Go to any stop");
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        let height = ui.ctx().content_rect().height() * LIST_SHARE;
        let scroll = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        scroll.show(ui, |ui| {
            for (index, stop) in tour.stops.iter().enumerate() {
                if ui.selectable_label(index == at, &stop.title).clicked() {
                    chosen = Some(index);
                }
            }
        });
    });
    chosen
}

fn words(ui: &mut Ui, stop: &Stop, is_done: bool) {
    let size = if ui.available_width() < NARROW { 12.5 } else { 14.0 };
    ui.label(RichText::new(&stop.text).size(size).color(theme::TEXT));
    if stop.task.is_empty() {
        return;
    }
    let task = if is_done {
        format!("{} Done: {}", icon::CHECK_CIRCLE, stop.task)
    } else {
        format!("{} {}", icon::HAND_POINTING, stop.task)
    };
    let ink = if is_done { theme::ACCENT } else { theme::WARNING };
    ui.label(RichText::new(task).size(size).color(ink));
}

/// Goes to a stop, with the formulas that the visitor has built there, if any.
fn go_to(panel: &mut Panel, own: &OwnFormulas, stop: usize) {
    panel.send(Edit::Visit { stop, formulas: own.built_at(stop) });
    panel.send(PlaybackRequest::Start);
}
