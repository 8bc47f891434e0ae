//! Random, with its coverage and seed.

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use lifelab_core::life::Coverage;

use crate::app::{
    actions::Action,
    settings::Settings,
    ui::{Panel, widgets},
};

/// Changing the coverage or the seed makes that soup at once.
pub fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut settings: ResMut<Settings>) {
    if panel.grid.document().challenge.is_some() {
        return;
    }
    widgets::row(ui, "Coverage", |ui| {
        let mut percent = (settings.coverage.share() * 100.0).round() as u8;
        let slider = Slider::new(&mut percent, 0..=100).smart_aim(false);
        let slider = widgets::slider(ui, "Coverage", widgets::PERCENT_WIDTH, slider);
        let slider = slider.on_hover_text("The share of a random board that starts alive");
        if slider.changed() {
            settings.coverage = Coverage::new(f64::from(percent) / 100.0);
        }
        if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
            panel.send(settings.soup());
        }
        ui.label(format!("{percent}%"));
    });
    widgets::row(ui, "Seed", |ui| {
        let tip = "The same seed and coverage always give the same board";
        let width = ui.available_width() - 104.0;
        let typed = widgets::field(ui, "Seed", settings.seed.to_string(), width, tip);
        let parse = |text: String| {
            text.trim().parse().map_err(|_| format!("{text:?} is not a seed: type a whole number"))
        };
        if let Some(seed) = typed.and_then(|text| panel.accept(parse(text))) {
            settings.seed = seed;
            panel.send(settings.soup());
        }
        panel.buttons(ui, &[Action::NewSoup]);
    });
}
