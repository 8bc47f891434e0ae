//! The palette, trails, and the size of the type.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{
        actions::Action,
        settings::Settings,
        ui::{Panel, widgets},
    },
    paint::Palette,
};

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut settings: ResMut<Settings>) {
    widgets::row(ui, "Palette", |ui| {
        let chosen = &mut settings.style.palette;
        widgets::drop_down(ui, "Palette", chosen.describe().0, "The colours to use", |ui| {
            for palette in Palette::ALL {
                let (name, about) = palette.describe();
                ui.selectable_value(chosen, palette, name).on_hover_text(about);
            }
        });
    });
    widgets::row(ui, "Show", |ui| {
        widgets::checkbox(ui, &mut settings.trails, "Trails")
            .on_hover_text("Cells leave a glow that fades");
        ui.add_space(8.0);
        ui.add_enabled_ui(panel.grid.snapshot().rule().is_some(), |ui| {
            widgets::checkbox(ui, &mut settings.preview, "Preview").on_hover_text(
                "Mark the next generation: a dot for each birth, a cross for each death",
            );
        });
    });
    widgets::row(ui, "Text", |ui| {
        panel.buttons(ui, &[Action::SmallerText, Action::UsualText, Action::LargerText]);
    });
    panel.buttons(ui, &[Action::Present, Action::HidePanel]);
}
