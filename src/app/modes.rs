//! What makes a plugin a mode: a board of its own in the grid, and a Bevy `State` to run in.

use bevy::prelude::*;
use lifelab_core::{
    life::Edges,
    model::{Document, Mode},
    paint::Colouring,
};

use crate::play::{Grid, Moment};

/// The mode on show, as a Bevy `State`. A mode's systems run only in its own state.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing(pub Mode);

/// What the shared parts of the window need to know about a mode.
pub struct ModeInfo {
    pub mode: Mode,
    pub icon: &'static str,
    /// The tooltip of its tab.
    pub tip: &'static str,
    /// What the pencil does, for the bar under the board.
    pub hint: &'static str,
    /// The colourings on offer, each with its label and tooltip here.
    pub colourings: &'static [(Colouring, &'static str, &'static str)],
    pub edges: &'static [Edges],
    /// The generation that Save writes unless it is told otherwise.
    pub saves: Moment,
    /// Whether things move all through a generation, and do not only pop in at its start.
    pub glides: bool,
}

/// The modes that the game has, in the order that they were added.
#[derive(Resource, Default, Deref)]
pub struct Modes(Vec<ModeInfo>);

impl Modes {
    pub fn of(&self, grid: &Grid) -> &ModeInfo {
        self.iter().find(|info| info.mode == grid.mode()).expect("the grid has only these modes")
    }
}

pub trait AddMode {
    fn add_mode(&mut self, info: ModeInfo) -> &mut Self;
}

impl AddMode for App {
    fn add_mode(&mut self, info: ModeInfo) -> &mut Self {
        assert!(Mode::ALL.contains(&info.mode), "only the modes in `Mode::ALL` are restored");
        match self.world_mut().get_resource_mut::<Grid>() {
            Some(mut grid) => grid.insert(Document::blank(info.mode)),
            None => _ = self.insert_resource(Grid::new(info.mode)).insert_state(Playing(info.mode)),
        }
        self.world_mut().get_resource_or_init::<Modes>().0.push(info);
        self
    }
}
