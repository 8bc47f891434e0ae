//! The dialog that asks for a name, and keeps the selection among My patterns.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::{
    app::{
        actions::Action,
        ui::{AddUi, Panel, Slot, widgets},
    },
    play::{EditorRequest, Files, Forecast, Notice, Severity},
};

const WIDTH: f32 = 380.0;
const MAX_NAME_LENGTH: usize = 80;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeepDialog>().add_observer(open).add_ui(Slot::Dialog, show);
}

#[derive(Resource, Default)]
struct KeepDialog {
    is_open: bool,
    name: String,
    /// Whether the box for the name has yet to be given the keyboard.
    needs_focus: bool,
}

/// An object that Lifelab knows starts with its own name.
fn open(action: On<Action>, mut dialog: ResMut<KeepDialog>, forecast: Res<Forecast>) {
    if *action != Action::Keep {
        return;
    }
    let identity = forecast.selected().and_then(|selected| selected.identity.as_ref());
    let name = identity.and_then(|identity| identity.name).unwrap_or_default();
    *dialog = KeepDialog { is_open: true, name: name.into(), needs_focus: true };
}

fn show(
    InMut(root): InMut<Ui>,
    mut dialog: ResMut<KeepDialog>,
    mut panel: Panel,
    files: Res<Files>,
) {
    if !dialog.is_open {
        return;
    }
    dialog.is_open = widgets::dialog(root, "Keep the selection", WIDTH, |ui, _| {
        let edit = egui::TextEdit::singleline(&mut dialog.name)
            .char_limit(MAX_NAME_LENGTH)
            .hint_text("Its name")
            .desired_width(f32::INFINITY);
        let field = widgets::text_box(ui, "Name", edit).response;
        // egui first lays a dialog out only to measure it, and a box cannot take the keyboard then.
        if dialog.needs_focus && !ui.is_sizing_pass() {
            field.request_focus();
            dialog.needs_focus = false;
        }
        let is_entered =
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let tip = "It will be in the library, to load or to stamp";
        if widgets::wide_button(ui, icon::BOOKMARK_SIMPLE, "Add to My patterns", tip) || is_entered
        {
            keep(dialog.name.trim(), &files, &mut panel);
            ui.close();
        }
    });
}

fn keep(name: &str, files: &Files, panel: &mut Panel) {
    let name = if name.is_empty() { "Pattern" } else { name };
    match files.my_patterns() {
        Some(folder) => panel.send(EditorRequest::Keep(folder, name.into())),
        None => panel.send(Notice::new(Severity::Error, "There is no data folder to keep it in")),
    }
}
