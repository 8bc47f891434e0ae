//! Circuits on the board: their switches and lamps, their speed, and Build this in Life.

mod bar;
mod display;
mod homing;
mod marks;
mod names;
mod pace;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::{
    circuit::{InnerBoard, MAX_SIDE, Readings},
    life::{Cells, Rule},
    model::{Edit, Mode},
};

pub use self::pace::CircuitPace;
use super::{
    exercises,
    input::Tool,
    phase::Phase,
    ui::{AddUi, Panel, Slot, widgets},
};
use crate::play::{Grid, PlaybackRequest, Revision};

pub(super) fn plugin(app: &mut App) {
    // An exercise borrows the speed too, and must find the user's own in place.
    let give_speed_back = pace::give_back.before(exercises::active::follow_board);
    app.init_resource::<Shown>()
        .init_resource::<CircuitPace>()
        .add_systems(PreUpdate, give_speed_back.in_set(Phase::Watch))
        .add_systems(Update, (read_console, pace::follow_zoom).in_set(Phase::Survey))
        .add_systems(Update, (offer_panning, homing::zoom_towards_cells).in_set(Phase::React))
        .add_mode_ui(Mode::Life, Slot::Caption, bar::show)
        .add_mode_ui(Mode::Life, Slot::OnCells, display::show)
        .add_mode_ui(Mode::Life, Slot::OnCells, marks::show)
        .add_mode_ui(Mode::Life, Slot::OverBoard, marks::show_buttons)
        .add_mode_ui(Mode::Life, Slot::Board, build_button);
}

/// What the circuit's console shows in the generation that is on the board.
#[derive(Resource, Default)]
pub struct Shown {
    pub readings: Readings,
    /// The inner board of Life in Life.
    picture: Cells,
}

fn read_console(grid: Res<Grid>, mut shown: ResMut<Shown>, mut last: Local<Option<Revision>>) {
    let now = Some(grid.session().revision());
    if *last == now {
        return;
    }
    *last = now;

    let console = &grid.document().notes.console;
    *shown = match grid.snapshot().universe() {
        Some(universe) => Shown {
            readings: console.read(universe),
            picture: console.display.map(|display| display.picture(universe)).unwrap_or_default(),
        },
        None => Shown::default(),
    };
}

/// One stray cell would wreck a circuit, so a drag moves the view until the user picks another tool.
fn offer_panning(grid: Res<Grid>, mut tool: ResMut<Tool>, mut own_tool: Local<Option<Tool>>) {
    let is_circuit = !grid.document().notes.console.is_empty();
    if is_circuit && own_tool.is_none() {
        *own_tool = Some(*tool);
        *tool = Tool::Pan;
    } else if !is_circuit && let Some(own) = *own_tool {
        *own_tool = None;
        if *tool == Tool::Pan {
            *tool = own;
        }
    }
}

fn build_button(InMut(ui): InMut<Ui>, mut panel: Panel) {
    let is_life = panel.grid.snapshot().rule() == Some(Rule::LIFE);
    if !is_life || !panel.grid.document().notes.console.is_empty() {
        return;
    }
    let tip = format!(
        "Build a machine of gliders for each cell, so that Life runs this board. \
         It can be up to {MAX_SIDE}x{MAX_SIDE}"
    );
    if widgets::wide_button(ui, icon::CPU, "Build this in Life", &tip) {
        let universe = panel.grid.snapshot().universe();
        let will_be_built = universe.is_some_and(|universe| InnerBoard::of(universe).is_ok());
        panel.send(Edit::BuildInLife);
        if will_be_built {
            panel.send(PlaybackRequest::Start);
        }
    }
}
