//! Finds every start of a given size that fills a square board.

use std::{
    cmp::Ordering,
    f64::consts,
    iter::{once, successors},
};

use serde::{Deserialize, Serialize};

use super::{Bitboard, minimal::tight_starts};
use crate::life::{
    Cells, Error, Progress,
    job::{Sliced, finish},
};

/// The most candidates that are tried one by one: a few seconds' work.
const MAX_CANDIDATES: f64 = 3e8;
/// The candidates that are tried between looks at the clock.
const CANDIDATES_AT_A_TIME: usize = 4096;

/// The answers to the puzzle on one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solutions {
    /// The board's side.
    pub size: usize,
    /// The fewest cells that fill the board.
    pub minimum: u64,
    /// How many starts were found.
    pub starts: u64,
    /// The fewest steps that any of them takes.
    pub fastest: u64,
    /// The most steps that any of them takes.
    pub slowest: u64,
    /// One start for each number of steps that occurs, fastest first.
    pub examples: Vec<Example>,
}

/// A start that fills the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub cells: Cells,
    pub steps: u64,
}

/// Solves the puzzle on `n` x `n` for the starts with the fewest cells.
pub fn solve(n: usize, progress: &Progress) -> Sliced<'_, Result<Solutions, SearchError>> {
    Box::pin(async move {
        let solutions = Search::new(n, StartSize::Fewest)?.summarise_in_slices(progress).await?;
        Ok(solutions.expect("the diagonal fills any square board"))
    })
}

/// How many cells the starts have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartSize {
    Fewest,
    Exactly(u64),
    Any,
}

/// Why a search was refused or stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum SearchError {
    #[error("the board's side must be at least 1")]
    NoBoard,
    #[error("a board of {side}x{side} has no room for {cells} cells")]
    NoRoom { side: usize, cells: u64 },
    #[error(
        "the solver stops at 8x8: {side}x{side} would be a search of about {candidates} starts"
    )]
    BoardTooLarge { side: usize, candidates: String },
    #[error(
        "that would be a search of about {candidates} starts, and the limit is {MAX_CANDIDATES:e}"
    )]
    TooManyCandidates { candidates: String },
    #[error(transparent)]
    Stopped(#[from] Error),
}

/// A search that is known to be feasible.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    side: usize,
    /// The number of cells in a start, or `None` for any number.
    cells: Option<u64>,
}

impl Search {
    pub fn new(side: usize, size: StartSize) -> Result<Self, SearchError> {
        let cells = match size {
            StartSize::Fewest => Some(side as u64),
            StartSize::Exactly(cells) => Some(cells),
            StartSize::Any => None,
        };
        let search = Self { side, cells };
        if side == 0 {
            return Err(SearchError::NoBoard);
        }
        if let Some(cells) = cells
            && cells > (side as u64).saturating_pow(2)
        {
            return Err(SearchError::NoRoom { side, cells });
        }
        let log10_candidates = search.log10_candidates();
        if side > Bitboard::SIDE {
            let candidates = scientific(log10_candidates);
            return Err(SearchError::BoardTooLarge { side, candidates });
        }
        // The smallest starts are built directly. Only larger ones are tried one by one.
        let is_built = cells.is_some_and(|cells| cells <= search.minimum());
        if !is_built && log10_candidates > MAX_CANDIDATES.log10() {
            let candidates = scientific(log10_candidates);
            return Err(SearchError::TooManyCandidates { candidates });
        }
        Ok(search)
    }

    /// The fewest cells that fill the board. Their perimeters, 4 each, must add up to the board's,
    /// and the diagonal shows that so many are enough.
    pub fn minimum(self) -> u64 {
        self.side as u64
    }

    /// Counts the starts, or gives `None` if there is none.
    pub fn summarise(self, progress: &Progress) -> Result<Option<Solutions>, SearchError> {
        finish(self.summarise_in_slices(progress))
    }

