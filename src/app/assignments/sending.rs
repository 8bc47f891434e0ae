//! The two ways to pass an assignment or a hand-in on: as a file, or as a link.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::model::assignment::Paper;

use crate::{
    app::{
        settings::Settings,
        share,
        ui::{Panel, file_dialog::FileDialog, widgets},
    },
    shell::ToSystem,
};

#[derive(SystemParam)]
pub struct Sender<'w, 's> {
    pub panel: Panel<'w, 's>,
    files: ResMut<'w, FileDialog>,
    settings: ResMut<'w, Settings>,
    /// The site's address as it is typed, once a desktop has had to ask for it.
    typed_site: Local<'s, Option<String>>,
}

impl Sender<'_, '_> {
    /// Whether the file dialog is open. Another dialog should make way for it.
    pub fn is_picking(&self) -> bool {
        self.files.is_open()
    }

    /// The two buttons. `paper` is made only when one of them is clicked.
    pub fn buttons(&mut self, ui: &mut Ui, paper: impl Fn() -> Paper) {
        let site = match &mut *self.typed_site {
            Some(typed) => share::ask_for_site(ui, typed),
            None => share::known_site(&self.settings),
        };
        ui.columns_const(|[left, right]| {
            let tip = "One small file, to upload or to attach";
            if widgets::wide_button(left, icon::DOWNLOAD_SIMPLE, "Save file", tip) {
                let paper = paper();
                self.files.save_bytes(
                    paper.file_name(),
                    paper.to_file(),
                    self.panel.grid.document(),
                );
            }
            let tip = "The link holds all of it. No server sees it";
            if widgets::wide_button(right, icon::LINK, "Copy link", tip) {
                self.copy_link(&paper(), site);
            }
        });
    }

    fn copy_link(&mut self, paper: &Paper, site: Option<String>) {
        let Some(site) = site else {
            // This brings up the box for the address.
            self.typed_site.get_or_insert_default();
            return;
        };
        if let Some(link) = self.panel.accept(paper.to_link(&site)) {
            self.panel.commands.write_message(ToSystem::Copy(link));
        }
        if self.typed_site.is_some() {
            self.settings.site = Some(site);
            *self.typed_site = None;
        }
    }
}
