//! The File page.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::{
    formats::Format,
    model::{Document, Moment},
};

use super::{backup::Backups, recent::Recent};
use crate::app::{
    actions::Action,
    modes::Modes,
    settings::Settings,
    share::ShareDialog,
    ui::{Panel, file_dialog::FileDialog, widgets},
};

const MOMENTS: [(Moment, &str, &str); 2] = [
    (Moment::Current, "This generation", "Save the cells on show"),
    (Moment::Start, "The start", "Save the cells that Reset goes back to"),
];

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut dialog: ResMut<FileDialog>,
    mut recent: ResMut<Recent>,
    mut share: ResMut<ShareDialog>,
    settings: Res<Settings>,
    modes: Res<Modes>,
    backups: Backups,
) {
    panel.buttons(ui, &[Action::Open, Action::Save, Action::SaveAs]);
    ui.columns_const(|[left, right]| {
        let tip = "Drawings that other boards replaced, and files used lately";
        if widgets::wide_button(left, icon::CLOCK, "Recent", tip) {
            recent.open();
        }
        panel.buttons(right, &[Action::OpenClipboard]);
    });

    let document = panel.grid.document();
    let moment = dialog.moment_for(document, modes.of(&panel.grid));
    if let Some(chosen) = widgets::row(ui, "Save", |ui| widgets::choice(ui, moment, &MOMENTS)) {
        dialog.choose_moment(document, chosen);
    }
    widgets::row(ui, "Type", |ui| choose_format(ui, &mut dialog, document));

    ui.separator();
    ui.columns_const(|[left, right]| {
        panel.buttons(left, &[Action::Export]);
        let tip = "Put this board in a message or a page";
        if widgets::wide_button(right, icon::CODE, "Link or embed", tip) {
            share.open(&settings);
        }
    });
    backups.buttons(ui, &mut dialog);
}

fn choose_format(ui: &mut Ui, dialog: &mut FileDialog, document: &Document) {
    let describe = |format: Format| format!("{} (.{})", format.label(), format.extension());
    let chosen = dialog.format_for(document);
    widgets::drop_down(ui, "Type", &describe(chosen), "The format of a new file", |ui| {
        for format in Format::ALL {
            if ui.selectable_label(format == chosen, describe(format)).clicked() {
                dialog.format = Some(format);
            }
        }
    });
}
