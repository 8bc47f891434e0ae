//! The bar above a stop of the tour: what there is to see, what to do, and the way on.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    circuit::Formulas,
    model::{
        Edit, Notes,
        tour::{Stop, Tour},
    },
};

use super::Visit;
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
const MAX_TYPED: usize = 10_000;
const BUILD_WIDTH: f32 = 76.0;

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, mut visit: ResMut<Visit>) {
    let Visit { tour: Some(tour), typed, is_done, is_folded, .. } = &mut *visit else { return };
    let Some((at, stop)) = tour.at.zip(tour.stop()) else { return };
    let is_crowded_out = *is_folded || Arrangement::of(root.ctx()) == Arrangement::RaisedSheet;

    // A panel remembers its height, so each stop has a panel of its own.
    let bar = egui::Panel::top(egui::Id::new(("tour", at, is_crowded_out)));
    bar.resizable(false).frame(theme::bar(12, 7)).show(root, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| heading(ui, &mut panel, tour, at, *is_done, is_folded));
        if is_crowded_out {
            return;
        }
        let height = ui.ctx().content_rect().height() * MAX_SHARE;
        let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]).max_height(height);
        scroll.min_scrolled_height(height).show(ui, |ui| words(ui, stop, *is_done));
        if stop.takes_formulas {
            formula_box(ui, &mut panel, at, typed);
        }
    });
}

fn heading(
    ui: &mut Ui,
    panel: &mut Panel,
    tour: &Tour,
    at: usize,
    is_done: bool,
    is_folded: &mut bool,
) {
    let is_narrow = ui.available_width() < NARROW;
    let is_bare = Arrangement::of(ui.ctx()) == Arrangement::Bare;
    let side = widgets::height(ui);
    let square = |ui: &mut Ui, icon: &str, name: &str| {
        let response = widgets::sized(ui, side, Button::new(icon));
        widgets::named(response, name).on_hover_text(name).clicked()
    };

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !is_bare && square(ui, icon::X, "End the tour") {
            let notes = Notes { tour: Vec::new(), ..Notes::clone(&panel.grid.document().notes) };
            panel.send(Edit::SetNotes(Arc::new(notes)));
        }
        if let Some(next) = tour.stops.get(at + 1) {
            let text = if is_narrow {
                icon::CARET_RIGHT.into()
            } else {
                format!("Next {}", icon::CARET_RIGHT)
            };
            let button = Button::new(text).selected(is_done).min_size(egui::Vec2::splat(side));
            if widgets::named(ui.add(button), "Next stop").on_hover_text(&next.title).clicked() {
                go_to(panel, at + 1, None);
            }
        }
        if at > 0 && square(ui, icon::CARET_LEFT, "Previous stop") {
            go_to(panel, at - 1, None);
        }
        list_of_stops(ui, panel, tour, at);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            title(ui, &tour.stops[at].title, is_folded);
        });
    });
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

fn list_of_stops(ui: &mut Ui, panel: &mut Panel, tour: &Tour, at: usize) {
    let button = ui.add(Button::new(format!("{} of {}", at + 1, tour.stops.len())).frame(false));
    let button = widgets::named(button, "All stops").on_hover_text("Go to any stop");
    egui::Popup::menu(&button).show(|ui| {
        let height = ui.ctx().content_rect().height() * LIST_SHARE;
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(
            ui,
            |ui| {
                for (index, stop) in tour.stops.iter().enumerate() {
                    if ui.selectable_label(index == at, &stop.title).clicked() {
                        go_to(panel, index, None);
                    }
                }
            },
        );
    });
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

fn formula_box(ui: &mut Ui, panel: &mut Panel, at: usize, typed: &mut String) {
    let mut is_asked_for = false;
    ui.horizontal(|ui| {
        let width = ui.available_width() - BUILD_WIDTH - 3.0 * ui.spacing().item_spacing.x;
        let edit = egui::TextEdit::singleline(typed).code_editor().lock_focus(false);
        let output =
            widgets::text_box(ui, "Formulas", edit.char_limit(MAX_TYPED).desired_width(width));
        let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
        let is_clicked =
            widgets::wide_button(ui, icon::WRENCH, "Build", "Build these formulas. Enter");
        is_asked_for = is_clicked || (output.response.lost_focus() && is_entered);
    });

    // A formula is wrong for as long as it is being typed, so only Build brings up a message.
    let id = ui.id().with("refused formulas");
    if is_asked_for {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    if ui.data(|data| data.get_temp::<String>(id)).as_ref() != Some(typed) {
        return;
    }
    match Formulas::parse(typed) {
        Ok(_) if is_asked_for => go_to(panel, at, Some(typed.clone())),
        Ok(_) => {}
        Err(error) => {
            let excerpt = RichText::new(error.excerpt).monospace().color(theme::ERROR);
            ui.add(egui::Label::new(excerpt).extend());
            ui.label(
                RichText::new(format!("That will not do: {}.", error.why)).color(theme::ERROR),
            );
        }
    }
}

fn go_to(panel: &mut Panel, stop: usize, formulas: Option<String>) {
    panel.send(Edit::Visit { stop, formulas });
    panel.send(PlaybackRequest::Start);
}
