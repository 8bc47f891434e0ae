//! The clock: a short burst of gliders, the *pulse*, that flies round one very long loop.
//!
//! Once in each lap a copy leaves the loop and goes down a staircase beside the board. Each stair
//! sends a copy to one machine of the top row, and all those arrive together. From there the pulse
//! is handed down from machine to machine, so a new generation sweeps the board from top to bottom.

use super::floor::{self, CLOCK_ROW, SIDE};
use crate::{
    circuit::{
        grid::{Heading::*, TILE_TIME, Tile},
        kit::Part,
        memory,
        plan::Plan,
    },
    life::{Point, Rect},
};

// Times are counted in tiles here: as the empty tiles that a glider would cross in that time.

/// The pulse outlasts one lap of a memory.
const PULSE: i64 = memory::LAP_TILES + 2;
/// The period is a multiple of this, which is 15 times 4,096 generations.
const PERIOD_UNIT: i64 = 128;
/// The loop's split and three turns hold the pulse up by exactly this much.
const CORNERS_DELAY: i64 = 2;
/// The time from the pulse's arrival at a machine until all of its lamp has changed.
const LAMP_DELAY: i64 = 3 * SIDE;
/// The columns by which each stair moves towards the board.
const STAIR_WIDTH: i64 = 2;
/// The last stair is this many columns before the first machine, which is clear of all wires.
const CLEARANCE: i64 = 3 * SIDE;

/// Adds the clock, and returns its period in generations. The machines need `delay` generations
/// from one pulse until they are ready for the next, and as long at the start.
pub fn add(board: Rect, delay: u64, plan: &mut Plan) -> u64 {
    let top_right = floor::origin(Point::new(board.width - 1, 0)) + Tile::new(0, CLOCK_ROW);
    let first_stair = Tile::new(-CLEARANCE - STAIR_WIDTH * board.width, top_right.row);
    add_stairs(first_stair, board.width, plan);

    let tap = first_stair + Tile::new(-1, -1);
    plan.turn(tap.ahead(SouthEast, 1), SouthEast, SouthWest);

    let to_top_row = tap.distance(top_right);
    let wait = (delay.div_ceil(TILE_TIME) as i64 - to_top_row).max(1);
    let sweep = 2 * SIDE * (board.height - 1);
    let needed = wait + CORNERS_DELAY + PULSE + to_top_row + sweep + LAMP_DELAY;
    let period = (needed as u64).next_multiple_of(PERIOD_UNIT as u64);
    add_loop(tap, period as i64, wait, plan);
    period * TILE_TIME
}

/// Each stair has the same three splits as a machine, so that it holds the pulse up as little.
fn add_stairs(first: Tile, count: i64, plan: &mut Plan) {
    for index in 0..count {
        let corner = first + Tile::new(STAIR_WIDTH * index, SIDE * index);
        let onward = corner.ahead(SouthEast, STAIR_WIDTH);
        let between = corner.ahead(SouthEast, 1);
        plan.split(corner, SouthWest, SouthEast);
        plan.split(between, SouthEast, SouthWest);
        plan.split(onward, SouthEast, SouthWest);

        let is_last = index == count - 1;
        let unused = if is_last { &[corner, between, onward][..] } else { &[corner, between] };
        for split in unused {
            plan.put(split.ahead(SouthWest, 1), SouthWest, Part::Eater);
        }
    }
}

/// Adds a loop that takes `period` for a lap, and whose pulse gets to `tap` after `wait` or more.
fn add_loop(tap: Tile, period: i64, wait: i64, plan: &mut Plan) {
    // The loop is two lanes side by side, with a step of one tile between them at each end.
    let length = (period - CORNERS_DELAY) / 2 - 1;
    let far_end = tap.ahead(SouthWest, length);
    let way_back = far_end.ahead(NorthWest, 1);
    let last_corner = tap.ahead(NorthWest, 1);

    let mut lap = Plan::default();
    lap.split(tap, SouthEast, SouthWest);
    lap.lane(tap, far_end);
    lap.turn(far_end, SouthWest, NorthWest);
    lap.turn(way_back, NorthWest, NorthEast);
    lap.lane(way_back, last_corner);
    lap.turn(last_corner, NorthEast, SouthEast);

    let backwards_from_tap = lap.pieces.iter_mut().rev();
    for piece in backwards_from_tap.skip(wait as usize).take(PULSE as usize) {
        piece.is_fed = true;
    }
    lap.drop_empty_lanes();
    plan.add(&lap);
}
