//! Share, and the dialog in which a desktop is told the site's address.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::model::link;

use super::ui::{AddUi, Panel, Slot, theme, widgets};
use crate::{
    app::{actions::Action, settings::Settings},
    play::FileRequest,
    shell,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SiteDialog>().add_observer(share).add_ui(Slot::Dialog, show);
}

/// The address being typed, while the dialog is open.
#[derive(Resource, Default)]
pub struct SiteDialog(Option<String>);

impl SiteDialog {
    pub fn open(&mut self, settings: &Settings) {
        self.0 = Some(site(settings).unwrap_or_default());
    }
}

fn site(settings: &Settings) -> Option<String> {
    shell::site().or_else(|| link::parse_site(settings.site.as_ref()?).ok())
}

fn share(
    action: On<Action>,
    mut panel: Panel,
    settings: Res<Settings>,
    mut dialog: ResMut<SiteDialog>,
) {
    match (*action, site(&settings)) {
        (Action::Share, Some(site)) => copy(&mut panel, site, false),
        (Action::Share, None) => dialog.open(&settings),
        _ => {}
    }
}

fn copy(panel: &mut Panel, site: String, embedded: bool) {
    panel.send(FileRequest::Share { site, view: panel.view.framed(), embedded });
}

fn show(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<SiteDialog>,
) {
    let Some(typed) = &mut dialog.0 else { return };
    let is_open = widgets::dialog(root, "Share", 440.0, |ui, _| {
        ui.label("A link holds the whole board and opens it in the browser version. No server sees the board.");
        if shell::site().is_none() {
            widgets::note(
                ui,
                "Where is the browser version? Ask your teacher, or host it yourself: the README says how.",
            );
            let edit = egui::TextEdit::singleline(typed).hint_text("https://").char_limit(500);
            widgets::text_box(ui, "Site", edit.desired_width(f32::INFINITY));
        }
        let site = shell::site().map_or_else(|| link::parse_site(typed), Ok);
        if let (Err(why), true) = (&site, typed.len() > "https://".len()) {
            ui.label(RichText::new(format!("That will not do: {why}.")).color(theme::WARNING));
        }
        ui.add_enabled_ui(site.is_ok(), |ui| {
            ui.horizontal_wrapped(|ui| {
                let link = widgets::button(ui, icon::LINK, "Copy link", "For a message or a post");
                let tip = "An iframe with only the board and its transport, for a course page";
                let embedded = widgets::button(ui, icon::CODE, "Copy embed code", tip);
                if let (Ok(site), true) = (site, link || embedded) {
                    if shell::site().is_none() {
                        settings.site = Some(site.clone());
                    }
                    copy(&mut panel, site, embedded);
                    ui.close();
                }
            });
        });
    });
    dialog.0.take_if(|_| !is_open);
}
