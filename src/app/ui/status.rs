//! What a mode builds its status from: a few figures, and a sentence. Beside the board they have
//! room; under it they are a line each.

use bevy_egui::egui::{self, Color32, Label, RichText, Ui};
use lifelab_core::life::number::{shortened, with_commas};

use super::{Panel, arrangement::Arrangement, theme, widgets};

/// The characters that a figure has room for.
const FIGURE_WIDTH: usize = 15;

/// The generation, with the rate while running, and the population.
pub fn usual_figures(panel: &Panel) -> [(String, u128); 2] {
    let rate = panel.playback.rate().map(|rate| format!(" · {} / s", shortened(steadied(rate), 6)));
    let snapshot = panel.grid.snapshot();
    [
        (format!("Generation{}", rate.unwrap_or_default()), snapshot.generation().into()),
        ("Population".into(), snapshot.population()),
    ]
}

/// A rate to two figures, which is as steady as it is.
fn steadied(rate: f64) -> u128 {
    let unit = 10f64.powf((rate.max(1.0).log10().floor() - 1.0).max(0.0));
    ((rate / unit).round() * unit) as u128
}

pub fn figures(ui: &mut Ui, figures: &[(String, u128)]) {
    let figure = |ui: &mut Ui, label: &str, number: u128, size: f32| {
        let text = RichText::new(shortened(number, FIGURE_WIDTH))
            .size(size)
            .line_height(Some(size.max(20.0) + 3.0));
        ui.label(text).on_hover_text(format!("{label}: exactly {}", with_commas(number)));
    };
    let is_long = figures.iter().any(|&(_, number)| number > 999_999_999);
    if Arrangement::of(ui.ctx()) == Arrangement::Side {
        ui.columns(figures.len(), |columns| {
            for (ui, (label, number)) in columns.iter_mut().zip(figures) {
                ui.add(Label::new(RichText::new(label).small().weak()).extend());
                figure(ui, label, *number, if is_long { 15.0 } else { 20.0 });
            }
        });
        return;
    }
    line(ui, |ui| {
        for (label, number) in figures {
            let name = label.split(" · ").next().unwrap_or(label);
            ui.label(RichText::new(name).small().weak());
            figure(ui, name, *number, if is_long { 12.0 } else { 16.0 });
            ui.add_space(8.0);
        }
    });
}

pub fn sentence(ui: &mut Ui, words: &str, colour: Color32) {
    let label = Label::new(RichText::new(words).color(colour));
    let is_roomy = Arrangement::of(ui.ctx()) == Arrangement::Side;
    place_of_sentence(ui, |ui| _ = ui.add(if is_roomy { label.wrap() } else { label.truncate() }));
}

/// A question in the sentence's place, and a button. Returns whether that was clicked.
pub fn question(ui: &mut Ui, words: &str, icon: &str, button: &str, tip: &str) -> bool {
    let mut is_clicked = false;
    place_of_sentence(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(words).color(theme::MUTED));
            is_clicked = widgets::button(ui, icon, button, tip);
        });
    });
    is_clicked
}

/// Always as high, so that what is below stays put as the words change.
fn place_of_sentence(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    if Arrangement::of(ui.ctx()) != Arrangement::Side {
        return line(ui, body);
    }
    ui.horizontal_top(|ui| {
        ui.set_min_height(2.0 * ui.text_style_height(&egui::TextStyle::Body));
        body(ui);
    });
}

fn line(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (23.0, 0.0);
        ui.horizontal(body);
    });
}
