//! The camera's buttons.

use bevy_egui::egui::{FontId, TextStyle, Ui};

use super::Panel;
use crate::app::actions::Action;

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.style_mut().text_styles.insert(TextStyle::Button, FontId::proportional(13.0));
        panel.buttons(ui, &[Action::ZoomIn, Action::ZoomOut, Action::Fit, Action::Follow]);
    });
}
