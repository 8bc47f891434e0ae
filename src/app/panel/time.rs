//! The timeline, and jumping to a generation.

use bevy_egui::egui::{self, Ui};

use super::{Panel, widgets};
use crate::simulation::{Command, count};

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    let (span, now) = (panel.grid.session().timeline.span(), panel.grid.world().generation());
    widgets::row(ui, "Timeline", |ui| {
        // A slider works in floats, which hold a distance along the timeline better than its ends.
        let (first, length) = (*span.start(), span.end() - span.start());
        let mut along = now.saturating_sub(first);
        let slider = egui::Slider::new(&mut along, 0..=length.max(1))
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits);
        let slider = ui.add_enabled_ui(length > 0, |ui| widgets::slider(ui, 0.0, slider)).inner;
        let tip = "Drag to any generation since the last edit";
        if slider.on_hover_text(tip).on_disabled_hover_text(tip).changed() {
            panel.send(Command::GoTo(first + along.min(length)));
        }
    });
    widgets::row(ui, "Go to", |ui| {
        let tip = "A generation, such as 5000, 1e6 or 2^30. Press Enter to go there";
        let typed = widgets::field(ui, "generation", now.to_string(), ui.available_width(), tip);
        if let Some(generation) = typed.and_then(|text| panel.accept(count::parse(&text))) {
            panel.send(Command::GoTo(generation));
        }
    });
    let mut pause = panel.grid.pauses_when_settled();
    if widgets::checkbox(ui, &mut pause, "Pause once it has settled")
        .on_hover_text("Stop at the generation from which the pattern only repeats itself")
        .changed()
    {
        panel.send(Command::PauseWhenSettled(pause));
    }
}
