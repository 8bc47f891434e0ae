//! Running an attempt: how fast it goes, where it stops, and where the camera looks.

use bevy::prelude::*;
use lifelab_core::{
    life::Topology,
    model::{BoardId, Challenge, Speed, challenge::Goal},
};

use super::{Attempt, elapsed, scene};
use crate::{
    app::camera::View,
    play::{Asker, Grid, Playback, Stop},
};

/// From this generation on a run speeds up, so that any result is reached in a few seconds.
const HURRY_FROM: u64 = 8;
/// In generations a second.
const FASTEST_HURRY: u64 = 3000;

/// Hurries a long run towards its result, and stops it there unless it is a win worth watching.
pub(super) fn pace(
    attempt: Res<Attempt>,
    grid: Res<Grid>,
    mut playback: ResMut<Playback>,
    mut unhurried_speed: Local<Option<Speed>>,
    mut last_board: Local<Option<BoardId>>,
) {
    let document = grid.document();
    // Another board brings a speed of its own.
    if *last_board != Some(document.id) {
        *last_board = Some(document.id);
        *unhurried_speed = None;
    }
    let Some(challenge) = &document.challenge else {
        playback.set_stop(Asker::Challenge, None);
        return;
    };
    let first = document.start.generation();
    let last = generations_to_show(&attempt, challenge).map(|count| first.saturating_add(count));
    playback.set_stop(Asker::Challenge, last.map(Stop::quiet));

    let is_slow_to_show = elapsed(document) >= HURRY_FROM && attempt.ending(document).is_none();
    if playback.is_running() && is_slow_to_show {
        // A rate equal to the generation makes the run grow by the same factor every second.
        let rate = elapsed(document).min(FASTEST_HURRY);
        let hurried = Speed::nearest_to(rate as u32);
        let speed = playback.speed();
        unhurried_speed.get_or_insert(speed);
        playback.set_speed(speed.max(hurried));
    } else if let Some(speed) = unhurried_speed.take() {
        playback.set_speed(speed);
    }
}

/// After how many generations the run should stop. `None` if it may go on, or is not judged yet.
fn generations_to_show(attempt: &Attempt, challenge: &Challenge) -> Option<u64> {
    let Ok(judgement) = attempt.judgement.answer()? else { return Some(1) };
    // An empty board, or cells in their rings, would be gone or dull a moment later.
    let win_is_momentary =
        challenge.goals.contains(&Goal::Dies) || challenge.goals.iter().any(is_momentary);
    if judgement.failure.is_some() || win_is_momentary { Some(judgement.shows_at) } else { None }
}

/// Whether a goal is met by one generation, and not by all that follows. A machine goes on working.
fn is_momentary(goal: &Goal) -> bool {
    matches!(goal, Goal::Fills(..) | Goal::Empties(..) | Goal::Guards(..) | Goal::Becomes(..))
}

/// Follows a win that flies out of its scene, and goes back to the scene with the next attempt.
pub(super) fn keep_in_sight(
    attempt: Res<Attempt>,
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut has_followed: Local<bool>,
) {
    let document = grid.document();
    let scene = scene(document);
    let is_won = attempt.win(document).is_some();

    // What a challenge with parts has built is the thing to watch, and not what leaves it.
    let has_parts = document.challenge.as_ref().is_some_and(|challenge| challenge.has_parts());
    if is_won && !has_parts && !*has_followed && document.current.topology() == Topology::Open {
        let Some((scene, bounds)) = scene.zip(document.current.bounds()) else { return };
        if !scene.encloses(bounds) {
            *has_followed = true;
            view.following = true;
        }
    } else if !is_won && *has_followed {
        *has_followed = false;
        view.following = false;
        if let Some(scene) = scene {
            view.fit(scene);
        }
    }
}
