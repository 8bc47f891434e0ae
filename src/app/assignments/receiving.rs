//! Sorts the papers that arrive. One assignment is for doing, and hand-ins are for marking.

use std::collections::VecDeque;

use bevy::prelude::*;
use lifelab_core::{
    marking::Sheet,
    model::assignment::{Paper, paper},
};

use super::Begin;
use crate::{
    app::{marking::Marking, papers::Papers, phase::Phase, progress::PlayerProgress},
    play::{Notices, Task},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, receive.in_set(Phase::React));
}

fn receive(
    mut arrivals: MessageReader<Papers>,
    mut reading: Local<VecDeque<Task<Vec<Sheet>>>>,
    mut marking: ResMut<Marking>,
    mut progress: ResMut<PlayerProgress>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for papers in arrivals.read().cloned() {
        reading.push_back(Task::spawn(async move |_| papers.into_sheets()));
    }
    let Some(finished) = reading.front().and_then(Task::poll) else { return };
    reading.pop_front();
    let sheets = match finished {
        Ok(sheets) => sheets,
        Err(bug) => return notices.error(format!("Reading the files {bug}")),
    };

    match only_paper_in(&sheets) {
        // The teacher is giving their own copy, to mark against.
        Some(Ok(Paper::Assignment(assignment))) if marking.is_open() => {
            progress.classwork.add(assignment.clone());
            marking.choose(assignment);
        }
        Some(Ok(Paper::Assignment(assignment))) => commands.trigger(Begin(assignment)),
        _ if marking.is_open() => marking.add(sheets, &progress.classwork),
        Some(Err(why)) => notices.error(format!("This cannot be opened, because {why}")),
        _ if sheets.iter().any(Sheet::has_papers) => marking.add(sheets, &progress.classwork),
        _ => notices.error("There are no hand-ins there. To open a pattern, drop its file"),
    }
}

/// The paper that `sheets` hold, or why it cannot be read. `None` unless there is exactly one.
fn only_paper_in(sheets: &[Sheet]) -> Option<Result<Paper, String>> {
    let [sheet] = sheets else { return None };
    let mut papers = match &sheet.bytes {
        Ok(bytes) => paper::read_all(bytes),
        Err(why) => vec![Err(why.clone())],
    };
    if papers.len() == 1 { papers.pop() } else { None }
}
