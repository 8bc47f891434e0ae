//! What the player has drawn or built. Several pieces of the interface need it in every frame, so it
//! is worked out once for each start.

use std::sync::Arc;

use bevy::prelude::*;
use lifelab_core::{
    life::Cells,
    model::{Challenge, challenge::parts::Piece},
};

use crate::play::{Grid, RunId};

/// It is empty while no challenge is on show.
#[derive(Resource, Default)]
pub(super) struct Drawing {
    /// The run and the challenge that the rest was worked out for.
    source: Option<(RunId, Arc<Challenge>)>,
    pub cells: Cells,
    /// The parts that the cells make up, in a challenge that has parts.
    pub pieces: Vec<Piece>,
    pub score: u64,
}

pub(super) fn follow_board(grid: Res<Grid>, mut drawing: ResMut<Drawing>) {
    let document = grid.document();
    let source = document.challenge.clone().map(|challenge| (grid.session().run(), challenge));
    if source == drawing.source {
        return;
    }
    let Some(challenge) = &document.challenge else {
        *drawing = Drawing::default();
        return;
    };
    let cells = challenge.drawn(&document.start);
    let pieces = challenge.pieces(&cells);
    let score = challenge.score(&cells);
    *drawing = Drawing { source, cells, pieces, score };
}
