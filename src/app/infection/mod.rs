//! The infection puzzle: a mode in which the player tries to fill a board from a few cells.

mod ending;
mod ladder;
mod solver;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::infection,
    life,
    life::{Edges, number::counted},
    model::{Mode, Snapshot, puzzle::Attempt},
    paint::Colouring,
};

use super::{
    cells,
    modes::{AddMode, ModeInfo, Playing},
    phase::Phase,
    progress::PlayerProgress,
    render,
    ui::{AddUi, Slot, status, theme},
};
use crate::play::{Grid, Moment};

pub struct InfectionPlugin;

impl Plugin for InfectionPlugin {
    fn build(&self, app: &mut App) {
        let playing = || in_state(Playing(Mode::Infection));
        app.add_mode(INFO)
            .init_resource::<solver::Solver>()
            .add_observer(cells::draw.run_if(playing()))
            .add_systems(FixedUpdate, cells::evolve.in_set(Phase::Advance).run_if(playing()))
            .add_systems(Update, (keep_score, solver::solve).in_set(Phase::React).run_if(playing()))
            .add_systems(
                Update,
                render::show_cells::<InfectedCell>.in_set(Phase::Draw).run_if(playing()),
            )
            .add_systems(OnExit(Playing(Mode::Infection)), render::despawn_all::<InfectedCell>)
            .add_mode_ui(Mode::Infection, Slot::Status, show_status)
            .add_mode_ui(Mode::Infection, Slot::Play, ladder::show)
            .add_mode_ui(Mode::Infection, Slot::OverBoard, ending::show)
            .add_mode_ui(Mode::Infection, Slot::Board, cells::compare_button)
            .add_mode_ui(Mode::Infection, Slot::Hint, cells::explain_cell);
    }
}

const INFO: ModeInfo = ModeInfo {
    mode: Mode::Infection,
    icon: icon::VIRUS,
    tip: "A puzzle: infect the whole board from a few cells",
    hint: "Click to infect a cell",
    colourings: &[
        (Colouring::Age, "Step", "The step at which a cell was infected"),
        (Colouring::Neighbours, "Neighbours", "The number of infected neighbours"),
        (Colouring::Plain, "Plain", "One colour"),
    ],
    edges: &[Edges::Dead, Edges::Wrap],
    // A full board says nothing of how it was filled.
    saves: Moment::Start,
    ..ModeInfo::USUAL
};

/// Marks this mode's sprites.
#[derive(Component, Default)]
struct InfectedCell;

fn keep_score(grid: Res<Grid>, mut progress: ResMut<PlayerProgress>) {
    if let Some((side, result)) = grid.document().puzzle_result() {
        progress.add_record(side, result);
    }
}

/// The figures of the attempt, and what to do next. A board that is not a puzzle has Life's status.
fn show_status(InMut(ui): InMut<Ui>, world: &mut World) -> Result {
    let document = world.resource::<Grid>().document();
    let Some(attempt) = Attempt::on(document) else {
        return Ok(world.run_system_cached_with(cells::show_status, ui)?);
    };
    let snapshot = &document.current;
    let perimeter = infection::perimeter(&snapshot.cells(life::Rect::PLANE)?);
    let figures = [
        ("Cells used", attempt.spread.cells),
        ("Steps", attempt.steps(snapshot)),
        ("Perimeter", perimeter),
    ];
    status::figures(ui, &figures.map(|(label, number)| (label.into(), number.into())));

    let (words, colour) = advice(&attempt, snapshot);
    status::sentence(ui, &words, colour);
    Ok(())
}

fn advice(attempt: &Attempt, snapshot: &Snapshot) -> (String, Color32) {
    let spread = attempt.spread;
    if attempt.is_over(snapshot) && spread.left == 0 {
        (format!("{} Filled in {}", icon::CONFETTI, counted(spread.steps, "step")), theme::ACCENT)
    } else if attempt.is_over(snapshot) {
        let left = counted(spread.left, "cell");
        (format!("Stuck, with {left} left. Click to change your start"), theme::WARNING)
    } else if attempt.steps(snapshot) > 0 {
        ("Spreading…".into(), theme::MUTED)
    } else if spread.cells > 0 {
        ("Press Start to see how far it spreads".into(), theme::MUTED)
    } else {
        ("Click some cells to infect them, then press Start".into(), theme::MUTED)
    }
}
