//! Every cell that the board's runs have touched. A job goes through each run a generation at a time,
//! behind the one on show, which may be leaping.

use std::sync::Arc;

use bevy::prelude::Resource;
use lifelab_core::{
    life::{Cells, Engine, EngineOptions, Error, Progress, Rect, Strip},
    model::Snapshot,
};
use rustc_hash::FxHashMap;

use super::{Session, Task};

/// The strips that one job goes through, and that all of a run's may.
const STRIPS_A_JOB: usize = 200_000;
const STRIPS_A_RUN: usize = 200_000_000;
/// The most that the envelope, or a generation, may have.
const MAX_STRIPS: usize = 300_000;

#[derive(Resource, Default)]
pub struct Envelope {
    /// The session's board and run that all this is about.
    board: u64,
    run: u64,
    cells: Arc<Cells>,
    /// Counts the changes to `cells`.
    revision: u64,
    /// How far the run has been gone through, and the strips that this took.
    reached: Option<(Snapshot, usize)>,
    task: Option<Task<Result<(Snapshot, usize, Cells), Error>>>,
    is_full: bool,
}

impl Envelope {
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the run has outgrown it.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn update(&mut self, session: &Session, is_wanted: bool) {
        let board = if is_wanted { session.board() } else { 0 };
        if self.board != board {
            *self = Self { board, revision: self.revision + 1, ..Self::default() };
        }
        if !is_wanted {
            return;
        }
        // What the last run touched just before its end is waited for.
        if self.run != session.run() && self.task.is_none() {
            let origin = Snapshot::clone(&session.document().origin);
            (self.run, self.reached, self.is_full) = (session.run(), Some((origin, 0)), false);
        }
        if let Some(outcome) = self.task.as_ref().and_then(Task::poll) {
            self.task = None;
            match outcome {
                Ok(Ok((snapshot, strips, cells))) => {
                    self.is_full = strips > STRIPS_A_RUN || cells.strips().len() > MAX_STRIPS;
                    self.reached = Some((snapshot, strips)).filter(|_| !self.is_full);
                    (self.cells, self.revision) = (Arc::new(cells), self.revision + 1);
                }
                _ => self.is_full = true,
            }
        }
        let goal = session.document().current.generation();
        let is_behind = |(snapshot, _): &mut (Snapshot, usize)| {
            self.run == session.run() && snapshot.generation() < goal
        };
        if let Some((mut snapshot, strips)) = self.reached.take_if(is_behind) {
            let known = self.cells.clone();
            self.task = Some(Task::spawn(async move |progress| {
                let (mut touched, distance) = (Touched::default(), goal - snapshot.generation());
                let spent = touched.follow(&mut snapshot, distance, STRIPS_A_JOB, progress).await?;
                Ok((snapshot, strips + spent, touched.into_cells().over(&known)))
            }));
        }
    }
}

/// The bits of each strip's place.
#[derive(Default)]
pub(super) struct Touched(FxHashMap<(i64, i64), u64>);

impl Touched {
    /// Adds this generation and the next ones, until about `most` strips have been gone through.
    /// Says how many were.
    pub async fn follow(
        &mut self,
        snapshot: &mut Snapshot,
        generations: u64,
        most: usize,
        progress: &Progress,
    ) -> Result<usize, Error> {
        let options = EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 256 };
        snapshot.forget_ages();
        let mut spent = self.add(snapshot)?;
        for _ in 0..generations {
            snapshot.advance(1, options, progress).await?;
            spent += self.add(snapshot)?;
            if spent > most {
                break;
            }
        }
        Ok(spent)
    }

    fn add(&mut self, snapshot: &Snapshot) -> Result<usize, Error> {
        if snapshot.population() > 4 * MAX_STRIPS as u128 {
            return Err(Error::TooManyCells);
        }
        let cells = snapshot.cells(Rect::PLANE)?;
        for strip in cells.strips() {
            *self.0.entry((strip.y, strip.x)).or_default() |= strip.bits;
        }
        // Even an empty generation takes some time.
        Ok(cells.strips().len() + 16)
    }

    pub fn into_cells(self) -> Cells {
        self.0.into_iter().map(|((y, x), bits)| Strip { y, x, state: 1, bits }).collect()
    }
}
