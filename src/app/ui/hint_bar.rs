//! The bar under the board: the cell under the pointer, or else what the pointer can do.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use lifelab_core::life::{Point, Topology};

use super::{
    parts::{Slot, draw, fill},
    theme,
};
use crate::{
    app::{
        camera::View,
        coordinates::Coordinates,
        input::{MIN_DRAWING_ZOOM, Pointing, Tool},
        modes::Modes,
    },
    play::{Editor, Grid},
};

pub fn show(world: &mut World, root: &mut Ui) {
    let bar = egui::Panel::bottom("hint").resizable(false).exact_size(26.0);
    bar.frame(theme::bar(12, 0)).show(root, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if theme::is_for_fingers(ui) {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        }
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal_centered(|ui| {
            let start = ui.cursor();
            fill(world, ui, Slot::Hint);
            if ui.cursor() == start {
                draw(world, ui, advise);
            }
        });
    });
}

/// A phone has no room for the bar, so there a long press brings the words up over the board.
pub fn float(world: &mut World, root: &mut Ui) {
    if !world.run_system_cached(|pointing: Pointing| pointing.cell().is_some()).unwrap_or(false) {
        return;
    }
    let board = root.available_rect_before_wrap();
    let area = egui::Area::new("hint".into()).order(egui::Order::Tooltip).interactable(false);
    area.fixed_pos(board.left_top() + egui::vec2(8.0, 8.0)).show(root.ctx(), |ui| {
        theme::floating().inner_margin(8).show(ui, |ui| {
            ui.set_width(board.width() - 34.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal_wrapped(|ui| fill(world, ui, Slot::Hint));
        });
    });
}

/// What will become of a cell, where it is, and what it is now.
pub fn describe(ui: &mut Ui, topology: Topology, cell: Point, condition: &str, fate: &str) {
    ui.label(RichText::new(fate).color(theme::ACCENT));
    ui.label(format!("·  {}  ·  {condition}", Coordinates::of(topology).describe(cell)));
}

fn advise(
    InMut(ui): InMut<Ui>,
    tool: Res<Tool>,
    editor: Res<Editor>,
    grid: Res<Grid>,
    modes: Res<Modes>,
    view: Res<View>,
) {
    let is_for_fingers = theme::is_for_fingers(ui);
    let primary = match *tool {
        _ if editor.floating().is_some_and(|it| it.heading.is_some()) => {
            "Click to place it, or drag to fire it"
        }
        _ if editor.floating().is_some() => "Click to place it",
        _ if editor.selection().is_some() => "Drag the selection to move it",
        Tool::Select => "Drag to select",
        Tool::Pan => "Drag to pan",
        Tool::Stamp => "Choose a stamp",
        Tool::Draw if view.zoom() < MIN_DRAWING_ZOOM => "Drag to pan, or zoom in to draw",
        Tool::Draw => modes.of(&grid).hint,
    };
    let others = match *tool {
        _ if is_for_fingers => "two fingers pan and zoom",
        _ if editor.holds_cells() => {
            "arrows nudge  ·  , and . phase  ·  < and > turn  ·  X and Y flip  ·  Escape ends"
        }
        Tool::Pan => "scroll to zoom  ·  F1 for help",
        _ => "right-drag to pan  ·  scroll to zoom  ·  F1 for help",
    };
    let primary = theme::for_this_screen(ui, primary);
    ui.weak(format!("{primary}  ·  {others}"));
}
