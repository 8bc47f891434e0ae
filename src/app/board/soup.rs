//! Random, with its coverage and seed.

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use lifelab_core::{
    life::Coverage,
    model::{Document, Provenance},
};

use crate::app::{
    actions::Action,
    progress::WelcomeBoard,
    settings::Settings,
    ui::{Panel, widgets},
};

/// The room that the button for a new soup takes beside the seed.
const BUTTON_WIDTH: f32 = 104.0;

/// The coverage and the seed are on show only with a soup that the player has asked for. Changing
/// either makes that soup at once.
pub fn show(
    InMut(ui): InMut<Ui>,
    mut panel: Panel,
    mut settings: ResMut<Settings>,
    welcome: Option<Res<WelcomeBoard>>,
) {
    let document = panel.grid.document();
    let is_first_board = welcome.is_some_and(|welcome| welcome.0 == document.id);
    if is_first_board || !is_soup(document, &settings) {
        panel.buttons(ui, &[Action::NewSoup]);
        return;
    }
    widgets::row(ui, "Coverage", |ui| {
        let mut percent = (settings.coverage.share() * 100.0).round() as u8;
        let slider = Slider::new(&mut percent, 0..=100).smart_aim(false);
        let slider = widgets::slider(ui, "Coverage", widgets::PERCENT_WIDTH, slider);
        let slider = slider.on_hover_text("The share of a random board that starts alive");
        if slider.changed() {
            settings.coverage = Coverage::new(f64::from(percent) / 100.0);
        }
        // A drag makes one soup, at its end.
        let changed_by_key = slider.changed() && !slider.dragged();
        if slider.drag_stopped() || changed_by_key {
            panel.send(settings.soup());
        }
        ui.label(format!("{percent}%"));
    });
    let mut shares_a_row = true;
    widgets::row(ui, "Seed", |ui| {
        // A long seed needs the whole row.
        let seed = settings.seed.to_string();
        let beside_button = ui.available_width() - BUTTON_WIDTH;
        shares_a_row = widgets::field_width(ui, &seed) <= beside_button;
        let width = if shares_a_row { beside_button } else { ui.available_width() };
        let tip = "The same seed and coverage always give the same board";
        if let Some(typed) = widgets::field(ui, "Seed", seed, width, tip)
            && let Some(seed) = panel.accept(parse_seed(&typed))
        {
            settings.seed = seed;
            panel.send(settings.soup());
        }
        if shares_a_row {
            panel.buttons(ui, &[Action::NewSoup]);
        }
    });
    if !shares_a_row {
        panel.buttons(ui, &[Action::NewSoup]);
    }
}

/// The player's own cells are a drawing or a soup, and a drawing is either unsaved or has a file.
fn is_soup(document: &Document, settings: &Settings) -> bool {
    let is_drawing = document.unsaved || document.file.is_some();
    // An empty board is a soup only at a coverage of nothing.
    let has_cells = document.start.population() > 0 || settings.coverage.share() == 0.0;
    document.provenance == Provenance::Own && !is_drawing && has_cells
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a seed: type a whole number"))
}
