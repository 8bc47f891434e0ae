//! Catagolue's symmetric soups, as a random board.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    life::{
        Pattern,
        search::{SoupSymmetry, fresh_root, soup_pattern},
    },
    model::Edit,
};

use crate::app::{
    settings::Settings,
    ui::{Panel, widgets},
};

/// The room that the button takes beside the list.
const BUTTON_WIDTH: f32 = 76.0;

/// Choosing a symmetry makes such a soup at once.
pub fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut settings: ResMut<Settings>) {
    widgets::row(ui, "Soup", |ui| {
        let mut chosen = None;
        widgets::within(ui, ui.available_width() - BUTTON_WIDTH, |ui| {
            chosen = choose(ui, settings.soup_symmetry);
        });
        if widgets::wide_button(ui, icon::SNOWFLAKE, "New", "A new soup with this symmetry") {
            chosen = Some(settings.soup_symmetry);
        }
        if let Some(symmetry) = chosen {
            settings.soup_symmetry = symmetry;
            replace_board(&mut panel, symmetry);
        }
    });
}

/// Puts a new soup on the board, under the board's rule.
pub fn replace_board(panel: &mut Panel, symmetry: SoupSymmetry) {
    let soup = soup_pattern(&symmetry.after(&fresh_root()));
    let rule = panel.grid.snapshot().rule();
    panel.send(Edit::Preset(Box::new(Pattern { rule, ..soup })));
}

/// The list of symmetries. Returns the one that was clicked.
pub fn choose(ui: &mut Ui, current: SoupSymmetry) -> Option<SoupSymmetry> {
    let describe = |symmetry: SoupSymmetry| match symmetry {
        SoupSymmetry::NONE => "C1, no symmetry".into(),
        _ => format!("{symmetry}, {}", symmetry.in_words()),
    };
    let tip =
        "A symmetric soup stays symmetric, and leaves rarer objects. The names are Catagolue's";
    let mut clicked = None;
    widgets::drop_down(ui, "Soup symmetry", &describe(current), tip, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for symmetry in SoupSymmetry::all() {
            if ui.add(Button::selectable(symmetry == current, describe(symmetry))).clicked() {
                clicked = Some(symmetry);
            }
        }
    });
    clicked
}
