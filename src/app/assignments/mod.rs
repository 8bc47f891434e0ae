//! Assignments, as a pupil meets them: in the list of challenges, above each task, and at hand-in.
//!
//! The work is kept in the player's progress, so it is saved, and shared between windows, with that.

mod hand_in;
mod receiving;
mod sending;
mod shelf;
mod strip;
#[cfg(test)]
pub mod tests;

use bevy::prelude::*;
use lifelab_core::model::{
    BoardId, Digest, TaskPlace,
    assignment::{Assignment, Task},
};
pub use sending::Sender;

use super::{
    actions::Action,
    challenges::Attempt,
    phase::Phase,
    progress::PlayerProgress,
    ui::{AddUi, Slot, arrangement::Presentation},
};
use crate::play::{Editor, FileRequest, Grid, Notice, Request, RunId, Severity};
use hand_in::OpenHandIn;
use strip::GoTo;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((receiving::plugin, hand_in::plugin))
        .add_observer(open_task)
        .add_observer(begin)
        .add_observer(go_on)
        .add_systems(Update, (keep_drawing, keep_win).in_set(Phase::React))
        .add_ui(Slot::BeforeChapters, shelf::show)
        .add_ui(Slot::Caption, strip::show);
}

/// Lists an assignment among the challenges, and opens the first of its tasks that is not done.
#[derive(Event)]
pub struct Begin(pub Assignment);

fn begin(begin: On<Begin>, mut progress: ResMut<PlayerProgress>, mut commands: Commands) {
    let id: Digest = progress.classwork.add(begin.0.clone());
    // Whoever comes with an assignment has not come for the lesson.
    progress.is_welcomed = true;
    let workbook = progress.classwork.workbook(&id).expect("it has just been added");
    let task = (0..begin.0.tasks.len()).find(|&task| !workbook.is_done(task)).unwrap_or(0);
    commands.trigger(GoTo(TaskPlace { assignment: id, task }));
}

/// Puts a task on the board, with what the pupil last drew for it.
fn open_task(go_to: On<GoTo>, progress: Res<PlayerProgress>, mut requests: MessageWriter<Request>) {
    let TaskPlace { assignment, task } = &go_to.0;
    let Some(workbook) = progress.classwork.workbook(assignment) else { return };
    let drawing = workbook.page(*task).and_then(|page| page.drawing.get().as_ref());
    // A drawing that was made after the pupil changed the board's rule or size may not fit.
    let opened = workbook.assignment.open(*task, drawing);
    requests.write(match opened.or_else(|_| workbook.assignment.open(*task, None)) {
        Ok(document) => FileRequest::Open(document.into()).into(),
        Err(why) => Notice::new(Severity::Error, why).into(),
    });
}

/// After the last task comes the hand-in. A teacher who is presenting goes back to the list.
fn go_on(
    action: On<Action>,
    grid: Res<Grid>,
    progress: Res<PlayerProgress>,
    presentation: Res<Presentation>,
    mut commands: Commands,
) {
    if *action != Action::NextChallenge {
        return;
    }
    let Some(place) = grid.document().assigned() else { return };
    let workbook = progress.classwork.workbook(&place.assignment);
    let tasks = workbook.map_or(0, |workbook| workbook.assignment.tasks.len());
    if place.task + 1 < tasks {
        commands.trigger(GoTo(TaskPlace { task: place.task + 1, ..place.clone() }));
    } else if workbook.is_some() && !presentation.is_on {
        commands.trigger(OpenHandIn(place.assignment.clone()));
    } else {
        commands.trigger(Action::Challenges);
    }
}

/// Notes each change to a task's cells. A board that has only come on show is not noted, because
/// another window may have newer work on that task.
fn keep_drawing(
    grid: Res<Grid>,
    editor: Res<Editor>,
    mut progress: ResMut<PlayerProgress>,
    mut last_seen: Local<Option<(BoardId, RunId)>>,
) {
    if editor.is_drawing() {
        return;
    }
    let document = grid.document();
    let run = grid.session().run();
    let before = last_seen.replace((document.id, run));
    let is_edited = before.is_some_and(|(board, old_run)| board == document.id && old_run != run);
    if is_edited
        && let Some(place) = document.assigned()
        && let Some(page) = progress.classwork.page_mut(place)
        && let Some(drawing) = Task::drawing_on(document)
    {
        page.drawing.set(Some(drawing));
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
