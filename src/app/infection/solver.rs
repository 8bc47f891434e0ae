//! The puzzle's answers, worked out by a job when they are needed.

use bevy::prelude::*;
use lifelab_core::{
    lab::{
        infection,
        infection::{SearchError, Solutions},
    },
    model::puzzle::Attempt,
};

use crate::play::{Grid, Task};

#[derive(Resource, Default)]
pub(super) struct Solver {
    /// The board's side that all this is for.
    side: usize,
    /// Whether the player has asked to see the answers.
    pub is_shown: bool,
    task: Option<Task<Result<Solutions, SearchError>>>,
    /// The solutions, or why there are none.
    pub answers: Option<Result<Solutions, String>>,
}

pub(super) fn solve(grid: Res<Grid>, mut solver: ResMut<Solver>) {
    let Some(Attempt { side, .. }) = Attempt::on(grid.document()) else { return };
    if solver.side != side {
        *solver = Solver { side, ..default() };
    }
    if solver.answers.is_some() || !solver.is_shown {
        return;
    }
    let start = || Task::spawn(async move |progress| infection::solve(side, progress).await);
    solver.answers = match solver.task.get_or_insert_with(start).poll() {
        Some(Ok(solved)) => Some(solved.map_err(|refusal| refusal.to_string())),
        Some(Err(bug)) => Some(Err(format!("the search {bug}"))),
        None => return,
    };
    solver.task = None;
}
