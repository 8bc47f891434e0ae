//! The palette, what is drawn besides the cells, the size of the type, and the view.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use lifelab_core::paint::Palette;

use super::places;
use crate::{
    app::{
        actions::Action,
        settings::Settings,
        ui::{Panel, parts::draw, widgets},
    },
    play::Envelope,
    shell::WishForLessMotion,
};

pub fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    draw(world, ui, choices);
    draw(world, ui, places::show);
}

fn choices(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    envelope: Res<Envelope>,
    wish: Res<WishForLessMotion>,
) {
    widgets::row(ui, "Palette", |ui| {
        let chosen = &mut settings.style.palette;
        widgets::drop_down(ui, "Palette", chosen.describe().0, "The colours to use", |ui| {
            for palette in Palette::ALL {
                let (name, about) = palette.describe();
                ui.selectable_value(chosen, palette, name).on_hover_text(about);
            }
        });
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        widgets::checkbox(ui, &mut settings.trails, "Trails")
            .on_hover_text("Cells leave a glow that fades");
        widgets::checkbox(ui, &mut settings.preview, "Preview").on_hover_text(
            "Mark the next generation: a dot for each birth or move, a cross for each death",
        );
        let tip = "Shade every cell that a run has touched. It stays through Reset and edits, for aiming. Switch it off to wipe it (E)";
        widgets::checkbox(ui, &mut settings.envelope, "Envelope").on_hover_text(tip);
    });
    if panel.grid.snapshot().rule().is_some_and(|rule| rule.icons().is_some()) {
        widgets::checkbox(ui, &mut settings.icons, "Icons")
            .on_hover_text("Close up, draw each state as the picture that its rule file has");
    }
    if envelope.is_full() {
        widgets::note(ui, "This run has outgrown the envelope, which shows its beginning.");
    }
    widgets::row(ui, "Text", |ui| {
        panel.buttons(ui, &[Action::SmallerText, Action::UsualText, Action::LargerText]);
    });
    panel.buttons(ui, &[Action::Present, Action::HidePanel]);
    // If the system asks for less motion, there is nothing left to choose.
    if !wish.0 {
        widgets::checkbox(ui, &mut settings.less_motion, "Less motion")
            .on_hover_text("No gliding, fading, confetti or moving pictures");
    }
}
