//! How a rule steps a rectangle of cells.

use fearless_simd::Level;

use super::{sums::Sums, window::Window};
use crate::life::{Family, Rect, Rule, engine::nearest::Nearest};

/// The side of a window for a rule that sees only the nearest cells. A row is then two of the
/// widest vectors, and a `u128` has a bit for each of its cells.
const STRIDE: usize = 128;
/// The widest margin in such a window, and so the most generations that it can step.
const MARGIN: usize = 8;
/// Under Larger than Life, the side of a tile is this many times the range, within the limits
/// below.
const RANGES_PER_TILE: u64 = 16;
const SMALLEST_TILE: u64 = 128;
const LARGEST_TILE: u64 = 512;

#[derive(Debug)]
pub enum Method {
    /// A rule that sees only the nearest cells. If it alternates, there is one stepper for even
    /// generations and one for odd ones.
    Nearest(Vec<Nearest>),
    /// Larger than Life.
    Sums(Sums),
}

/// Where a window's buffers hold a rectangle and its margin.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The index of the margin's top-left cell.
    pub first: usize,
    /// The bytes from one row to the next.
    pub stride: usize,
    /// The bytes that a buffer needs.
    pub length: usize,
}

impl Method {
    pub fn new(rule: &Rule, level: Level) -> Self {
        match rule.family() {
            Family::Larger(rule) => Self::Sums(Sums::new(rule.clone(), level)),
            _ => {
                let parities = if rule.alternates() { 0..2 } else { 0..1 };
                Self::Nearest(parities.map(|parity| Nearest::new(rule, parity, level)).collect())
            }
        }
    }

    /// The side of a tile: large enough that its margin is a small part of the work.
    pub fn tile_side(&self, range: i64) -> i64 {
        match self {
            Self::Nearest(_) => (STRIDE - 2 * MARGIN) as i64,
            Self::Sums(_) => {
                let side = (RANGES_PER_TILE * range as u64).next_power_of_two();
                side.clamp(SMALLEST_TILE, LARGEST_TILE) as i64
            }
        }
    }

    /// The most generations that one copy into a window can serve.
    pub fn longest_run(&self) -> usize {
        match self {
            Self::Nearest(parities) if parities.len() == 1 => MARGIN,
            _ => 1,
        }
    }

    /// Roughly the time that stepping takes.
    pub fn nanos_per_thousand_cells(&self) -> u64 {
        match self {
            Self::Nearest(parities) => parities[0].nanos_per_thousand_cells(),
            Self::Sums(sums) => sums.nanos_per_thousand_cells(),
        }
    }

    pub fn layout(&self, region: Rect) -> Layout {
        match self {
            Self::Nearest(_) => {
                // There is a spare row above the window, and one below it.
                Layout { first: STRIDE, stride: STRIDE, length: STRIDE * (STRIDE + 2) }
            }
            Self::Sums(sums) => {
                Layout { first: 0, stride: sums.stride(region), length: sums.length(region) }
            }
        }
    }

    /// Steps `region`, which is in the window's first buffer. The generations are written to the
    /// two buffers in turn.
    pub fn run(&self, window: &mut Window, region: Rect, generation: u64, generations: usize) {
        match self {
            Self::Nearest(parities) => {
                let padded = region.grown(generations as i64);
                let length = self.layout(region).length;
                let buffers = window.cells.each_mut().map(|buffer| buffer.first(length));
                let area = [0..padded.width as usize, 0..padded.height as usize];
                let stepper = &parities[(generation % parities.len() as u64) as usize];
                stepper.run::<STRIDE>(buffers, area, generations);
            }
            Self::Sums(sums) => sums.run(window, region, generation),
        }
    }
}
