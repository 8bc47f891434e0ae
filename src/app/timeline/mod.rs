//! The timeline, and jumping to a generation.

mod graph;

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

pub(super) fn plugin(app: &mut App) {
    let tab = Page {
        icon: icon::CHART_LINE,
        title: "Time",
        tip: "Scrub back, jump ahead, and the graph",
    };
    app.add_page(tab, show);
}

pub fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut settings: ResMut<Settings>) {
    let (span, now) = (panel.grid.session().timeline().span(), panel.grid.snapshot().generation());
    widgets::row(ui, "Timeline", |ui| {
        // A slider works in floats, which hold a distance along the timeline better than its ends.
        let (first, length) = (*span.start(), span.end() - span.start());
        let mut along = now.saturating_sub(first);
        let slider = egui::Slider::new(&mut along, 0..=length.max(1))
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits);
        let slider =
            ui.add_enabled_ui(length > 0, |ui| widgets::slider(ui, "Timeline", 0.0, slider));
        let tip = "Drag to any generation since the last edit";
        if slider.inner.on_hover_text(tip).on_disabled_hover_text(tip).changed() {
            panel.send(PlaybackRequest::GoTo(first + along.min(length)));
        }
    });
    widgets::row(ui, "Go to", |ui| {
        let has_step = panel.grid.mode() == Mode::Life;
        let width = ui.available_width() - if has_step { 116.0 } else { 0.0 };
        let tip = "A generation, such as 5000, 1e6 or 2^30, or a distance, such as +35328. Press Enter to go there";
        let typed = widgets::field(ui, "Go to", now.to_string(), width, tip);
        if let Some(generation) = typed.and_then(|text| panel.accept(destination(&text, now))) {
            panel.send(PlaybackRequest::GoTo(generation));
        }
        if has_step {
            ui.weak("Step");
            let tip =
                "The generations that Step, Back and each beat of a run take, such as 30 or 2^24";
            let step = panel.playback.step(panel.grid.session()).to_string();
            let typed = widgets::field(ui, "Step size", step, ui.available_width(), tip);
            let step = typed.and_then(|text| panel.accept(number::parse_positive(&text)));
            if let Some(step) = step.and_then(NonZeroU64::new) {
                panel.send(PlaybackRequest::SetStep(step));
            }
        }
    });
    widgets::checkbox(ui, &mut settings.pause_when_settled, "Pause once it has settled")
        .on_hover_text("Stop at the generation from which the pattern only repeats itself");
    graph::show(ui, panel.grid.session().samples());
}

fn destination(text: &str, now: u64) -> Result<u64, String> {
    match text.trim().split_at_checked(1) {
        Some(("+", distance)) => {
            now.checked_add(number::parse(distance)?).ok_or(Error::Generations.to_string())
        }
        Some(("-", distance)) => Ok(now.saturating_sub(number::parse(distance)?)),
        _ => number::parse(text),
    }
}
