//! Wires, lamps and switches on the board. A lamp is only a few gliders, so it is lit up to be seen from afar.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, StrokeKind, Ui, vec2};
use lifelab_core::circuit::{Bit, Console, Group};

use super::{
    Shown, bar,
    names::{Names, Side},
};
use crate::app::{
    screen::Screen,
    ui::{Panel, pen::Pen, theme, widgets},
};

/// A lamp is drawn at least this large, in points…
const USUAL_LAMP_SIDE: f32 = 14.0;
/// …or only this large, if it would otherwise come closer to another than the gap.
const MIN_LAMP_SIDE: f32 = 5.0;
const LAMP_GAP: f32 = 4.0;
/// Below this many pixels a cell, a small circuit's buttons would cover each other.
const MIN_ZOOM_FOR_BUTTONS: f32 = 0.16;
/// The same for the larger buttons that fingers need.
const MIN_ZOOM_FOR_FINGERS: f32 = 0.5;
/// Below this, nobody could tell which name is whose.
const MIN_ZOOM_FOR_NAMES: f32 = 0.04;
/// Closer than this many pixels a cell, a wire's line would only be in the way of its gliders.
const MAX_ZOOM_FOR_WIRES: f32 = 2.5;
const WIRE_OPACITY: f32 = 0.22;

/// A lamp or a switch that is in sight, and where it is on the screen.
struct Mark<'a> {
    bit: &'a Bit,
    place: egui::Rect,
}

pub fn show(InMut(root): InMut<Ui>, panel: Panel, shown: Res<Shown>, screen: Res<Screen>) {
    let console = &panel.grid.document().notes.console;
    if console.is_empty() {
        return;
    }
    let pen = Pen::new(root, &panel.view, screen.palette);
    draw_wires(&pen, console);
    let lamps = lamps_in_sight(&pen, console, &shown.readings.lamps);
    for lamp in &lamps {
        draw_lamp(&pen, lamp);
    }
    let switches = switches_in_sight(&pen, console, &shown.readings.switches);
    for switch in &switches {
        pen.painter.rect_stroke(switch.place, 2, (1.0, pen.highlight()), StrokeKind::Outside);
    }

    if pen.zoom() < MIN_ZOOM_FOR_NAMES {
        return;
    }
    let mut names = Names::new(root, &pen, lamps.iter().chain(&switches).map(|mark| mark.place));
    for Mark { bit, place } in lamps {
        names.write("Lamp", &bar::short(&bit.name), place, Side::Right);
    }
    if !has_room_for_buttons(root, &pen) {
        for Mark { bit, place } in switches {
            names.write("Input", &bar::short(&bit.name), place, Side::Left);
        }
    }
}

/// Close up, each switch has a button beside it.
pub fn show_buttons(
    InMut(root): InMut<Ui>,
    mut panel: Panel,
    shown: Res<Shown>,
    screen: Res<Screen>,
) {
    let pen = Pen::new(root, &panel.view, screen.palette);
    if !has_room_for_buttons(root, &pen) {
        return;
    }
    let console = &panel.grid.document().notes.console;
    let switches = switches_in_sight(&pen, console, &shown.readings.switches);
    for Mark { bit, place } in switches {
        let area = egui::Area::new(egui::Id::new(("circuit switch", bit.index)))
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(place.left_bottom() + vec2(-3.0, 3.0))
            .constrain_to(root.available_rect_before_wrap())
            .fade_in(false);
        let response = area.show(root.ctx(), |ui| ui.add(bar::toggle_button(bit))).inner;
        let name = format!("Switch {}", bar::short(&bit.name));
        bar::flip_on_click(&mut panel, widgets::named(response, &name), bit);
    }
}

fn has_room_for_buttons(ui: &Ui, pen: &Pen) -> bool {
    let least = if theme::is_for_fingers(ui) { MIN_ZOOM_FOR_FINGERS } else { MIN_ZOOM_FOR_BUTTONS };
    pen.zoom() >= least
}

fn switches_in_sight<'a>(pen: &Pen, console: &Console, groups: &'a [Group]) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();
    for bit in groups.iter().flat_map(|group| &group.bits) {
        let Some(switch) = console.switches.get(bit.index) else { continue };
        let place = pen.rect(switch.area().grown(1)).expand(2.0);
        if pen.painter.clip_rect().contains(place.center()) {
            marks.push(Mark { bit, place });
        }
    }
    marks
}

/// Small lamps are enlarged, as far as their neighbours leave room.
fn lamps_in_sight<'a>(pen: &Pen, console: &Console, groups: &'a [Group]) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();
    for bit in groups.iter().flat_map(|group| &group.bits) {
        if let Some(lamp) = console.lamps.get(bit.index)
            && let Some(area) = pen.near(lamp.area)
        {
            marks.push(Mark { bit, place: pen.rect(area) });
        }
    }
    let middles: Vec<egui::Pos2> = marks.iter().map(|mark| mark.place.center()).collect();
    for mark in &mut marks {
        let middle = mark.place.center();
        let others = middles.iter().filter(|&&other| other != middle);
        let distances = others.map(|&other| (other - middle).abs().max_elem());
        let nearest = distances.fold(f32::INFINITY, f32::min);
        let side = (nearest - LAMP_GAP).clamp(MIN_LAMP_SIDE, USUAL_LAMP_SIDE);
        mark.place = mark.place.union(egui::Rect::from_center_size(middle, vec2(side, side)));
    }
    marks
}

fn draw_wires(pen: &Pen, console: &Console) {
    if pen.zoom() > MAX_ZOOM_FOR_WIRES {
        return;
    }
    let ink = theme::colour(pen.palette.foreground()).gamma_multiply(WIRE_OPACITY);
    for wire in &console.wires {
        pen.painter.line_segment([pen.point(wire.from), pen.point(wire.to)], (1.0, ink));
    }
}

fn draw_lamp(pen: &Pen, &Mark { bit, place }: &Mark) {
    let ink = if bit.is_on { theme::WARNING } else { theme::MUTED };
    if bit.is_on {
        // A small lamp is filled, and a large one lets its gliders show.
        let glow = (2.0 * USUAL_LAMP_SIDE / place.width()).clamp(0.2, 0.9);
        pen.painter.rect_filled(place, 5, ink.gamma_multiply(glow));
    }
    pen.painter.rect_stroke(place, 5, (1.5, ink), StrokeKind::Outside);
}
