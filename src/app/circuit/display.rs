//! Life in Life: the cells of the inner board, drawn over the machines that they belong to.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, StrokeKind, Ui};
use lifelab_core::circuit::machine_labels;

use super::Shown;
use crate::app::{
    screen::Screen,
    ui::{Panel, pen::Pen, theme},
};

/// A lit square of Life in Life is solid while it is narrower than this many points…
const SOLID_UP_TO: f32 = 160.0;
/// …and fades to a tint as it grows to this many, so that the machine shows through.
const FADED_FROM: f32 = 640.0;
const SOLID: f32 = 0.85;
const TINT: f32 = 0.05;
/// The share of a square's width that is left free on each side.
const GAP: f32 = 0.04;
/// A dark square hides this share of what a lit one does, so that its machine can be made out.
const DARK_SHARE: f32 = 0.7;
/// A machine that is at least this many points wide has room for its labels.
const MIN_LABELLED_SIDE: f32 = 420.0;

pub fn show(InMut(root): InMut<Ui>, panel: Panel, shown: Res<Shown>, screen: Res<Screen>) {
    let Some(display) = panel.grid.document().notes.console.display else { return };
    let pen = Pen::new(root, &panel.view, screen.palette);
    let side = display.pitch as f32 * pen.zoom() / pen.text_scale;
    let nearness = (side.ln() - SOLID_UP_TO.ln()) / (FADED_FROM.ln() - SOLID_UP_TO.ln());
    let opacity = egui::lerp(SOLID..=TINT, nearness.clamp(0.0, 1.0));
    let lit = theme::WARNING.gamma_multiply(opacity);
    let dark = theme::colour(pen.palette.background()).gamma_multiply(opacity * DARK_SHARE);

    for cell in display.board.points() {
        if pen.near(display.square(cell)).is_none() {
            continue;
        }
        let inset = (display.pitch as f32 * GAP) as i64;
        let square = pen.rect(display.square(cell).grown(-inset));
        let is_alive = shown.picture.state(cell) != 0;
        let fill = if is_alive { lit } else { dark };
        let outline = (1.0, theme::MUTED.gamma_multiply(0.3));
        let rounding = (side * 2.0 * GAP).min(12.0);
        pen.painter.rect(square, rounding, fill, outline, StrokeKind::Inside);

        if side >= MIN_LABELLED_SIDE {
            for (offset, name) in machine_labels() {
                let at = pen.point(display.lamp(cell).centre() + offset);
                let font = FontId::proportional(14.0);
                let ink = theme::colour(pen.palette.foreground());
                pen.painter.text(at, Align2::CENTER_CENTER, name, font, ink);
            }
        }
    }
}
