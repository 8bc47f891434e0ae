//! The infection puzzle: a cell with two infected neighbours out of four is infected, for good.
//! Which starts fill the board, with how few cells, and how fast?

mod bitboard;
mod minimal;
mod solver;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use solver::{Example, Search, SearchError, Solutions, StartSize, solve};

use crate::life::{Cells, Neighbourhood, Point, Size};

/// The largest side on which the puzzle is scored. Larger boards still run.
pub const MAX_PUZZLE_SIDE: usize = 16;

/// How far one start spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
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
pub fn assess(start: &Cells, size: Size) -> Spread {
    /// The number of infected neighbours that infects a cell.
    const CONTAGIOUS: u8 = 2;

    let board = size.rect();
    let start = start.clipped(board);
    let index = |cell: Point| cell.y as usize * size.width() + cell.x as usize;

    // Each cell's number of infected neighbours. The start's cells count as infected already.
    let mut exposure = vec![0; size.width() * size.height()];
    let mut newly_infected = Vec::new();
    for (cell, _) in start.iter() {
        exposure[index(cell)] = CONTAGIOUS;
        newly_infected.push(cell);
    }

    let cells = start.population();
    let left = exposure.len() as u64 - cells;
    let mut spread = Spread { cells, steps: 0, left, perimeter: perimeter(&start) };
    loop {
        let mut infected_next = Vec::new();
        for neighbour in newly_infected.into_iter().flat_map(sides) {
            if board.contains(neighbour) {
                exposure[index(neighbour)] += 1;
                if exposure[index(neighbour)] == CONTAGIOUS {
                    infected_next.push(neighbour);
                }
            }
        }
        if infected_next.is_empty() {
            return spread;
        }
        spread.steps += 1;
        spread.left -= infected_next.len() as u64;
        newly_infected = infected_next;
    }
}

/// The number of cell sides that part an infected cell from a healthy one or from the outside.
pub fn perimeter(cells: &Cells) -> u64 {
    let neighbours = cells.iter().flat_map(|(cell, _)| sides(cell));
    neighbours.filter(|&neighbour| cells.state(neighbour) == 0).count() as u64
}

/// The four cells that share a side with this one.
fn sides(cell: Point) -> impl Iterator<Item = Point> {
    Neighbourhood::VonNeumann.offsets().map(move |to| cell + to)
}
