//! Opening, saving, recent files and exports.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{formats, formats::Format};

use super::ui::{AddUi, Page};
use crate::{
    app::{
        actions::Action,
        modes::Modes,
        settings::Settings,
        share::SiteDialog,
        ui::{Panel, file_dialog::FileDialog, widgets},
    },
    play::{FileRequest, Moment, Source},
};

const MOMENTS: [(Moment, &str, &str); 2] = [
    (Moment::Current, "This generation", "Save the cells on show"),
    (Moment::Start, "The start", "Save the cells that Reset goes back to"),
];

pub(super) fn plugin(app: &mut App) {
    let tab = Page { icon: icon::FOLDER, title: "File", tip: "Open, save, and export pictures" };
    app.add_page(tab, show);
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut dialog: ResMut<FileDialog>,
    mut share: ResMut<SiteDialog>,
    (settings, modes): (Res<Settings>, Res<Modes>),
) {
    panel.buttons(ui, &[Action::Open, Action::Save, Action::SaveAs]);
    ui.horizontal(|ui| {
        widgets::within(ui, ui.available_width() / 2.0 - 3.0, |ui| {
            recent(ui, &mut panel, &settings)
        });
        panel.buttons(ui, &[Action::OpenClipboard]);
    });

    let document = panel.grid.document();
    let moment = dialog.moment_in(document.mode, modes.of(&panel.grid).saves);
    if let Some(moment) = widgets::row(ui, "Save", |ui| widgets::choice(ui, moment, &MOMENTS)) {
        dialog.moment = Some((document.mode, moment));
    }
    widgets::row(ui, "Type", |ui| {
        let describe = |format: Format| format!("{} (.{})", format.label(), format.extension());
        let chosen = dialog.format_for(document);
        widgets::drop_down(ui, "Type", &describe(chosen), "The format of a new file", |ui| {
            for format in Format::ALL {
                if ui.selectable_label(format == chosen, describe(format)).clicked() {
                    dialog.format = Some(format);
                }
            }
        });
    });

    ui.separator();
    ui.columns_const(|[left, right]| {
        panel.buttons(left, &[Action::Export]);
        if widgets::wide_button(
            right,
            icon::CODE,
            "Link or embed",
            "Put this board in a message or a page",
        ) {
            share.open(&settings);
        }
    });
}

fn recent(ui: &mut Ui, panel: &mut Panel, settings: &Settings) {
    let tip = "Files used lately, and unsaved boards that others replaced";
    widgets::drop_down(ui, "Recent", &format!("{} Recent", icon::CLOCK), tip, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if settings.recent.is_empty() {
            ui.weak("Nothing yet");
        }
        for path in &settings.recent {
            let name = formats::printable(&path.file_name().unwrap_or_default().to_string_lossy());
            if ui.selectable_label(false, name).on_hover_text(path.display().to_string()).clicked()
            {
                panel.send(FileRequest::Open(Source::File(path.clone())));
            }
        }
    });
}
