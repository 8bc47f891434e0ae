//! Wandering cells. Each faces one of eight directions, and moves one square that way in each step.
//!
//! All of them move at once. One that meets a wall, or loses its square to another, waits and turns
//! to a random direction. The others turn by a chance that the player sets. [`Swarm::step`] is the
//! whole rule, and `conflicts` decides who gets a square that several want.

mod conflicts;
mod direction;
mod disputes;
#[cfg(test)]
mod tests;
mod wanderer;

use std::{collections::BTreeMap, time::Duration};

pub use direction::Direction;
pub use disputes::Dispute;
pub use wanderer::Wanderer;

use serde::{Deserialize, Serialize};

use self::wanderer::{index_at, reading_order};
use crate::life::{
    Cells, Contest, Error, Point, Progress, Random, Rect, Strip, Topology, Viewport, WanderState,
};

/// A generous guess at the time that one wanderer's step takes.
const STEP_COST: Duration = Duration::from_nanos(200);

/// What a wanderer will do in the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    /// The square that it wants, or `None` at a wall.
    pub target: Option<Point>,
    /// Whether it gets that square.
    pub moves: bool,
}

/// The wanderers on a board with dead or wrapping edges.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Swarm {
    topology: Topology,
    /// These are kept in reading order, which is also the order of the random draws.
    wanderers: Vec<Wanderer>,
    pub generation: u64,
    pub state: WanderState,
}

impl Swarm {
    /// The most squares that a board may have. Wanderers move one by one, so their boards are
    /// smaller than Life's.
    pub const MAX_AREA: u128 = 1024 * 1024;

    /// An empty board.
    pub fn new(topology: Topology, state: WanderState) -> Result<Self, Error> {
        let Some(size) = topology.size() else {
            return Err(Error::Size("wanderers need a board with dead or wrapping edges".into()));
        };
        if size.rect().area() > Self::MAX_AREA {
            return Err(Error::Size(format!(
                "a board for wanderers can have at most {} cells (1024x1024)",
                Self::MAX_AREA
            )));
        }
        Ok(Self { topology, wanderers: Vec::new(), generation: 0, state })
    }

    /// Moves every wanderer at once.
    pub fn step(&mut self) {
        let mut random = Random::new(self.state.random);
        let intents = self.decide(&mut random);
        let turn_percent = u64::from(self.state.turn_percent);
        let mut conflicts = 0;

        for (wanderer, intent) in self.wanderers.iter_mut().zip(intents) {
            match intent.target {
                Some(target) if intent.moves => wanderer.walk_to(target),
                Some(_) => {
                    wanderer.wait();
                    conflicts += 1;
                }
                // A wall does not count as a conflict.
                None => wanderer.wait(),
            }
            let turns = !intent.moves || (turn_percent > 0 && random.below(100) < turn_percent);
            if turns {
                wanderer.turn_to(Direction::random(&mut random));
            }
        }
        self.wanderers.sort_by_key(|wanderer| reading_order(wanderer.at));

        if self.state.contest == Contest::Merge {
            let before = self.wanderers.len();
            self.wanderers.dedup_by_key(|wanderer| wanderer.at);
            conflicts += before - self.wanderers.len();
        }
        self.state.conflicts = self.state.conflicts.saturating_add(conflicts as u64);
        // The next step's draws are seeded from this one's, so a saved board has the same future.
        self.state.random = random.word();
        self.generation += 1;
    }

    /// Takes many steps, as a job that can be cancelled between them.
    pub async fn advance(&mut self, steps: u64, progress: &Progress) -> Result<(), Error> {
        self.generation.checked_add(steps).ok_or(Error::Generations)?;
        progress.report(self.generation);
        for _ in 0..steps {
            progress.yield_if_due().await?;
            self.step();
            progress.report(self.generation);
        }
        Ok(())
    }

    /// Roughly how long one step takes.
    pub fn step_time(&self) -> Duration {
        STEP_COST * self.wanderers.len() as u32
    }

    /// What each wanderer will do in the next step, in the order of [`Self::wanderers`]. This is
    /// certain, because the step will make the same random draws.
    pub fn intents(&self) -> Vec<Intent> {
        self.decide(&mut Random::new(self.state.random))
    }

    fn decide(&self, random: &mut Random) -> Vec<Intent> {
        let square_ahead =
            |wanderer: &Wanderer| self.topology.resolve(wanderer.at + wanderer.direction.step());
        let targets: Vec<Option<Point>> = self.wanderers.iter().map(square_ahead).collect();
        let moves = conflicts::settle(&self.wanderers, &targets, self.state.contest, random);
        targets.into_iter().zip(moves).map(|(target, moves)| Intent { target, moves }).collect()
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// All the wanderers, in reading order.
    pub fn wanderers(&self) -> &[Wanderer] {
        &self.wanderers
    }

    /// The wanderers in `region`. Only its rows are searched.
    pub fn within(&self, region: Rect) -> impl Iterator<Item = &Wanderer> {
        let first_in_row = |y: i64| self.wanderers.partition_point(|wanderer| wanderer.at.y < y);
        let in_its_rows = &self.wanderers[first_in_row(region.y)..first_in_row(region.bottom())];
        in_its_rows.iter().filter(move |wanderer| region.contains(wanderer.at))
    }

    /// The wanderer on `cell`, if there is one.
    pub fn at(&self, cell: Point) -> Option<&Wanderer> {
        index_at(&self.wanderers, cell).map(|index| &self.wanderers[index])
    }

    /// The wanderers in `region`, with their directions as states.
    pub fn cells(&self, region: Rect) -> Cells {
        self.within(region).map(|wanderer| (wanderer.at, wanderer.direction.state())).collect()
    }

    /// Says how crowded each of the viewport's pixels is, from 0 for empty to 255 for full.
    pub fn density(&self, viewport: Viewport, out: &mut [u8]) {
        out.fill(0);
        // Each step of scale puts four times as many squares in a pixel. A lone wanderer still shows.
        let weight = u8::MAX.checked_shr(2 * viewport.scale).unwrap_or(0).max(1);
        for wanderer in &self.wanderers {
            if let Some(index) = viewport.index_of(wanderer.at) {
                out[index] = out[index].saturating_add(weight);
            }
        }
    }

    /// Places wanderers, whose directions are the strips' states. State 0 removes them.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) {
        let board = self.topology.extent();
        let mut squares: BTreeMap<(i64, i64), Wanderer> =
            self.wanderers.iter().map(|&wanderer| (reading_order(wanderer.at), wanderer)).collect();
        for strip in strips {
            for cell in strip.clipped(board).points() {
                if strip.state == 0 {
                    squares.remove(&reading_order(cell));
                } else {
                    let wanderer = Wanderer::new(cell, Direction::from_state(strip.state));
                    squares.insert(reading_order(cell), wanderer);
                }
            }
        }
        self.wanderers = squares.into_values().collect();
    }
}

/// Turns plain cells into wanderers that face random ways.
pub fn aim_at_random(cells: &Cells, seed: u64) -> Cells {
    let mut random = Random::new(seed);
    cells.iter().map(|(cell, _)| (cell, Direction::random(&mut random).state())).collect()
}
