//! One bit of memory: a stream that flies round a loop.
//!
//! ```text
//!              clear       set
//!                |          |
//!   turn --> AND NOT ----> OR --> split --> value
//!    ^                              |
//!   split <----------------------- turn
//!    |
//!    +--> value, heading north-west
//! ```
//!
//! The picture is turned so that rows run across. `clear` and `set` come in heading south-west, and
//! must flow for longer than a glider takes to go round.

use super::{
    grid::{Heading::*, Tile},
    kit::Logic,
    plan::Plan,
};

/// The gate at which a stream empties the loop.
pub const CLEAR: Tile = Tile::new(1, 0);
/// The gate at which a stream fills the loop.
pub const SET: Tile = Tile::new(3, 0);
/// The split from which the value leaves to the south-east.
pub const FRONT: Tile = Tile::new(4, 0);
/// The split from which the value leaves to the north-west.
pub const BACK: Tile = Tile::new(0, 1);
/// A glider goes round in less time than it takes to cross this many empty tiles.
pub const LAP_TILES: i64 = 12;

pub fn plan() -> Plan {
    let after_front = FRONT.ahead(SouthWest, 1);
    let mut plan = Plan::default();
    plan.turn(BACK.ahead(NorthEast, 1), NorthEast, SouthEast);
    plan.gate(CLEAR, Logic::AndNot, SouthEast, SouthWest);
    plan.lane(CLEAR, SET);
    plan.gate(SET, Logic::Or, SouthEast, SouthWest);
    plan.split(FRONT, SouthEast, SouthWest);
    plan.turn(after_front, SouthWest, NorthWest);
    plan.lane(after_front, BACK);
    plan.split(BACK, NorthWest, NorthEast);
    plan
}
