//! The wanderers' controls.

use bevy_egui::egui::{self, Ui};

use super::{Panel, pattern, widgets};
use crate::simulation::Edit;

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    widgets::row(ui, "Turning", |ui| {
        let mut percent = panel.grid.world().swarm().map_or(0, |swarm| swarm.state.turn_percent);
        let slider = widgets::slider(ui, 42.0, egui::Slider::new(&mut percent, 0..=100));
        if slider
            .on_hover_text("The chance that a wanderer takes a random direction after each step")
            .changed()
        {
            panel.send(Edit::SetTurnChance(percent));
        }
        ui.label(format!("{percent}%"));
    });
    pattern::random(ui, panel);
}
