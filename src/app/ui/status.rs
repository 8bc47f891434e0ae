//! What a mode builds its status from: a few figures, and a sentence.
//!
//! The side panel has room to set them large. Under the board, each gets one low line. Either way
//! they keep their height as they change, so that nothing round them moves.

use bevy_egui::egui::{self, Color32, Label, RichText, TextStyle, Ui, text::LayoutJob};
use lifelab_core::life::number::{shortened, with_commas};

use super::{Panel, arrangement::Arrangement, theme, widgets};

/// The characters that a figure has room for, and that the rate has.
const MAX_FIGURE_LENGTH: usize = 15;
const MAX_RATE_LENGTH: usize = 6;
/// From this number on, all the figures are set in smaller type.
const LONG_FIGURE: u128 = 1_000_000_000;
const FIGURE_HEIGHT: f32 = 23.0;
/// Under the board, a sentence that is too long for one row is set on two, in this size.
const SMALL_SENTENCE_SIZE: f32 = 12.0;
const SENTENCE_HEIGHT: f32 = 28.0;

/// The generation and the population. Where there is room, the rate of a run is shown too.
pub fn counters(ui: &mut Ui, panel: &Panel) {
    let label = match panel.playback.rate() {
        Some(rate) if is_roomy(ui) => {
            format!("Generation · {} / s", shortened(steadied(rate), MAX_RATE_LENGTH))
        }
        _ => "Generation".into(),
    };
    let snapshot = panel.grid.snapshot();
    let generation = u128::from(snapshot.generation());
    figures(ui, &[(label, generation), ("Population".into(), snapshot.population())]);
}

/// Rounds a measured rate to two significant digits, since the others would only flicker.
fn steadied(rate: f64) -> u128 {
    let digits = (rate as u128).max(1).ilog10() + 1;
    let unit = 10u128.pow(digits.saturating_sub(2));
    (rate / unit as f64).round() as u128 * unit
}

/// Numbers side by side, each with its label.
pub fn figures(ui: &mut Ui, figures: &[(String, u128)]) {
    let is_long = figures.iter().any(|&(_, number)| number >= LONG_FIGURE);
    if is_roomy(ui) {
        ui.columns(figures.len(), |columns| {
            for (ui, (label, number)) in columns.iter_mut().zip(figures) {
                figure(ui, label, *number, if is_long { 15.0 } else { 20.0 });
            }
        });
    } else {
        low_line(ui, FIGURE_HEIGHT, |ui| {
            for (label, number) in figures {
                figure(ui, label, *number, if is_long { 12.0 } else { 16.0 });
                ui.add_space(8.0);
            }
        });
    }
}

fn figure(ui: &mut Ui, label: &str, number: u128, font_size: f32) {
    ui.add(Label::new(RichText::new(label).small().weak()).extend());
    let digits = shortened(number, MAX_FIGURE_LENGTH);
    let text = RichText::new(digits).size(font_size).line_height(Some(FIGURE_HEIGHT));
    ui.add(Label::new(text).extend()).on_hover_text(format!("Exactly {}", with_commas(number)));
}

/// A sentence about the board. It has room for about 70 characters.
pub fn sentence(ui: &mut Ui, words: &str, colour: Color32) {
    place_of_sentence(ui, |ui| {
        let font = TextStyle::Body.resolve(ui.style());
        let width = ui.available_width();
        if is_roomy(ui) || widgets::text_width(ui, words, font) <= width {
            ui.add(Label::new(RichText::new(words).color(colour)).wrap());
            return;
        }
        let font = egui::FontId::proportional(SMALL_SENTENCE_SIZE);
        let mut job = LayoutJob::simple(words.into(), font, colour, width);
        job.wrap.max_rows = 2;
        job.sections[0].format.line_height = Some(SENTENCE_HEIGHT / 2.0);
        ui.label(ui.painter().layout_job(job));
    });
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

fn place_of_sentence(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    if is_roomy(ui) {
        ui.horizontal_top(|ui| {
            ui.set_min_height(2.0 * ui.text_style_height(&TextStyle::Body));
            body(ui);
        });
    } else {
        low_line(ui, SENTENCE_HEIGHT, body);
    }
}

/// A line of this height, even where the controls are sized for fingers.
fn low_line(ui: &mut Ui, height: f32, body: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = height;
        ui.spacing_mut().button_padding.y = 0.0;
        ui.horizontal(body);
    });
}

fn is_roomy(ui: &Ui) -> bool {
    Arrangement::of(ui.ctx()) == Arrangement::Side
}
