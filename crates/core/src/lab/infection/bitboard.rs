//! A board of up to 8x8 in one word, so that a step of the infection takes a dozen instructions.

use crate::life::{Cells, Strip};

/// Bit `8 * row + column` is set where that cell is infected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitboard(pub(super) u64);

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

impl Bitboard {
    pub const SIDE: usize = 8;

    /// Every cell of a square board.
    pub(super) fn full(side: usize) -> Self {
        Self::from_packed(u64::MAX, side)
    }

    /// The board held in a word whose rows are `side` bits apart.
    pub(super) fn from_packed(bits: u64, side: usize) -> Self {
        let one_row = (1 << side) - 1;
        let row = |y| (bits >> (y * side)) & one_row;
        Self((0..side).map(|y| row(y) << (y * Self::SIDE)).sum())
    }

    /// The row's cells, the leftmost in the lowest bit.
    pub fn row(self, y: usize) -> u8 {
        self.0.to_le_bytes()[y]
    }

    pub fn cells(self) -> Cells {
        let strip = |y| Strip { y: y as i64, x: 0, state: 1, bits: self.row(y).into() };
        (0..Self::SIDE).map(strip).collect()
    }

    /// The steps that it takes to become `full`, if it ever does. A smaller board needs no walls
    /// here, because an infection never leaves its bounding rectangle.
    pub(super) fn steps_to_fill(self, full: Self) -> Option<u64> {
        let mut infected = self.0;
        let mut steps = 0;
        while infected != full.0 {
            // Each of these words marks the cells whose neighbour on that side is infected.
            let north = infected << Self::SIDE;
            let south = infected >> Self::SIDE;
            let west = (infected << 1) & !FIRST_COLUMN;
            let east = (infected & !FIRST_COLUMN) >> 1;
            let from_opposite_sides = (north & south) | (west & east);
            let from_adjacent_sides = (north | south) & (west | east);
            let next = infected | from_opposite_sides | from_adjacent_sides;
            if next == infected {
                return None;
            }
            infected = next;
            steps += 1;
        }
        Some(steps)
    }
}
