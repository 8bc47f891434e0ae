//! The way back, for a reader who has drawn on a figure in someone's page.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use egui_phosphor::regular as icon;

use crate::{
    app::{
        actions::Action,
        ui::{Embedded, Panel, toolbar, widgets},
    },
    play::{FileRequest, Source},
};

pub(super) fn show(InMut(root): InMut<Ui>, mut panel: Panel, embedded: Option<Res<Embedded>>) {
    let Some(embedded) = embedded else { return };
    // A link opens with nothing unsaved, so anything that is unsaved is the reader's.
    if !panel.grid.document().unsaved {
        return;
    }
    let board = root.available_rect_before_wrap().shrink(toolbar::GAP);
    toolbar::show(root, "figure", Align2::CENTER_TOP, board, |ui| {
        ui.horizontal(|ui| {
            panel.icon_button(ui, Action::Undo);
            let tip = "Go back to the board as this page's author set it up";
            if widgets::button(ui, icon::ARROWS_CLOCKWISE, "Start over", tip) {
                panel.send(FileRequest::Open(Source::Text(embedded.link.clone())));
            }
        });
    });
}
