//! Macrocell: a quadtree, one node a line, children before parents and the root last.
//!
//! Two-state files have 8x8 leaves such as `.*$$**$`, and multistate ones 2x2 leaves such as
//! `1 0 2 1 0`. Any other line is a level and four earlier nodes' numbers, 0 being empty space.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;
