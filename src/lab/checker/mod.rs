//! Checks the boards that a student's program printed, and names its mistake if it can.

mod mistakes;
mod printout;
mod report;
#[cfg(test)]
mod tests;

pub use mistakes::{Diagnosis, Mistake};
pub use printout::{Printed, PrintoutError};

use crate::life::{self, Cells, EngineOptions, Point, Progress, Rect, Size, Universe};

/// The result of a check. Its `Display` is the report for the student.
#[derive(Clone, Debug)]
pub enum Report {
    Right { boards: usize, first: u64, last: u64 },
    Wrong(Box<Difference>),
}

/// The first wrong board.
#[derive(Clone, Debug)]
pub struct Difference {
    /// How many right boards came before it.
    pub index: usize,
    pub generation: u64,
    pub printed: Printed,
    pub right: Cells,
    pub size: Size,
    /// A mistake that reproduces the whole printout.
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("the start has no edges: give it as rows of o and +, or add a size such as --size 7x6")]
    NoBoard,
    #[error("a printout shows cells as alive or dead, but the rule {0} has more states than that")]
    TooManyStates(life::Rule),
    #[error(transparent)]
    Printout(#[from] PrintoutError),
    #[error(transparent)]
    Limit(#[from] life::Error),
}

/// Checks a printout of every `every`th generation after `start`, with or without `start` itself.
/// Generations count from `start`.
pub fn check(start: &Universe, printout: &str, every: u64) -> Result<Report, CheckError> {
    let size = start.topology().size().ok_or(CheckError::NoBoard)?;
    if start.rule().states() > 2 {
        return Err(CheckError::TooManyStates(start.rule()));
    }
    let boards = printout::read(printout, size)?;
    every.checked_mul(boards.len() as u64).ok_or(life::Error::Generations)?;

    let mut readings = Vec::new();
    for first in [every, 0] {
        match first_difference(start, size, &boards, first, every)? {
            Some(difference) => readings.push((first, difference)),
            None => {
                let last = first + every * (boards.len() as u64 - 1);
                return Ok(Report::Right { boards: boards.len(), first, last });
            }
        }
    }
    // Whether generation 0 is printed is told by the mistake, or else by which reading goes further.
    readings.sort_by_key(|(_, difference)| std::cmp::Reverse(difference.index));
    let firsts: Vec<u64> = readings.iter().map(|&(first, _)| first).collect();
    let (reading, diagnosis) = mistakes::diagnose(start, size, &boards, &firsts, every).unzip();
    let (_, difference) = readings.swap_remove(reading.unwrap_or(0));
    Ok(Report::Wrong(Box::new(Difference { diagnosis, ..difference })))
}

/// Compares `boards` with the generations `first`, `first + every`, and so on.
fn first_difference(
    start: &Universe,
    size: Size,
    boards: &[Printed],
    first: u64,
    every: u64,
) -> Result<Option<Difference>, life::Error> {
    let mut universe = start.clone();
    universe.set_generation(0);
    for (index, printed) in boards.iter().enumerate() {
        let stride = if index == 0 { first } else { every };
        universe.advance(stride, EngineOptions::default(), &Progress::default())?;
        let right = universe.cells(Rect::PLANE)?;
        if printed.size != size || printed.cells != right {
            let (generation, printed) = (universe.generation(), printed.clone());
            return Ok(Some(Difference {
                index,
                generation,
                printed,
                right,
                size,
                diagnosis: None,
            }));
        }
    }
    Ok(None)
}

impl Difference {
    /// The cells that are alive on only one of the two boards, in row-major order.
    pub fn cells(&self) -> Vec<Point> {
        let either = self.printed.cells.iter().chain(self.right.iter()).map(|(cell, _)| cell);
        let mut cells: Vec<Point> = either.filter(|&cell| self.differs_at(cell)).collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }

    fn differs_at(&self, cell: Point) -> bool {
        self.printed.cells.state(cell) != self.right.state(cell)
    }
}
