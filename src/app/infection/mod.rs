//! The infection puzzle.

mod ladder;
mod solver;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use lifelab_core::{
    lab::infection,
    life,
    life::{Edges, number::counted},
    model::{Mode, puzzle::Attempt},
    paint::Colouring,
};

use super::{
    cells,
    modes::{AddMode, ModeInfo, Playing},
    phase::Phase,
    render,
    settings::Settings,
    ui::{AddUi, Slot, status, theme},
};
use crate::play::{Grid, Moment};

pub struct InfectionPlugin;

impl Plugin for InfectionPlugin {
    fn build(&self, app: &mut App) {
        let playing = || in_state(Playing(Mode::Infection));
        let show_cells = render::show_cells::<InfectedCell>.in_set(Phase::Draw);
        app.add_mode(INFO)
            .init_resource::<solver::Solver>()
            .add_observer(cells::draw.run_if(playing()))
            .add_systems(FixedUpdate, cells::evolve.in_set(Phase::Advance).run_if(playing()))
            .add_systems(Update, (keep_score, solver::solve, show_cells).run_if(playing()))
            .add_systems(OnExit(Playing(Mode::Infection)), render::despawn_all::<InfectedCell>)
            .add_mode_ui(Mode::Infection, Slot::Status, show_status)
            .add_mode_ui(Mode::Infection, Slot::Play, ladder::show)
            .add_mode_ui(Mode::Infection, Slot::OverBoard, ladder::celebrate)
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
    glides: false,
};

/// Marks this mode's sprites.
#[derive(Component, Default)]
struct InfectedCell;

fn keep_score(grid: Res<Grid>, mut settings: ResMut<Settings>) {
    settings.records.score(grid.document());
}

/// A board that is not a puzzle has the same status as Life's.
fn show_status(InMut(ui): InMut<Ui>, world: &mut World) -> Result {
    let document = world.resource::<Grid>().document();
    let Some(attempt) = Attempt::on(document) else {
        return Ok(world.run_system_cached_with(cells::show_status, ui)?);
    };
    let (outcome, snapshot) = (attempt.outcome, &document.current);
    let perimeter = infection::perimeter(&snapshot.cells(life::Rect::PLANE)?);
    let figures = [
        ("Cells used", outcome.cells),
        ("Steps", attempt.steps(snapshot)),
        ("Perimeter", perimeter),
    ];
    status::figures(ui, &figures.map(|(label, number)| (label.into(), number.into())));

    let (words, colour) = match (attempt.is_over(snapshot), outcome.left) {
        (true, 0) => (
            format!("{} Filled in {}", icon::CONFETTI, counted(outcome.steps, "step")),
            theme::ACCENT,
        ),
        (true, left) => (
            format!("Stuck, with {} left. Click to change your start", counted(left, "cell")),
            theme::WARNING,
        ),
        _ if attempt.steps(snapshot) > 0 => ("Spreading…".into(), theme::MUTED),
        _ if outcome.cells > 0 => ("Press Start to see how far it spreads".into(), theme::MUTED),
        _ => ("Click some cells to infect them, then press Start".into(), theme::MUTED),
    };
    status::sentence(ui, &words, colour);
    Ok(())
}
