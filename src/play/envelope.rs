//! Every cell that the board's runs have touched.
//!
//! The run on show may be leaping, so it cannot be asked. Jobs follow behind it instead, and go
//! through the same run one generation at a time. Their work is counted in strips of cells.

use std::sync::Arc;

use bevy::prelude::Resource;
use lifelab_core::{
    life::{Cells, Engine, EngineOptions, Error, Progress, Rect, Strip},
    model::Snapshot,
};
use rustc_hash::FxHashMap;

use super::{BoardId, Latest, Rest, RunId, Session, Task};

/// One job goes through about this many strips, so that the envelope grows on screen bit by bit.
const STRIPS_A_JOB: usize = 200_000;
/// All the jobs of one run go through at most this many.
const STRIPS_A_RUN: usize = 200_000_000;
/// The most strips that the envelope may have.
const MAX_STRIPS: usize = 300_000;
/// A generation with more cells than this is not gone through.
const MAX_POPULATION: u128 = 1_200_000;
/// Even an empty generation takes about as long as this many strips.
const STRIPS_A_GENERATION: usize = 16;
const STEPPING: EngineOptions =
    EngineOptions { engine: Engine::Step, threads: 1, max_memory_mib: 256 };

#[derive(Resource, Default)]
pub struct Envelope {
    /// The board that the envelope is of, or `None` while no envelope is wanted.
    board: Option<BoardId>,
    cells: Arc<Cells>,
    /// The run that is being followed.
    run: Option<RunId>,
    /// How far that run has been followed, or `None` if it has outgrown the envelope.
    reached: Option<Reached>,
    /// Each job follows a run from the generation that the last one reached.
    jobs: Latest<(RunId, u64), Result<(Reached, Cells), Error>>,
}

#[derive(Clone)]
struct Reached {
    snapshot: Arc<Snapshot>,
    /// The strips that it took to get here.
    strips: usize,
}

impl Envelope {
    /// The cells that have been touched. They are in a new `Arc` whenever they change.
    pub fn cells(&self) -> &Arc<Cells> {
        &self.cells
    }

    /// Whether the run has outgrown the envelope, which then stays as it is.
    pub fn is_full(&self) -> bool {
        self.run.is_some() && self.reached.is_none()
    }

    /// Keeps the envelope up with the session. It is called in every frame.
    pub fn update(&mut self, session: &Session, is_wanted: bool) {
        let board = is_wanted.then_some(session.board());
        if self.board != board {
            *self = Self { board, ..Self::default() };
        }
        if !is_wanted {
            return;
        }
        // A job on the last run is waited for, so that what that run touched is not lost.
        if self.run != Some(session.run()) && !self.jobs.is_working() {
            self.run = Some(session.run());
            self.reached = Some(Reached { snapshot: session.document().origin.clone(), strips: 0 });
        }
        let (Some(run), Some(reached)) = (self.run, &self.reached) else { return };

        let goal = session.document().current.generation();
        let from = reached.snapshot.generation();
        let question = (from < goal).then_some((run, from));
        self.jobs.keep_up(question, Rest::NONE, || {
            let reached = reached.clone();
            let known = self.cells.clone();
            Task::spawn(async move |progress| follow(reached, goal, &known, progress).await)
        });
        match self.jobs.take_answer() {
            Some(Ok((reached, cells))) => {
                let is_full = reached.strips > STRIPS_A_RUN || cells.strips().len() > MAX_STRIPS;
                self.reached = if is_full { None } else { Some(reached) };
                self.cells = Arc::new(cells);
            }
            Some(Err(_)) => self.reached = None,
            None => {}
        }
    }
}

/// Follows the run some way towards `goal`, and adds what it touches to the `known` cells.
async fn follow(
    from: Reached,
    goal: u64,
    known: &Cells,
    progress: &Progress,
) -> Result<(Reached, Cells), Error> {
    let mut snapshot = Arc::unwrap_or_clone(from.snapshot);
    let distance = goal - snapshot.generation();
    let mut touched = Touched::default();
    let spent = touched.follow(&mut snapshot, distance, STRIPS_A_JOB, progress).await?;
    let reached = Reached { snapshot: Arc::new(snapshot), strips: from.strips + spent };
    Ok((reached, touched.into_cells().over(known)))
}

/// The cells that were alive in any of several generations: a strip's bits, by its row and column.
#[derive(Default)]
pub(super) struct Touched(FxHashMap<(i64, i64), u64>);

impl Touched {
    /// Adds the cells of `snapshot` and of its next `generations`, but stops early once it has gone
    /// through `most_strips`. Gives the number of strips that it went through.
    pub async fn follow(
        &mut self,
        snapshot: &mut Snapshot,
        generations: u64,
        most_strips: usize,
        progress: &Progress,
    ) -> Result<usize, Error> {
        snapshot.forget_ages();
        let mut spent = self.add(snapshot)?;
        for _ in 0..generations {
            snapshot.advance(1, STEPPING, progress).await?;
            spent += self.add(snapshot)?;
            if spent > most_strips {
                break;
            }
        }
        Ok(spent)
    }

    /// Adds one generation, and gives what that cost in strips.
    fn add(&mut self, snapshot: &Snapshot) -> Result<usize, Error> {
        if snapshot.population() > MAX_POPULATION {
            return Err(Error::TooManyCells);
        }
        let cells = snapshot.cells(Rect::PLANE)?;
        for strip in cells.strips() {
            *self.0.entry((strip.y, strip.x)).or_default() |= strip.bits;
        }
        Ok(cells.strips().len() + STRIPS_A_GENERATION)
    }

    pub fn into_cells(self) -> Cells {
        self.0.into_iter().map(|((y, x), bits)| Strip { y, x, state: 1, bits }).collect()
    }
}
