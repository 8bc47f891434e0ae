//! A board's labels, and its switches.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, FontId, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelab_core::model::Edit;

use crate::app::{
    screen::Screen,
    ui::{Panel, pen::Pen, theme, widgets},
};

/// Below this many pixels a cell, labels would only cover each other.
const MIN_ZOOM: f32 = 1.0;

pub fn show(InMut(root): InMut<Ui>, mut panel: Panel, screen: Res<Screen>) {
    let (document, mut switched) = (panel.grid.document(), None);
    let pen = Pen::new(root, &panel.view, screen.palette);
    let board = pen.painter.clip_rect();
    for (index, label) in document.notes.labels.iter().enumerate() {
        let (cell, text) = (pen.cell(label.at), format!("{:.60}", label.text));
        if pen.zoom() < MIN_ZOOM || !board.contains(cell.center()) {
            continue;
        }
        if !label.is_switch {
            let font =
                FontId::proportional((pen.zoom() * 1.3 / pen.text_scale).clamp(9.0, 15.0).round());
            let ink = theme::colour(screen.palette.foreground());
            pen.painter.text(cell.center(), Align2::CENTER_CENTER, text, font, ink);
            continue;
        }
        let is_on = document.start.state(label.at) != 0;
        let (icon, state) =
            if is_on { (icon::TOGGLE_RIGHT, "on") } else { (icon::TOGGLE_LEFT, "off") };
        let name = format!("{text}: {state}");
        let button = Button::new(RichText::new(format!("{icon} {name}"))).selected(is_on);
        pen.painter.rect_stroke(
            cell.expand(2.0),
            2,
            (1.0, pen.highlight()),
            egui::StrokeKind::Outside,
        );
        let area = egui::Area::new(egui::Id::new(("switch", index)))
            .pivot(Align2::RIGHT_TOP)
            .fade_in(false);
        area.fixed_pos(cell.left_bottom() + vec2(-4.0, 8.0)).constrain_to(board).show(
            root.ctx(),
            |ui| {
                let button =
                    widgets::named(ui.add(button.wrap_mode(egui::TextWrapMode::Extend)), &name);
                if button.on_hover_text("Switch it, and go back to the start").clicked() {
                    switched = Some(label.at);
                }
            },
        );
    }
    if let Some(cell) = switched {
        panel.send(Edit::Switch(cell));
    }
}
