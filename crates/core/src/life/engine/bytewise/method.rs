//! How a rule steps a rectangle of cells.

use fearless_simd::Level;

use super::{sums::Sums, window::Window};
use crate::life::{Family, Rect, Rule, engine::nearest::Nearest};

/// A window for the nearest cells: two of the widest vectors, or a `u128` of marks.
const STRIDE: usize = 128;
const MARGIN: usize = 8;

#[derive(Debug)]
pub enum Method {
    /// For even generations, and if the rule alternates, for odd ones.
    Nearest(Vec<Nearest>),
    Sums(Sums),
}

/// Where a window's buffers hold a rectangle and its margin.
#[derive(Clone, Copy)]
pub struct Layout {
    pub first: usize,
    pub stride: usize,
    pub length: usize,
}

impl Method {
    pub fn new(rule: &Rule, level: Level) -> Self {
        match rule.family() {
            Family::Larger(rule) => Self::Sums(Sums::new(rule.clone(), level)),
            _ => Self::Nearest(
                (0..=rule.alternates().into())
                    .map(|parity| Nearest::new(rule, parity, level))
                    .collect(),
            ),
        }
    }

    /// The side of a tile: large enough that its margin is a small part of the work.
    pub fn tile_side(&self, range: i64) -> i64 {
        match self {
            Self::Nearest(_) => (STRIDE - 2 * MARGIN) as i64,
            Self::Sums(_) => (16 * range as u64).next_power_of_two().clamp(128, 512) as i64,
        }
    }

    /// The most generations that a window can take.
    pub fn longest_run(&self) -> usize {
        if matches!(self, Self::Nearest(parities) if parities.len() == 1) { MARGIN } else { 1 }
    }

    /// Roughly the nanoseconds that a thousand cells take.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Nearest(parities) => parities[0].cost(),
            Self::Sums(sums) => sums.cost(),
        }
    }

    pub fn layout(&self, region: Rect) -> Layout {
        match self {
            Self::Nearest(_) => {
                Layout { first: STRIDE, stride: STRIDE, length: STRIDE * (STRIDE + 2) }
            }
            Self::Sums(sums) => {
                Layout { first: 0, stride: sums.stride(region), length: sums.length(region) }
            }
        }
    }

    /// Steps `region` from the window's first buffer to the other and back.
    pub fn run(&self, window: &mut Window, region: Rect, generation: u64, generations: usize) {
        match self {
            Self::Nearest(parities) => {
                let (padded, length) =
                    (region.grown(generations as i64), self.layout(region).length);
                let buffers = window.cells.each_mut().map(|buffer| buffer.first(length));
                let area = [0..padded.width as usize, 0..padded.height as usize];
                parities[(generation % parities.len() as u64) as usize].run::<STRIDE>(
                    buffers,
                    area,
                    generations,
                );
            }
            Self::Sums(sums) => sums.run(window, region, generation),
        }
    }
}
