//! The real generations, beside the printed ones.

use super::{CheckError, boards::Boards};
use crate::life::{EngineOptions, Progress, Size, Universe};

/// A long run looks for a repeat after each leap of this many generations, which the usual periods
/// divide.
const LEAP: u64 = 120;
/// A board is run for about this many cell updates in search of a repeat, within [`PATIENCE`].
const PATIENT_UPDATES: u64 = 10_000_000_000;
const PATIENCE: std::ops::RangeInclusive<u64> = 20_000..=1_000_000;
/// A board that has not repeated is run on only if the goal is within this many times as far.
const MAX_OVERTIME: u64 = 100;

/// The generations that a program means to print.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub first: u64,
    pub every: u64,
}

impl Schedule {
    /// The generation of the board with this index.
    pub fn generation(self, index: usize) -> u64 {
        self.first + self.every * index as u64
    }
}

/// How far some printed boards agree with the real generations.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    /// The number of boards before the first wrong one.
    pub right: usize,
    /// Whether the first wrong board has so few wrong cells that it is surely the expected board,
    /// read in the right place.
    pub is_near: bool,
}

pub async fn compare(
    start: &Universe,
    boards: Boards<'_>,
    schedule: Schedule,
    progress: &Progress,
) -> Result<Agreement, CheckError> {
    if start.topology().size() != Some(boards.size) {
        return Ok(Agreement::default());
    }
    let mut run = RealRun::new(start, boards.size);
    for index in 0..boards.count {
        run.advance(if index == 0 { schedule.first } else { schedule.every }, progress).await?;
        let expected = run.states();
        let cells = boards.board(index).zip(&expected);
        let wrong_cells = cells.filter(|&(alive, &state)| alive != (state == 1)).count();
        if wrong_cells > 0 {
            let population = expected.iter().filter(|&&state| state == 1).count();
            let is_near = 2 * wrong_cells < population.min(expected.len() - population);
            return Ok(Agreement { right: index, is_near });
        }
    }
    Ok(Agreement { right: boards.count, is_near: false })
}

pub async fn advanced(
    start: &Universe,
    generations: u64,
    progress: &Progress,
) -> Result<Universe, CheckError> {
    let mut run = RealRun::new(start, super::size_of(start)?);
    run.advance(generations, progress).await?;
    Ok(run.universe)
}

/// A board that skips whole cycles once it repeats, so that a far generation costs no more than a
/// near one.
struct RealRun {
    universe: Universe,
    size: Size,
    /// A number of generations after which the board is the same again.
    cycle: Option<u64>,
}

impl RealRun {
    fn new(start: &Universe, size: Size) -> Self {
        let mut universe = start.clone();
        universe.set_generation(0);
        universe.forget_ages();
        Self { universe, size, cycle: None }
    }

    fn states(&self) -> Vec<u8> {
        let mut states = vec![0; self.size.width() * self.size.height()];
        self.universe.sample(self.size.rect(), &mut states, None);
        states
    }

    async fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), CheckError> {
        let mut left = generations;
        if self.cycle.is_none() && generations > LEAP {
            left -= self.seek_cycle(generations, progress).await?;
        }
        let steps = self.cycle.map_or(left, |cycle| left % cycle);
        Ok(self.universe.advance_in_slices(steps, EngineOptions::default(), progress).await?)
    }

    /// Runs until the board repeats, by Brent's method, or for nearly `generations`. Returns how
    /// many it ran.
    async fn seek_cycle(
        &mut self,
        generations: u64,
        progress: &Progress,
    ) -> Result<u64, CheckError> {
        let mut anchor = self.states();
        let mut anchor_at = 0;
        let patience = PATIENT_UPDATES / anchor.len() as u64;
        let patience = patience.clamp(*PATIENCE.start(), *PATIENCE.end());
        let mut done = 0;
        while generations - done >= LEAP {
            self.universe.advance_in_slices(LEAP, EngineOptions::default(), progress).await?;
            done += LEAP;
            let states = self.states();
            if states == anchor {
                self.cycle = Some(done - anchor_at);
                break;
            }
            if done > 2 * anchor_at {
                anchor = states;
                anchor_at = done;
            }
            if done > patience && generations > MAX_OVERTIME * patience {
                return Err(CheckError::TooFar { interval: generations, tried: patience });
            }
        }
        Ok(done)
    }
}
