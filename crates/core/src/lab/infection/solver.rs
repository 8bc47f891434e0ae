//! Finds every start of a given size that fills a square board.

use std::{
    cmp::Ordering,
    f64::consts,
    iter::{once, successors},
};

use super::{Bitboard, minimal::tight_starts};
use crate::life::{Cells, Error, Progress, job::finish};

/// The most candidates that are tried one by one: a few seconds' work.
const MAX_CANDIDATES: f64 = 3e8;
/// The candidates that are tried between looks at the clock.
const CANDIDATES_AT_A_TIME: usize = 4096;

/// The answers to the puzzle on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// The board's side.
    pub size: usize,
    /// The fewest cells that fill the board.
    pub minimum: u64,
    /// How many starts were found.
    pub starts: u64,
    pub fastest: u64,
    pub slowest: u64,
    /// One start for each number of steps that occurs, fastest first.
    pub examples: Vec<Example>,
}

/// A start that fills the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub cells: Cells,
    pub steps: u64,
}

/// Solves the puzzle on `n` x `n` for the starts with the fewest cells.
pub async fn solve(n: usize, progress: &Progress) -> Result<Solutions, SearchError> {
    let solutions = Search::new(n, StartSize::Fewest)?.summarise_in_slices(progress).await?;
    Ok(solutions.expect("the diagonal fills any square board"))
}

/// How many cells the starts have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartSize {
    Fewest,
    Exactly(u64),
    Any,
}

/// Why a search was refused or stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// `None` for starts of any size.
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
        let digits = || search.log10_candidates();
        match cells {
            _ if side == 0 => Err(SearchError::NoBoard),
            Some(cells) if cells > (side as u64).saturating_pow(2) => {
                Err(SearchError::NoRoom { side, cells })
            }
            _ if side > Bitboard::SIDE => {
                Err(SearchError::BoardTooLarge { side, candidates: scientific(digits()) })
            }
            Some(cells) if cells <= search.minimum() => Ok(search),
            _ if digits() <= MAX_CANDIDATES.log10() => Ok(search),
            _ => Err(SearchError::TooManyCandidates { candidates: scientific(digits()) }),
        }
    }

    /// The fewest cells whose perimeters, 4 each, add up to the board's. The diagonal attains it.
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
        let mut by_steps = [None; Bitboard::SIDE * Bitboard::SIDE];
        let mut starts = 0;
        self.for_each_in_slices(progress, |start, steps| {
            by_steps[steps as usize].get_or_insert(start);
            starts += 1;
            Ok::<_, SearchError>(())
        })
        .await?;
        let examples: Vec<_> = (0..)
            .zip(by_steps)
            .filter_map(|(steps, start)| Some(Example { cells: start?.cells(), steps }))
            .collect();
        let range = examples.first().zip(examples.last()).map(|(a, b)| (a.steps, b.steps));
        let (size, minimum) = (self.side, self.minimum());
        Ok(range.map(|(fastest, slowest)| Solutions {
            size,
            minimum,
            starts,
            fastest,
            slowest,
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
        let (side, area) = (self.side, (self.side * self.side) as u64);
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
            let mut batch = once(first).chain(candidates.by_ref().take(CANDIDATES_AT_A_TIME));
            batch.try_for_each(|start| {
                start.steps_to_fill(full).map_or(Ok(()), |steps| found(start, steps))
            })?;
        }
        Ok(())
    }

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
        let ln_choices = |k: f64| ln_factorial(area) - ln_factorial(k) - ln_factorial(area - k);
        self.cells.map_or(area * consts::LN_2, |k| ln_choices(k as f64).max(0.0)) / consts::LN_10
    }
}

/// Every word with `ones` of its lowest `bits` set, in rising order (Gosper's hack).
fn combinations(bits: u64, ones: u64) -> impl Iterator<Item = u64> {
    let first = u64::MAX >> (64 - ones);
    let last = first << (bits - ones);
    successors(Some(first), move |&word| {
        (word != last).then(|| {
            let carried = word + (1 << word.trailing_zeros());
            carried | (word ^ carried) >> 2 >> word.trailing_zeros()
        })
    })
}

/// A number too large for a float, from its logarithm.
fn scientific(log10: f64) -> String {
    let exponent = (log10 - 0.995f64.log10()).floor();
    format!("{:.1}e{exponent}", 10f64.powf(log10 - exponent))
}
