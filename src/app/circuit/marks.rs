//! Wires, lamps and switches on the board. A lamp is only a few gliders, so it is lit up to be seen from afar.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, StrokeKind, Ui, vec2};

use lifelab_core::circuit::machine_labels;

use super::{Shown, bar};
use crate::app::{
    screen::Screen,
    ui::{Panel, pen::Pen, theme, widgets},
};

/// A lamp is drawn at least this large, in points.
const MIN_LAMP_SIDE: f32 = 14.0;
/// Below this many pixels a cell, a small circuit's switches would cover each other.
const MIN_ZOOM_FOR_BUTTONS: f32 = 0.16;
/// The same for the larger buttons that fingers need.
const MIN_ZOOM_FOR_FINGERS: f32 = 0.5;
/// Below this, so would their names.
const MIN_ZOOM_FOR_NAMES: f32 = 0.04;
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
/// Closer than this many pixels a cell, a wire's line would only be in the way of its gliders.
const MAX_ZOOM_FOR_WIRES: f32 = 2.5;
const WIRE_OPACITY: f32 = 0.22;

/// Draws the cells of the inner board over the machines that they belong to.
pub fn show_display(InMut(root): InMut<Ui>, panel: Panel, shown: Res<Shown>, screen: Res<Screen>) {
    let Some(display) = panel.grid.document().notes.console.display else { return };
    let pen = Pen::new(root, &panel.view, screen.palette);
    let side = display.pitch as f32 * pen.zoom() / pen.text_scale;
    let nearness = (side.ln() - SOLID_UP_TO.ln()) / (FADED_FROM.ln() - SOLID_UP_TO.ln());
    let opacity = egui::lerp(SOLID..=TINT, nearness.clamp(0.0, 1.0));
    let ground = theme::colour(pen.palette.background());

    for cell in display.board.points() {
        if pen.near(display.square(cell)).is_none() {
            continue;
        }
        let inset = (display.pitch as f32 * GAP) as i64;
        let square = pen.rect(display.square(cell).grown(-inset));
        let is_alive = shown.picture.state(cell) != 0;
        let ink = if is_alive { theme::WARNING } else { ground };
        let outline = (1.0, theme::MUTED.gamma_multiply(0.3));
        let rounding = (side * 2.0 * GAP).min(12.0);
        let fill = ink.gamma_multiply(if is_alive { opacity } else { opacity * DARK_SHARE });
        pen.painter.rect(square, rounding, fill, outline, StrokeKind::Inside);

        if side >= MIN_LABELLED_SIDE {
            for (offset, name) in machine_labels() {
                let at = pen.point(display.lamp(cell).centre() + offset);
                write(&pen, at, Align2::CENTER_CENTER, name);
            }
        }
    }
}

pub fn show_wires(InMut(root): InMut<Ui>, panel: Panel, screen: Res<Screen>) {
    let pen = Pen::new(root, &panel.view, screen.palette);
    if pen.zoom() > MAX_ZOOM_FOR_WIRES {
        return;
    }
    let ink = theme::colour(pen.palette.foreground()).gamma_multiply(WIRE_OPACITY);
    for wire in &panel.grid.document().notes.console.wires {
        pen.painter.line_segment([pen.point(wire.from), pen.point(wire.to)], (1.0, ink));
    }
}

pub fn show_lamps(InMut(root): InMut<Ui>, panel: Panel, shown: Res<Shown>, screen: Res<Screen>) {
    let pen = Pen::new(root, &panel.view, screen.palette);
    let lamps = &panel.grid.document().notes.console.lamps;
    for bit in shown.readings.lamps.iter().flat_map(|group| &group.bits) {
        let Some(area) = lamps.get(bit.index).and_then(|lamp| pen.near(lamp.area)) else {
            continue;
        };
        let area = pen.rect(area);
        let smallest =
            egui::Rect::from_center_size(area.center(), egui::Vec2::splat(MIN_LAMP_SIDE));
        let area = area.union(smallest);

        let ink = if bit.is_on { theme::WARNING } else { theme::MUTED };
        // A small lamp is filled, and a large one lets its gliders show.
        let glow =
            if bit.is_on { (2.0 * MIN_LAMP_SIDE / area.width()).clamp(0.2, 0.9) } else { 0.0 };
        pen.painter.rect(area, 5, ink.gamma_multiply(glow), (1.5, ink), StrokeKind::Outside);
        write_name(&pen, area.right_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, &bit.name);
    }
}

pub fn show_switches(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    shown: Res<Shown>,
    screen: Res<Screen>,
) {
    let view = panel.view.clone();
    let pen = Pen::new(root, &view, screen.palette);
    let notes = panel.grid.document().notes.clone();
    let min_zoom =
        if theme::is_for_fingers(root) { MIN_ZOOM_FOR_FINGERS } else { MIN_ZOOM_FOR_BUTTONS };
    for bit in shown.readings.switches.iter().flat_map(|group| &group.bits) {
        let Some(switch) = notes.console.switches.get(bit.index) else { continue };
        let place = pen.rect(switch.area().grown(1)).expand(2.0);
        if !pen.painter.clip_rect().contains(place.center()) {
            continue;
        }
        pen.painter.rect_stroke(place, 2, (1.0, pen.highlight()), StrokeKind::Outside);

        let corner = place.left_bottom() + vec2(-3.0, 3.0);
        if pen.zoom() < min_zoom {
            write_name(&pen, corner, Align2::RIGHT_CENTER, &bit.name);
            continue;
        }
        let area = egui::Area::new(egui::Id::new(("circuit switch", bit.index)))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(corner)
            .constrain_to(pen.painter.clip_rect())
            .fade_in(false);
        let response = area.show(root.ctx(), |ui| ui.add(bar::toggle_button(bit))).inner;
        let name = format!("Switch {}", bar::short(&bit.name));
        bar::flip_on_click(&mut panel, widgets::named(response, &name), bit);
    }
}

fn write_name(pen: &Pen, at: egui::Pos2, anchor: Align2, name: &str) {
    if pen.zoom() >= MIN_ZOOM_FOR_NAMES {
        write(pen, at, anchor, &bar::short(name));
    }
}

fn write(pen: &Pen, at: egui::Pos2, anchor: Align2, text: &str) {
    let ink = theme::colour(pen.palette.foreground());
    pen.painter.text(at, anchor, text, FontId::proportional(14.0), ink);
}
