//! The infection puzzle: a cell with two infected neighbours out of four is infected, for good.
//! Which starts fill the board, with how few cells, and how fast?

mod bitboard;
mod minimal;
mod solver;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use solver::{Example, SearchError, Solutions, solve};
pub use solver::{Search, StartSize};

use crate::life::{Cells, Neighbourhood, Point, Size};

/// The largest side on which the puzzle is scored. Larger boards still run.
pub const MAX_PUZZLE_SIDE: usize = 16;

/// What becomes of one start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The cells infected at the start.
    pub cells: u64,
    /// The steps in which the infection spreads.
    pub steps: u64,
    /// The cells that are never infected. The start fills the board when this is 0.
    pub left: u64,
    /// The start's perimeter, which no later step exceeds.
    pub perimeter: u64,
}

/// Runs the part of `start` that is on a board with dead edges, visiting each infected cell once.
pub fn assess(start: &Cells, size: Size) -> Outcome {
    const CONTAGIOUS: u8 = 2;
    let board = size.rect();
    let start = start.clipped(board);
    let index = |cell: Point| cell.y as usize * size.width() + cell.x as usize;

    let mut exposure = vec![0; size.width() * size.height()];
    let mut front: Vec<Point> = start.iter().map(|(cell, _)| cell).collect();
    front.iter().for_each(|&cell| exposure[index(cell)] = CONTAGIOUS);

    let cells = start.population();
    let left = exposure.len() as u64 - cells;
    let mut outcome = Outcome { cells, steps: 0, left, perimeter: perimeter(&start) };
    loop {
        let exposed = front.iter().flat_map(|&cell| sides(cell)).filter(|&to| board.contains(to));
        front = exposed
            .filter(|&cell| {
                exposure[index(cell)] += 1;
                exposure[index(cell)] == CONTAGIOUS
            })
            .collect();
        if front.is_empty() {
            return outcome;
        }
        outcome.steps += 1;
        outcome.left -= front.len() as u64;
    }
}

/// The number of cell sides that part an infected cell from a healthy one or from the outside.
pub fn perimeter(cells: &Cells) -> u64 {
    cells.iter().flat_map(|(cell, _)| sides(cell)).filter(|&to| cells.state(to) == 0).count() as u64
}

fn sides(cell: Point) -> impl Iterator<Item = Point> {
    Neighbourhood::VonNeumann.offsets().map(move |to| cell + to)
}
