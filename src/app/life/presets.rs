//! The Pattern drop-down.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, Ui};
use lifelab_core::{library, life::search::SoupSymmetry, model::Edit};

use crate::app::{
    actions::Action,
    board::symmetric_soup,
    ui::{Panel, widgets},
};

const COLUMN_WIDTH: f32 = 178.0;
/// The room that is left beside the drop-down, for the Library button.
const BUTTON_WIDTH: f32 = 88.0;

/// The shapes that the handouts name. The rest are in the library.
const PRESETS: [(&str, &[&str]); 3] = [
    ("Presets", &["Cross", "Sliders", "Tumbler", "Glider Gun", "Fisher", "Spinner", "AND gate"]),
    (
        "Still and oscillating",
        &[
            "Block",
            "Boat",
            "Loaf",
            "Beehive",
            "Blinker",
            "Beacon",
            "Toad",
            "Pulsar",
            "Pentadecathlon",
        ],
    ),
    (
        "Moving and growing",
        &[
            "Glider",
            "Lightweight spaceship",
            "Middleweight spaceship",
            "Heavyweight spaceship",
            "R-pentomino",
            "Acorn",
            "Diehard",
        ],
    ),
];

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel) {
    widgets::row(ui, "Pattern", |ui| {
        let name = panel.grid.document().notes.name.as_deref().unwrap_or("Choose…");
        // A soup's name goes on after a comma, with its settings.
        let name = name.split(',').next().unwrap_or(name).to_owned();
        widgets::within(ui, ui.available_width() - BUTTON_WIDTH, |ui| {
            let tip = "Replace the board with a pattern";
            widgets::drop_down(ui, "Pattern", &name, tip, |ui| list(ui, &mut panel, &name));
        });
        panel.buttons(ui, &[Action::Library]);
    });
}

fn list(ui: &mut Ui, panel: &mut Panel, current: &str) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let is_wide = ui.ctx().content_rect().width() > 4.0 * COLUMN_WIDTH;
    let count = if is_wide { PRESETS.len() } else { 1 };
    ui.set_width(count as f32 * COLUMN_WIDTH);
    ui.columns(count, |columns| {
        for (index, (heading, names)) in PRESETS.into_iter().enumerate() {
            let ui = &mut columns[index % count];
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(heading).small().weak());
            for entry in names.iter().filter_map(|name| library::find(name).ok()) {
                let button = ui.add(Button::selectable(entry.name == current, &entry.name));
                if button.on_hover_text(&entry.about).clicked() {
                    panel.send(Edit::Preset(Box::new(entry.pattern.clone())));
                }
            }
            if index == 0 {
                let random = ui.add(Button::selectable(current == "Random", "Random"));
                panel.bind(random, Action::NewSoup);
                let symmetric = ui.add(Button::selectable(false, "Random and symmetric"));
                if symmetric.on_hover_text("The Board page has other symmetries").clicked() {
                    symmetric_soup::replace_board(panel, SoupSymmetry::FULL);
                }
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_in_the_library() {
        let missing: Vec<_> = PRESETS
            .iter()
            .flat_map(|(_, names)| *names)
            .filter(|name| library::find(name).is_err())
            .collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
