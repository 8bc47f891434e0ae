//! Macrocell: a quadtree, one node a line, children before parents and the root last.
//!
//! Two-state files have 8x8 leaves such as `.*$$**$`, and multistate ones 2x2 leaves such as
//! `1 0 2 1 0`. Any other line is a level and four earlier nodes' numbers, 0 being empty space.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;

/// How far the four quarters of a square of this level start from its top left cell, in a leaf's
/// states, which are rows of eight.
fn quarter_starts(level: u8) -> [usize; 4] {
    let half = 1 << (level - 1);
    [0, half, 8 * half, 8 * half + half]
}
