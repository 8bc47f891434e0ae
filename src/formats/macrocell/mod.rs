//! Macrocell: a quadtree, one node a line, children before parents and the root last.
//!
//! Two-state files have 8x8 leaves such as `.*$$**$`, and multistate ones 2x2 leaves such as
//! `1 0 2 1 0`. Any other line is a level and four earlier nodes' numbers, 0 being empty space.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;

/// Trees have two states, so cells in more are unfolded and handled one by one.
const MAX_MULTISTATE_CELLS: usize = crate::life::MAX_STRIPS;
const TOO_MANY_STATES: &str =
    "with more than two states, a macrocell file can have at most 5,000,000 cells";
