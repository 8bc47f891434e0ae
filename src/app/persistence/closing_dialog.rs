//! The question before closing, when work would be lost.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use super::closing::Closing;
use crate::app::{
    actions::Action,
    ui::{AddUi, Slot, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Slot::Dialog, show);
}

fn show(InMut(root): InMut<Ui>, mut closing: ResMut<Closing>, mut commands: Commands) {
    let Closing::Asking(why) = &*closing else { return };
    let is_open = widgets::dialog(root, "Your work is not saved", 440.0, |ui, _| {
        ui.label(format!("{why} If you quit now, what you have drawn is lost."));
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            let tip = "Choose a file for this board";
            if widgets::button(ui, icon::FLOPPY_DISK, "Save elsewhere", tip) {
                commands.trigger(Action::SaveAs);
                ui.close();
            }
            if widgets::button(ui, icon::PLAY, "Keep playing", "Escape") {
                ui.close();
            }
            if widgets::button(ui, icon::TRASH, "Quit anyway", "Lose the drawing") {
                commands.write_message(AppExit::Success);
            }
        });
    });
    if !is_open {
        *closing = Closing::No;
    }
}
