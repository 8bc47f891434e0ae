//! The puzzle's answers, worked out by a job when they are needed.

use bevy::prelude::*;

use crate::{
    app::settings::Settings,
    lab::infection::{self, SearchError, Solutions},
    model::puzzle::Attempt,
    play::{Grid, Task},
};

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

/// The answers are also worked out unasked, to know when the last challenge is won.
pub(super) fn solve(grid: Res<Grid>, settings: Res<Settings>, mut solver: ResMut<Solver>) {
    let Some(Attempt { side, .. }) = Attempt::on(grid.document()) else { return };
    if solver.side != side {
        *solver = Solver { side, ..default() };
    }
    let is_minimal = settings.records.0.get(&side).is_some_and(|best| best.is_minimal(side));
    if solver.answers.is_some() || !(solver.is_shown || is_minimal) {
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
