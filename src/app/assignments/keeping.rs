//! Keeps the board of a task and its page in the pupil's workbook in step.

use std::collections::HashMap;

use bevy::prelude::*;
use lifelab_core::model::{
    BoardId, Digest,
    assignment::{Drawing, Task},
};

use super::strip::GoTo;
use crate::{
    app::{challenges::Attempt, phase::Phase, progress::PlayerProgress},
    play::{Editor, Grid, RunId},
};

pub(super) fn plugin(app: &mut App) {
    let keep_in_step = (show_newer_drawing, keep_drawing).chain();
    app.init_resource::<Seen>().add_systems(Update, (keep_in_step, keep_win).in_set(Phase::React));
}

/// What this window knows of the pupil's drawings.
#[derive(Resource, Default)]
struct Seen {
    /// The drawing that each task last had, by its assignment and its place there.
    drawings: HashMap<(Digest, usize), Option<Drawing>>,
    /// The board on show and its run. Every edit begins a new run.
    run: Option<(BoardId, RunId)>,
    /// The board that is making way for a newer drawing.
    outdated: Option<BoardId>,
}

/// Another window or a backup may bring a newer drawing for the task on show. The task is then opened
/// again, because the next stroke on the old board would take that drawing's place.
fn show_newer_drawing(
    grid: Res<Grid>,
    progress: Res<PlayerProgress>,
    mut seen: ResMut<Seen>,
    mut commands: Commands,
) {
    let document = grid.document();
    let Some(place) = document.assigned() else { return };
    let Some(workbook) = progress.classwork.workbook(&place.assignment) else { return };
    let kept = workbook.page(place.task).and_then(|page| page.drawing.get().as_ref());

    let task = (place.assignment.clone(), place.task);
    let known = seen.drawings.entry(task).or_insert_with(|| Task::drawing_on(document));
    if kept.is_none() || kept == known.as_ref() {
        return;
    }
    *known = kept.cloned();
    if kept != Task::drawing_on(document).as_ref() {
        seen.outdated = Some(document.id);
        commands.trigger(GoTo(place.clone()));
    }
}

/// Notes each edit of a task's cells. A board that has only come on show is no edit.
fn keep_drawing(
    grid: Res<Grid>,
    editor: Res<Editor>,
    mut progress: ResMut<PlayerProgress>,
    mut seen: ResMut<Seen>,
) {
    let document = grid.document();
    if editor.is_drawing() || seen.outdated == Some(document.id) {
        return;
    }
    seen.outdated = None;
    let run = grid.session().run();
    let is_edited = seen.run.is_some_and(|(board, old_run)| board == document.id && old_run != run);
    seen.run = Some((document.id, run));

    if is_edited
        && let Some(place) = document.assigned()
        && let Some(page) = progress.classwork.page_mut(place)
        && let Some(drawing) = Task::drawing_on(document)
    {
        page.drawing.set(Some(drawing.clone()));
        seen.drawings.insert((place.assignment.clone(), place.task), Some(drawing));
    }
}

fn keep_win(attempt: Res<Attempt>, grid: Res<Grid>, mut progress: ResMut<PlayerProgress>) {
    let document = grid.document();
    if let Some(place) = document.assigned()
        && let Some(win) = attempt.win(document)
    {
        progress.classwork.add_win(place, win.score, &win.drawn);
    }
}
