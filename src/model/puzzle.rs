//! The infection puzzle as a game: the attempt on the board, and the player's best results.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Document, Mode, Simulation, Snapshot};
use crate::{
    lab::infection::{self, Example, Outcome},
    life::{Pattern, Size, Topology},
};

/// The largest side that is scored. Larger boards still run.
pub const MAX_SIDE: usize = 16;

/// The name of a board that the solver set up, which earns the player nothing.
const SOLUTION: &str = "A solution";

/// One of the solver's starts, ready to run.
pub fn solution(example: &Example, size: Size) -> Pattern {
    let comments = vec![format!(
        "These {} cells fill the board in {} steps. Press Start to watch, or Clear to play again.",
        example.cells.population(),
        example.steps
    )];
    Pattern {
        name: Some(SOLUTION.into()),
        comments,
        topology: Some(Topology::Walled(size)),
        ..example.cells.clone().into()
    }
}

pub fn is_solution(board: &Document) -> bool {
    board.notes.name.as_deref() == Some(SOLUTION)
}

/// The start that the player has set up, and how it will end.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub side: usize,
    pub outcome: Outcome,
    first_generation: u64,
}

impl Attempt {
    /// The generation at which the verdict shows. Even a start that goes nowhere must be run.
    pub fn end(&self) -> u64 {
        self.first_generation.saturating_add(self.outcome.steps.max(1))
    }

    /// The steps so far in which the infection has spread.
    pub fn steps(&self, snapshot: &Snapshot) -> u64 {
        snapshot.generation().saturating_sub(self.first_generation).min(self.outcome.steps)
    }

    pub fn is_over(&self, snapshot: &Snapshot) -> bool {
        snapshot.generation() >= self.end() && snapshot.generation() > self.first_generation
    }
}

/// The player's best on each size of board that they have filled, by its side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records(pub BTreeMap<usize, Best>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub fewest_cells: u64,
    /// The slowest filling with that many cells.
    pub most_steps: u64,
}

impl Best {
    pub fn is_minimal(self, side: usize) -> bool {
        self.fewest_cells == side as u64
    }
}

impl Simulation {
    /// The puzzle is played in infection mode, on a small square board with dead edges.
    pub fn attempt(&self) -> Option<Attempt> {
        let setup = &self.board().setup;
        let playable = |size: Size| size.width() == size.height() && size.width() <= MAX_SIDE;
        match setup.topology() {
            Topology::Walled(size) if self.mode == Mode::Infection && playable(size) => {
                Some(Attempt {
                    side: size.width(),
                    outcome: infection::assess(&setup.cells(size.rect()).ok()?, size),
                    first_generation: setup.generation(),
                })
            }
            _ => None,
        }
    }

    /// Records a finished attempt, if it is the player's own.
    pub(super) fn score(&mut self) {
        let filled =
            |attempt: &Attempt| attempt.is_over(self.snapshot()) && attempt.outcome.left == 0;
        let Some(Attempt { side, outcome, .. }) = self.attempt().filter(filled) else { return };
        if !is_solution(self.board()) {
            let result = Best { fewest_cells: outcome.cells, most_steps: outcome.steps };
            let rank = |best: &Best| (std::cmp::Reverse(best.fewest_cells), best.most_steps);
            let best = self.records.0.entry(side).or_insert(result);
            *best = std::cmp::max_by_key(*best, result, rank);
        }
    }
}