    async fn summarise_in_slices(
        self,
        progress: &Progress,
    ) -> Result<Option<Solutions>, SearchError> {
        // The first start found for each number of steps. Every step infects at least one cell.
        let mut by_steps: [Option<Bitboard>; _] = [None; Bitboard::SIDE * Bitboard::SIDE];
        let mut starts = 0;
        self.for_each_in_slices(progress, |start, steps| {
            by_steps[steps as usize].get_or_insert(start);
            starts += 1;
            Ok::<_, SearchError>(())
        })
        .await?;

        let mut examples = Vec::new();
        for (steps, start) in (0..).zip(by_steps) {
            if let Some(start) = start {
                examples.push(Example { cells: start.cells(), steps });
            }
        }
        let Some((fastest, slowest)) = examples.first().zip(examples.last()) else {
            return Ok(None);
        };
        Ok(Some(Solutions {
            size: self.side,
            minimum: self.minimum(),
            starts,
            fastest: fastest.steps,
            slowest: slowest.steps,
            examples,
        }))
    }

    /// Calls `found` once with each start that fills the board, and its number of steps.
    pub fn for_each<E: From<Error>>(
        self,
        progress: &Progress,
        found: impl FnMut(Bitboard, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        finish(self.for_each_in_slices(progress, found))
    }

    async fn for_each_in_slices<E: From<Error>>(
        self,
        progress: &Progress,
        found: impl FnMut(Bitboard, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let side = self.side;
        let area = (side * side) as u64;
        let unpack = |bits| Bitboard::from_packed(bits, side);
        let Some(cells) = self.cells else {
            return self.try_each((0..1 << area).map(unpack), progress, found).await;
        };
        match cells.cmp(&self.minimum()) {
            Ordering::Less => Ok(()),
            Ordering::Equal => {
                let starts = tight_starts(side, progress).await?;
                self.try_each(starts.into_iter(), progress, found).await
            }
            Ordering::Greater => {
                self.try_each(combinations(area, cells).map(unpack), progress, found).await
            }
        }
    }

    async fn try_each<E: From<Error>>(
        self,
        mut candidates: impl Iterator<Item = Bitboard>,
        progress: &Progress,
        mut found: impl FnMut(Bitboard, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let full = Bitboard::full(self.side);
        while let Some(first) = candidates.next() {
            progress.yield_if_due().await?;
            let batch = once(first).chain(candidates.by_ref().take(CANDIDATES_AT_A_TIME));
            for start in batch {
                if let Some(steps) = start.steps_to_fill(full) {
                    found(start, steps)?;
                }
            }
        }
        Ok(())
    }

    /// The logarithm of the number of starts of this size, which may be too large for a float.
    fn log10_candidates(self) -> f64 {
        // Stirling's series, good to three figures from 1! on.
        let ln_factorial = |n: f64| {
            if n == 0.0 {
                0.0
            } else {
                n * n.ln() - n + (consts::TAU * n).ln() / 2.0 + 1.0 / (12.0 * n)
            }
        };
        let area = (self.side as f64).powi(2);
        let ln_candidates = match self.cells {
            Some(cells) => {
                let cells = cells as f64;
                (ln_factorial(area) - ln_factorial(cells) - ln_factorial(area - cells)).max(0.0)
            }
            None => area * consts::LN_2,
        };
        ln_candidates / consts::LN_10
    }
}

/// Every word with `ones` of its lowest `bits` set, in rising order (Gosper's hack).
fn combinations(bits: u64, ones: u64) -> impl Iterator<Item = u64> {
    let first = u64::MAX >> (u64::from(u64::BITS) - ones);
    let last = first << (bits - ones);
    successors(Some(first), move |&word| {
        if word == last {
            return None;
        }
        // The top bit of the lowest run of ones moves up a place, and the rest drop to the bottom.
        let lowest = word.trailing_zeros();
        let carried = word + (1 << lowest);
        let rest_of_run = ((word ^ carried) >> 2) >> lowest;
        Some(carried | rest_of_run)
    })
}

/// A number such as "2.8e10", from its logarithm.
fn scientific(log10: f64) -> String {
    // From 9.95 on, the leading digits would round to 10.0, so the next exponent is used.
    let exponent = (log10 - 0.995f64.log10()).floor();
    let leading_digits = 10f64.powf(log10 - exponent);
    format!("{leading_digits:.1}e{exponent}")
}
