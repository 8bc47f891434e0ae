//! The Pattern drop-down, and Random with its coverage and seed.

use bevy_egui::egui::{self, Button, RichText, Ui};

use super::{Panel, widgets};
use crate::{app::actions::Action, library, life::Coverage, simulation::Edit};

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

pub(super) fn show(ui: &mut Ui, panel: &mut Panel) {
    widgets::row(ui, "Pattern", |ui| {
        let name = panel.grid.board().notes.name.as_deref().unwrap_or("Choose…");
        let name = name.split(',').next().unwrap_or(name).to_owned();
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - 84.0);
            let list = egui::ComboBox::from_id_salt("pattern")
                .selected_text(&name)
                .width(ui.available_width())
                .truncate();
            list.show_ui(ui, |ui| presets(ui, panel, &name))
                .response
                .on_hover_text("Replace the board with a pattern");
        });
        panel.buttons(ui, &[Action::Library]);
    });
    random(ui, panel);
}

fn presets(ui: &mut Ui, panel: &mut Panel, current: &str) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.set_width(3.0 * 178.0);
    ui.columns(PRESETS.len(), |columns| {
        for (ui, (heading, names)) in columns.iter_mut().zip(PRESETS) {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(heading).small().weak());
            for entry in names.iter().filter_map(|name| library::find(name).ok()) {
                if ui
                    .add(Button::selectable(entry.name == current, &entry.name))
                    .on_hover_text(&entry.about)
                    .clicked()
                {
                    panel.send(Edit::Preset(Box::new(entry.pattern.clone())));
                }
            }
        }
        let random = columns[0].add(Button::selectable(current == "Random", "Random"));
        panel.bind(random, Action::NewSoup);
    });
}

/// Changing the coverage or the seed makes that soup at once.
pub(super) fn random(ui: &mut Ui, panel: &mut Panel) {
    widgets::row(ui, "Coverage", |ui| {
        let mut percent = (panel.settings.coverage.share() * 100.0).round() as u8;
        let slider =
            widgets::slider(ui, 42.0, egui::Slider::new(&mut percent, 0..=100).smart_aim(false));
        let slider = slider.on_hover_text("The share of a random board that starts alive");
        if slider.changed() {
            panel.settings.coverage = Coverage::new(f64::from(percent) / 100.0);
        }
        if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
            panel.send(panel.settings.soup());
        }
        ui.label(format!("{percent}%"));
    });
    widgets::row(ui, "Seed", |ui| {
        let tip = "The same seed and coverage always give the same board";
        let typed = widgets::field(
            ui,
            "seed",
            panel.settings.seed.to_string(),
            ui.available_width() - 104.0,
            tip,
        );
        let parse = |text: String| {
            text.trim().parse().map_err(|_| format!("{text:?} is not a seed: type a whole number"))
        };
        if let Some(seed) = typed.and_then(|text| panel.accept(parse(text))) {
            panel.settings.seed = seed;
            panel.send(panel.settings.soup());
        }
        panel.buttons(ui, &[Action::NewSoup]);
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
