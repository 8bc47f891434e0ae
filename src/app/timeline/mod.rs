//! The timeline, and jumping to a generation.

mod graph;
#[cfg(test)]
mod tests;

use std::num::NonZeroU64;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{Error, number},
    model::Mode,
};

use super::ui::{AddUi, Page};
use crate::{
    app::{
        settings::Settings,
        ui::{Panel, widgets},
    },
    play::PlaybackRequest,
};

/// The room that the step size takes beside Go to, and how much of that is its label.
const STEP_WIDTH: f32 = 116.0;
const STEP_LABEL_WIDTH: f32 = 44.0;
const GRAPH_HEIGHT: f32 = 136.0;

pub(super) fn plugin(app: &mut App) {
    let tab = Page {
        icon: icon::CHART_LINE,
        title: "Time",
        tip: "Scrub back, jump ahead, and the graph",
    };
    app.add_page(tab, show);
}

pub fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut settings: ResMut<Settings>) {
    widgets::row(ui, "Timeline", |ui| timeline(ui, &mut panel));

    let has_step = panel.grid.mode() == Mode::Life;
    let mut step_needs_a_row = false;
    widgets::row(ui, "Go to", |ui| {
        if has_step && both_fit(ui, &panel) {
            go_to(ui, &mut panel, ui.available_width() - STEP_WIDTH);
            ui.weak("Step");
            step_size(ui, &mut panel);
        } else {
            go_to(ui, &mut panel, ui.available_width());
            step_needs_a_row = has_step;
        }
    });
    let mut graph_height = GRAPH_HEIGHT;
    if step_needs_a_row {
        widgets::row(ui, "Step", |ui| step_size(ui, &mut panel));
        // The graph gives up the room, so that the page needs no scrolling.
        graph_height -= widgets::height(ui) + ui.spacing().item_spacing.y;
    }

    widgets::checkbox(ui, &mut settings.pause_when_settled, "Pause once it has settled")
        .on_hover_text("Stop at the generation from which the pattern only repeats itself");
    graph::show(ui, panel.grid.session().samples(), graph_height);
}

fn timeline(ui: &mut Ui, panel: &mut Panel) {
    // A slider works in floats, which hold a distance along the timeline better than its ends.
    let span = panel.grid.session().timeline().span();
    let first = *span.start();
    let length = span.end() - first;
    let mut along = panel.grid.snapshot().generation().saturating_sub(first);
    let slider = egui::Slider::new(&mut along, 0..=length.max(1))
        .smart_aim(false)
        .clamping(egui::SliderClamping::Edits);
    let slider = ui.add_enabled_ui(length > 0, |ui| widgets::slider(ui, "Timeline", 0.0, slider));
    let tip = "Drag to any generation since the last edit";
    if slider.inner.on_hover_text(tip).on_disabled_hover_text(tip).changed() {
        panel.send(PlaybackRequest::GoTo(first + along.min(length)));
    }
}

/// Whether the generation and the step size can share the row and still show every digit.
fn both_fit(ui: &Ui, panel: &Panel) -> bool {
    let generation = panel.grid.snapshot().generation().to_string();
    let step = panel.playback.step(panel.grid.session()).to_string();
    widgets::field_width(ui, &generation) <= ui.available_width() - STEP_WIDTH
        && widgets::field_width(ui, &step) <= STEP_WIDTH - STEP_LABEL_WIDTH
}

fn go_to(ui: &mut Ui, panel: &mut Panel, width: f32) {
    let now = panel.grid.snapshot().generation();
    let tip = "A generation, such as 5000, 1e6 or 2^30, or a distance, such as +35328. Press Enter to go there";
    if let Some(typed) = widgets::field(ui, "Go to", now.to_string(), width, tip)
        && let Some(generation) = panel.accept(destination(&typed, now))
    {
        panel.send(PlaybackRequest::GoTo(generation));
    }
}

fn step_size(ui: &mut Ui, panel: &mut Panel) {
    let step = panel.playback.step(panel.grid.session()).to_string();
    let tip = "The generations that Step, Back and each beat of a run take, such as 30 or 2^24";
    if let Some(typed) = widgets::field(ui, "Step size", step, ui.available_width(), tip)
        && let Some(step) = panel.accept(number::parse_positive(&typed))
        && let Some(step) = NonZeroU64::new(step)
    {
        panel.send(PlaybackRequest::SetStep(step));
    }
}

/// The generation that `text` names. With a sign in front, it is a distance from `now`.
fn destination(text: &str, now: u64) -> Result<u64, String> {
    if let Some(distance) = text.trim().strip_prefix('+') {
        now.checked_add(number::parse(distance)?).ok_or(Error::Generations.to_string())
    } else if let Some(distance) = text.trim().strip_prefix('-') {
        Ok(now.saturating_sub(number::parse(distance)?))
    } else {
        number::parse(text)
    }
}
