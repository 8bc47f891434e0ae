//! Challenges, and the lesson that is made of them.
//!
//! An attempt is judged as soon as it is drawn, before it has run. So the run can stop at the very
//! generation that shows the result.
//!
//! | Files                        | Hold                                                          |
//! |------------------------------|---------------------------------------------------------------|
//! | `menu`, `daily`, `tile`      | the list of challenges                                        |
//! | `task`, `controls`, `tray`   | the panel: what is asked, the buttons, and the parts to add   |
//! | `drawing`                    | what the player has put on the board                          |
//! | `marks`, `aim`, `magnifier`  | what is drawn over the cells, and zooming in on them          |
//! | `pace`, `ending`             | running an attempt, and the card that ends it                 |
//! | `hints`, `tries`             | help, and the earlier tries                                   |
//! | `thumbnail`                  | the small pictures that several of these show                 |

mod aim;
mod controls;
mod daily;
mod drawing;
mod ending;
mod hints;
mod magnifier;
mod marks;
pub mod menu;
mod pace;
mod task;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tile;
mod tray;
mod tries;

use std::time::Duration;

use bevy::prelude::*;
use lifelab_core::{
    life,
    model::{
        BoardId, BuiltIn, Document,
        achievements::{Achievements, Find, Win},
        attempts::Attempts,
        campaign::{self, Level, levels, tracks},
        challenge::Judgement,
    },
};

use super::{
    actions::Action,
    phase::Phase,
    progress::PlayerProgress,
    tools::BackToPencil,
    ui::{AddUi, OpenPage, Slot},
};
use crate::play::{FileRequest, Grid, Latest, Request, RunId, Task};

/// An attempt that takes longer than this to judge is given up on.
const TIME_TO_JUDGE: Duration = Duration::from_secs(20);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attempt>()
        .init_resource::<drawing::Drawing>()
        .add_plugins((aim::plugin, hints::plugin, magnifier::plugin, menu::plugin))
        .add_plugins((daily::plugin, tray::plugin, tries::plugin))
        .add_observer(obey_action)
        .add_systems(PreUpdate, (begin_challenge, judge, pace::pace).chain().in_set(Phase::Watch))
        .add_systems(PreUpdate, drawing::follow_board.in_set(Phase::Watch))
        .add_systems(Update, (keep_score, pace::keep_in_sight).in_set(Phase::React))
        .add_ui(Slot::Task, task::show)
        .add_ui(Slot::TaskControls, controls::show)
        .add_ui(Slot::OnCells, marks::draw)
        .add_ui(Slot::OnCells, aim::draw)
        .add_ui(Slot::OverBoard, ending::show_over_board);
}

/// The player's attempt at the challenge on show.
#[derive(Resource, Default)]
pub struct Attempt {
    /// The judgement of the start that is drawn, or why there can be none.
    judgement: Latest<RunId, Result<Judgement, String>>,
}

impl Attempt {
    /// The judgement, once the board has run far enough to show it.
    pub fn ending(&self, document: &Document) -> Option<&Result<Judgement, String>> {
        let judgement = self.judgement.answer()?;
        let shows_at = judgement.as_ref().map_or(1, |judgement| judgement.shows_at);
        (elapsed(document) >= shows_at).then_some(judgement)
    }

    /// The judgement of a win, once it shows.
    pub fn win(&self, document: &Document) -> Option<&Judgement> {
        let judgement = self.ending(document)?.as_ref().ok()?;
        judgement.failure.is_none().then_some(judgement)
    }
}

/// The generations that have run since the start.
fn elapsed(document: &Document) -> u64 {
    document.current.generation().saturating_sub(document.start.generation())
}

/// The region that a challenge's view opens on.
fn scene(document: &Document) -> Option<life::Rect> {
    document.notes.exercise?.view
}

/// The request that opens the built-in challenge with this place in [`levels`].
pub fn open_level(index: usize) -> Request {
    FileRequest::Open(levels()[index].document().into()).into()
}

/// The request that opens `level` with the player's unfinished drawing on it, or else with their best
/// solution. A step of the lesson always opens empty, because drawing it is the lesson.
fn reopen(level: &Level, achieved: &Achievements) -> Request {
    let unfinished = achieved.attempts.get(&level.title).map(Attempts::unfinished);
    let best = achieved.wins.get(&level.title).map(Win::drawing);
    let mut document = level.document();
    let drawing = unfinished.filter(|cells| !cells.is_empty()).or(best);
    if let Some(drawing) = drawing
        && !level.challenge.is_guided
    {
        document = document.with_drawing(&drawing);
    }
    FileRequest::Open(document.into()).into()
}

fn obey_action(
    action: On<Action>,
    grid: Res<Grid>,
    progress: Res<PlayerProgress>,
    mut commands: Commands,
) {
    match *action {
        // An assignment has an order of its own.
        Action::NextChallenge if grid.document().assigned().is_some() => {}
        Action::NextChallenge => match campaign::index_of(grid.document()) {
            Some(index) if index + 1 < levels().len() => {
                commands.write_message(reopen(&levels()[index + 1], &progress));
            }
            _ if is_track(grid.document()) => commands.trigger(Action::FieldGuide),
            _ => commands.trigger(Action::Challenges),
        },
        Action::LeaveChallenge => {
            commands.write_message(Request::LeaveChallenge);
        }
        _ => {}
    }
}

/// Gets the window ready when a challenge comes on show, whether from the list, a file or a link.
fn begin_challenge(
    grid: Res<Grid>,
    mut progress: ResMut<PlayerProgress>,
    mut page: ResMut<OpenPage>,
    mut commands: Commands,
    mut last_board: Local<Option<BoardId>>,
) {
    let document = grid.document();
    let is_new = *last_board != Some(document.id);
    *last_board = Some(document.id);
    if !is_new || document.challenge.is_none() {
        return;
    }
    commands.trigger(BackToPencil);
    page.is_raised = false;
    if document.built_in.is_some() {
        progress.is_welcomed = true;
    }
}

/// Whether the board is the challenge of tracking down an object of the field guide.
fn is_track(document: &Document) -> bool {
    matches!(&document.built_in, Some(BuiltIn::Challenge(title)) if tracks::quarry(title).is_some())
}

/// Whether the board is a challenge that has not been set running.
fn is_being_drawn(document: &Document) -> bool {
    document.challenge.is_some() && elapsed(document) == 0
}

fn judge(mut attempt: ResMut<Attempt>, grid: Res<Grid>) {
    let document = grid.document();
    let run = document.challenge.is_some().then(|| grid.session().run());
    attempt.judgement.ask(run, TIME_TO_JUDGE, || {
        let challenge = document.challenge.clone()?;
        let start = document.start.clone();
        Some(Task::spawn(async move |progress| {
            challenge.judge(&start, progress).await.map_err(|why| why.to_string())
        }))
    });
}

fn keep_score(attempt: Res<Attempt>, grid: Res<Grid>, mut progress: ResMut<PlayerProgress>) {
    let document = grid.document();
    if let Some(BuiltIn::Challenge(title)) = &document.built_in
        && let Some(win) = attempt.win(document)
    {
        progress.add_win(title, Win::of(win));
        if let Some(apgcode) = tracks::quarry(title) {
            let find = Find { source: "You, from its tracks".into(), ..Find::default() };
            progress.finds.entry(apgcode.into()).or_insert(find);
        }
    }
}
