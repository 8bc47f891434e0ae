//! A circuit's speed follows the zoom. Close up, gliders cross the screen at a pace that the eye can
//! follow. When all of Life in Life is in view, each step is one generation of the inner board.

use std::num::NonZeroU64;

use bevy::prelude::*;
use lifelab_core::model::{BoardId, Document, Speed};

use crate::{
    app::camera::View,
    play::{Grid, Playback},
};

/// The generations a second at one pixel a cell.
const RATE_AT_UNIT_ZOOM: f64 = 700.0;
/// Halving the zoom multiplies the rate by two to this power. It is above 1, because from further
/// away there is less to see in each glider, and more in how the signals spread.
const STEEPNESS: f64 = 1.2;
/// The steps a second, once a step is several generations.
const STEPS_A_SECOND: u32 = 60;
const SLOWEST_RATE: u32 = 10;
const LONGEST_STEP: f64 = 4096.0;
/// The generations of the inner board that are shown in a second.
const INNER_RATE: u32 = 3;
/// Machines that are narrower than this many pixels are read as the cells of the inner board.
const MAX_CELL_PIXELS: f64 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gear {
    speed: Speed,
    step: u64,
}

#[derive(Resource, Default)]
pub struct CircuitPace(Option<Borrower>);

impl CircuitPace {
    /// The user's own speed, while a circuit's is in its place.
    pub fn own_speed(&self) -> Option<Speed> {
        self.0.as_ref().map(|borrower| borrower.own_speed)
    }
}

/// A circuit that has borrowed the window's speed.
struct Borrower {
    board: BoardId,
    gear: Gear,
    own_speed: Speed,
}

/// Whether the board is a circuit or a stop of a tour. An exercise has a speed of its own.
fn follows_the_zoom(document: &Document) -> bool {
    let notes = &document.notes;
    notes.exercise.is_none() && (!notes.console.is_empty() || !notes.tour.is_empty())
}

/// Gives the user their own speed back, once another kind of board is on show.
pub(super) fn give_back(
    grid: Res<Grid>,
    mut playback: ResMut<Playback>,
    mut pace: ResMut<CircuitPace>,
) {
    if follows_the_zoom(grid.document()) {
        return;
    }
    if let Some(Borrower { own_speed, .. }) = pace.0.take() {
        playback.set_speed(own_speed);
        playback.reset_step();
    }
}

/// Sets the speed only when the gear changes, so a speed that the user picks holds until they zoom.
pub(super) fn follow_zoom(
    grid: Res<Grid>,
    view: Res<View>,
    mut playback: ResMut<Playback>,
    mut pace: ResMut<CircuitPace>,
) {
    let borrower = &mut pace.0;
    let document = grid.document();
    if !follows_the_zoom(document) {
        return;
    }
    let gear = inner_gear(document, &view).unwrap_or_else(|| gear_at(view.goal().zoom()));
    let old = borrower.take();
    let old_gear = old.as_ref().filter(|old| old.board == document.id).map(|old| old.gear);
    let own_speed = old.map_or(playback.speed(), |old| old.own_speed);
    if old_gear != Some(gear) {
        playback.set_speed(gear.speed);
        playback.set_step(NonZeroU64::new(gear.step).unwrap_or(NonZeroU64::MIN));
    }
    *borrower = Some(Borrower { board: document.id, gear, own_speed });
}

/// The gear for watching the inner board, if this is Life in Life and the view is far enough out.
fn inner_gear(document: &Document, view: &View) -> Option<Gear> {
    let display = document.notes.console.display?;
    let visible = view.visible();
    let area = display.area();
    let shows_all = visible.width >= area.width && visible.height >= area.height;
    let has_small_cells = display.pitch as f64 * view.goal().zoom() < MAX_CELL_PIXELS;
    if !shows_all && !has_small_cells {
        return None;
    }
    // Between two periods the lamps show parts of two generations, so a step ends on the next one.
    let step = display.period - document.current.generation() % display.period;
    Some(Gear { speed: Speed::Rate(INNER_RATE), step })
}

fn gear_at(zoom: f64) -> Gear {
    let rate = RATE_AT_UNIT_ZOOM / zoom.powf(STEEPNESS);
    let step = (rate / f64::from(STEPS_A_SECOND)).min(LONGEST_STEP) as u64;
    match step.checked_ilog2() {
        // A power of two suits HashLife. It is also never the guns' period, at which all streams
        // would seem to stand still.
        Some(power) => Gear { speed: Speed::Rate(STEPS_A_SECOND), step: 1 << power },
        None => Gear { speed: Speed::nearest_to(SLOWEST_RATE.max(rate as u32)), step: 1 },
    }
}
