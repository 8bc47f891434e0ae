//! A board's labels, and its switches.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, FontId, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::model::Edit;

use crate::app::{
    screen::Screen,
    ui::{Panel, pen::Pen, theme, widgets},
};

/// Below this many pixels a cell, labels would only cover each other.
const MIN_ZOOM: f32 = 1.0;
/// A circuit's labels lie much further apart, and are read from much further away.
const MIN_CIRCUIT_ZOOM: f32 = 0.12;
const MIN_SIZE: f32 = 9.0;
const MIN_CIRCUIT_SIZE: f32 = 13.0;
/// Longer labels are cut short.
const MAX_CHARACTERS: usize = 60;

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, screen: Res<Screen>) {
    let pen = Pen::new(root, &panel.view, screen.palette);
    let document = panel.grid.document();
    let is_circuit = !document.notes.console.is_empty();
    let min_zoom = if is_circuit { MIN_CIRCUIT_ZOOM } else { MIN_ZOOM };
    let min_size = if is_circuit { MIN_CIRCUIT_SIZE } else { MIN_SIZE };
    if pen.zoom() < min_zoom {
        return;
    }
    let mut switched = None;
    for (index, label) in document.notes.labels.iter().enumerate() {
        let cell = pen.cell(label.at);
        if !pen.painter.clip_rect().contains(cell.center()) {
            continue;
        }
        let text: String = label.text.chars().take(MAX_CHARACTERS).collect();
        if label.is_switch {
            let is_on = document.start.state(label.at) != 0;
            if switch(&pen, index, cell, &text, is_on) {
                switched = Some(label.at);
            }
        } else {
            write(&pen, cell, &text, min_size);
        }
    }
    if let Some(cell) = switched {
        panel.send(Edit::Switch(cell));
    }
}

/// Writes a label on its cell, a little taller than the cell if that is a size that reads well.
fn write(pen: &Pen, cell: egui::Rect, text: &str, min_size: f32) {
    let size = (1.3 * pen.zoom() / pen.text_scale).clamp(min_size, 15.0).round();
    let ink = theme::colour(pen.palette.foreground());
    pen.painter.text(cell.center(), Align2::CENTER_CENTER, text, FontId::proportional(size), ink);
}

/// Outlines a switch's cell, and puts its button below. Returns whether that was clicked.
fn switch(pen: &Pen, index: usize, cell: egui::Rect, text: &str, is_on: bool) -> bool {
    pen.painter.rect_stroke(cell.expand(2.0), 2, (1.0, pen.highlight()), egui::StrokeKind::Outside);

    let icon = if is_on { icon::TOGGLE_RIGHT } else { icon::TOGGLE_LEFT };
    let name = format!("{text}: {}", if is_on { "on" } else { "off" });
    let button =
        Button::new(format!("{icon} {name}")).selected(is_on).wrap_mode(egui::TextWrapMode::Extend);
    let area = egui::Area::new(egui::Id::new(("switch", index)))
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(cell.left_bottom() + vec2(-4.0, 8.0))
        .constrain_to(pen.painter.clip_rect())
        .fade_in(false);
    let shown = area.show(pen.painter.ctx(), |ui| widgets::named(ui.add(button), &name));
    shown.inner.on_hover_text("Switch it, and go back to the start").clicked()
}
