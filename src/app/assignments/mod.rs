//! Assignments, as a pupil meets them: in the list of challenges, above each task, and at hand-in.
//!
//! The work is kept in the player's progress, so it is saved, and shared between windows, with that.

mod hand_in;
mod keeping;
mod receiving;
mod sending;
mod shelf;
mod strip;
#[cfg(test)]
pub mod tests;

use bevy::prelude::*;
use lifelab_core::model::{TaskPlace, assignment::Assignment};
pub use sending::Sender;

use super::{
    actions::Action,
    progress::PlayerProgress,
    ui::{AddUi, Slot, arrangement::Presentation},
};
use crate::play::{FileRequest, Grid, Notice, Request, Severity};
use hand_in::OpenHandIn;
use strip::GoTo;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((receiving::plugin, hand_in::plugin, keeping::plugin))
        .add_observer(open_task)
        .add_observer(begin)
        .add_observer(go_on)
        .add_ui(Slot::BeforeChapters, shelf::show)
        .add_ui(Slot::Caption, strip::show);
}

/// Lists an assignment among the challenges, and opens the first of its tasks that is not done.
#[derive(Event)]
pub struct Begin(pub Assignment);

fn begin(begin: On<Begin>, mut progress: ResMut<PlayerProgress>, mut commands: Commands) {
    let id = progress.classwork.add(begin.0.clone());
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
