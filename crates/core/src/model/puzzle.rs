//! The infection puzzle as a game: its ladder of boards, the attempt on the board, and its stars.

use serde::{Deserialize, Serialize};

use super::{Document, Mode, Notes, Provenance, Snapshot};
use crate::{
    lab::infection::{self, Example, MAX_PUZZLE_SIDE, Spread},
    life::{Pattern, Size, Topology},
};

/// The boards of the ladder. Each has its side, and the most steps that the fewest cells can take to
/// fill it. The fewest cells are as many as the side.
pub const LADDER: [(usize, u64); 6] = [(3, 4), (4, 9), (5, 14), (6, 21), (7, 29), (8, 38)];

/// The most steps that the fewest cells can take, on a board of the ladder.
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
        name: Some("A solution".into()),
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

    /// The board's side and the player's result, once a start of their own has filled the puzzle.
    pub fn puzzle_result(&self) -> Option<(usize, Best)> {
        let attempt = Attempt::on(self)?;
        let is_filled = attempt.is_over(&self.current) && attempt.spread.left == 0;
        if !is_filled || self.provenance != Provenance::Own {
            return None;
        }
        let best = Best { fewest_cells: attempt.spread.cells, most_steps: attempt.spread.steps };
        Some((attempt.side, best))
    }
}

/// The start that the player has set up, and how it will end.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub side: usize,
    pub spread: Spread,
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
        let spread = infection::assess(&start.cells(size.rect()).ok()?, size);
        Some(Self { side: size.width(), spread, first_generation: start.generation() })
    }

    /// The generation at which the verdict shows. Even a start that goes nowhere must be run.
    pub fn end(&self) -> u64 {
        self.first_generation.saturating_add(self.spread.steps.max(1))
    }

    /// The steps so far in which the infection has spread.
    pub fn steps(&self, snapshot: &Snapshot) -> u64 {
        snapshot.generation().saturating_sub(self.first_generation).min(self.spread.steps)
    }

    pub fn is_over(&self, snapshot: &Snapshot) -> bool {
        snapshot.generation() >= self.end() && snapshot.generation() > self.first_generation
    }
}

/// The player's result on a board that they have filled.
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

    /// One star for filling the board, one for the fewest cells, and one for being slowest with those.
    pub fn stars(self, side: usize) -> u8 {
        if !self.is_minimal(side) {
            1
        } else if Some(self.most_steps) != slowest(side) {
            2
        } else {
            3
        }
    }

    /// Fewer cells are better, and among equally few, more steps.
    pub fn beats(self, other: Self) -> bool {
        if self.fewest_cells == other.fewest_cells {
            self.most_steps > other.most_steps
        } else {
            self.fewest_cells < other.fewest_cells
        }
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
