//! Life, and any other rule.

mod presets;
mod rules;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelab_core::{life::Edges, model::Mode, paint::Colouring};

use super::{
    board::{soup, symmetric_soup},
    cells, field_guide,
    modes::{AddMode, ModeInfo, Playing},
    phase::Phase,
    render,
    ui::{AddUi, Slot},
};
use crate::play::Moment;

pub struct LifePlugin;

impl Plugin for LifePlugin {
    fn build(&self, app: &mut App) {
        let playing = || in_state(Playing(Mode::Life));
        app.add_mode(INFO)
            .add_plugins(rules::plugin)
            .add_observer(cells::draw.run_if(playing()))
            .add_systems(FixedUpdate, cells::evolve.in_set(Phase::Advance).run_if(playing()))
            .add_systems(
                Update,
                render::show_cells::<LiveCell>.in_set(Phase::Draw).run_if(playing()),
            )
            .add_systems(OnExit(Playing(Mode::Life)), render::despawn_all::<LiveCell>)
            .add_mode_ui(Mode::Life, Slot::Status, cells::show_status)
            .add_mode_ui(Mode::Life, Slot::Play, presets::show)
            .add_mode_ui(Mode::Life, Slot::Play, soup::show)
            .add_mode_ui(Mode::Life, Slot::Play, field_guide::buttons)
            .add_mode_ui(Mode::Life, Slot::Board, rules::show)
            .add_mode_ui(Mode::Life, Slot::Board, symmetric_soup::show)
            .add_mode_ui(Mode::Life, Slot::Board, cells::compare_button)
            .add_mode_ui(Mode::Life, Slot::Hint, cells::explain_cell);
    }
}

const INFO: ModeInfo = ModeInfo {
    mode: Mode::Life,
    icon: icon::SQUARES_FOUR,
    tip: "Conway's Life and other rules",
    hint: "Drag to draw",
    colourings: &[
        (Colouring::Age, "Age", "The number of generations that a cell has stayed alive"),
        (Colouring::Neighbours, "Neighbours", "The number of live neighbours"),
        (Colouring::Plain, "Plain", "One colour"),
    ],
    edges: &[Edges::Dead, Edges::Wrap, Edges::Open, Edges::Klein, Edges::Cross, Edges::Sphere],
    saves: Moment::Current,
    ..ModeInfo::USUAL
};

/// Marks this mode's sprites.
#[derive(Component, Default)]
pub(super) struct LiveCell;
