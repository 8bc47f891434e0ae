//! The infection puzzle as a game: the attempt on the board, and the player's best results.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Document, Mode, Notes, Snapshot, document::SOLUTION};
use crate::{
    lab::infection::{self, Example, MAX_PUZZLE_SIDE, Outcome},
    life::{Pattern, Size, Topology},
};

/// The rungs of the ladder: each side, and the most steps that as few cells as that can take.
pub const LADDER: [(usize, u64); 6] = [(3, 4), (4, 9), (5, 14), (6, 21), (7, 29), (8, 38)];

pub fn slowest(side: usize) -> Option<u64> {
    LADDER.into_iter().find(|&(rung, _)| rung == side).map(|(_, steps)| steps)
}

/// An empty board of the puzzle.
pub fn rung(side: usize) -> Pattern {
    let Notes { name, comments, .. } = Notes::of_blank(Mode::Infection);
    let topology = Some(Topology::Walled(Size::fixed(side as u32, side as u32)));
    Pattern { name, comments, topology, ..Pattern::default() }
}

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

impl Document {
    /// The generation at which a run is over, where there is one.
    pub fn last_generation(&self) -> Option<u64> {
        Attempt::on(self).map(|attempt| attempt.end())
    }

    pub fn is_over(&self) -> bool {
        Attempt::on(self).is_some_and(|attempt| attempt.is_over(&self.current))
    }
}

/// The start that the player has set up, and how it will end.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub side: usize,
    pub outcome: Outcome,
    first_generation: u64,
}

impl Attempt {
    /// The puzzle is played in infection mode, on a small square board with dead edges.
    pub fn on(document: &Document) -> Option<Self> {
        let start = &document.start;
        let Topology::Walled(size) = start.topology() else { return None };
        let is_square = size.width() == size.height();
        if document.mode != Mode::Infection || !is_square || size.width() > MAX_PUZZLE_SIDE {
            return None;
        }
        let outcome = infection::assess(&start.cells(size.rect()).ok()?, size);
        Some(Self { side: size.width(), outcome, first_generation: start.generation() })
    }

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
#[serde(try_from = "BTreeMap<String, Best>")]
pub struct Records(pub BTreeMap<usize, Best>);

/// JSON's keys are text, and serde does not turn them back into numbers inside a flattened struct.
impl TryFrom<BTreeMap<String, Best>> for Records {
    type Error = std::num::ParseIntError;

    fn try_from(by_side: BTreeMap<String, Best>) -> Result<Self, Self::Error> {
        by_side
            .into_iter()
            .map(|(side, best)| Ok((side.parse()?, best)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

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

    /// One for filling the board, one for the fewest cells, and one for being slowest with those.
    pub fn stars(self, side: usize) -> u8 {
        let is_slowest = self.is_minimal(side) && Some(self.most_steps) == slowest(side);
        1 + u8::from(self.is_minimal(side)) + u8::from(is_slowest)
    }
}

impl Records {
    /// Records the attempt on the board, if it has filled it and is the player's own.
    pub fn score(&mut self, document: &Document) {
        let Some(attempt) = Attempt::on(document) else { return };
        let Attempt { side, outcome, .. } = attempt;
        if attempt.is_over(&document.current) && outcome.left == 0 && !document.is_solution() {
            self.add(side, Best { fewest_cells: outcome.cells, most_steps: outcome.steps });
        }
    }

    /// Keeps `result` if it is the best on its board.
    pub fn add(&mut self, side: usize, result: Best) {
        let rank = |best: &Best| (std::cmp::Reverse(best.fewest_cells), best.most_steps);
        let best = self.0.entry(side).or_insert(result);
        *best = std::cmp::max_by_key(*best, result, rank);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Progress, job::finish};

    #[test]
    fn the_ladders_pars_are_the_solvers() {
        for (side, steps) in LADDER {
            let solutions = finish(infection::solve(side, &Progress::default())).unwrap();
            assert_eq!((solutions.minimum, solutions.slowest), (side as u64, steps));
        }
    }
}
