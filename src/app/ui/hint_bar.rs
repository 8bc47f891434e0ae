//! The bar under the board. It explains the cell under the pointer, or else what the pointer can do.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use lifelab_core::life::{Point, Topology};

use super::{
    parts::{Slot, fill},
    theme,
    toolbar::{self, GAP},
};
use crate::app::{coordinates::Coordinates, input::Pointing};

const HEIGHT: f32 = 26.0;
/// About how high the floating box is, with two rows of words.
const BOX_HEIGHT: f32 = 60.0;
/// The space inside the floating box, round its words.
const PADDING: i8 = 8;

pub fn show(world: &mut World, root: &mut Ui) {
    let bar = egui::Panel::bottom("hint").resizable(false).exact_size(HEIGHT);
    bar.frame(theme::bar(12, 0)).show(root, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if theme::is_for_fingers(ui) {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        }
        ui.spacing_mut().interact_size.y = HEIGHT;
        ui.horizontal_centered(|ui| {
            let start = ui.cursor();
            fill(world, ui, Slot::Hint);
            let is_empty = ui.cursor() == start;
            if is_empty {
                fill(world, ui, Slot::Advice);
            }
        });
    });
}

/// A phone has no room for the bar, so there a long press brings the words up in a box at the top
/// of the board, under any toolbar that is there. The box goes with the next touch, or by itself
/// after a few seconds.
pub fn float(world: &mut World, root: &mut Ui) {
    if !world.run_system_cached(points_at_a_cell).unwrap_or(false) {
        return;
    }
    let mut place = root.available_rect_before_wrap().shrink(GAP);
    let wanted = place.with_max_y(place.top() + BOX_HEIGHT);
    for toolbar in toolbar::floating_areas(root.ctx()) {
        if toolbar.intersects(wanted) {
            place.min.y = place.top().max(toolbar.bottom() + GAP);
        }
    }
    let frame = theme::floating().inner_margin(PADDING);
    let area = egui::Area::new("hint".into()).order(egui::Order::Tooltip).interactable(false);
    area.fixed_pos(place.left_top()).show(root.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.set_width((place.width() - frame.total_margin().sum().x).max(0.0));
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal_wrapped(|ui| fill(world, ui, Slot::Hint));
        });
    });
}

fn points_at_a_cell(pointing: Pointing) -> bool {
    pointing.cell().is_some()
}

/// Says what will become of a cell, where it is, and what it is now.
pub fn describe(ui: &mut Ui, topology: Topology, cell: Point, condition: &str, fate: &str) {
    let place = Coordinates::of(topology).describe(cell);
    ui.label(RichText::new(fate).color(theme::ACCENT));
    ui.label(format!("·  {place}  ·  {condition}"));
}
