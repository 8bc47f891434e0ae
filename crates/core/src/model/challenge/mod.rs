//! Challenges. Each is a pattern file, whose cells are given and whose comments set the task:
//!
//! ```text
//! #N Rub it out
//! #C Make the block vanish.
//! #C Lifelab challenge: area=2,-1,3,4 budget=3 par=1 proved
//! #C Lifelab goal: dies
//! #C Lifelab hint: One cell is enough.
//! #C Lifelab solution: 3,-1
//! #C Lifelab moral: What is said after a win.
//! ```
//!
//! This is a released format, and docs/authoring.md describes it. The cells in the area are the
//! player's, unless a line lists them as fixed. So an attempt is an ordinary board, which undo, the
//! autosave and links keep as it is.

mod drawing;
pub mod gliders;
mod goal;
mod judge;
mod outlook;
pub mod parts;
mod placing;
pub mod proof;
mod read;
#[cfg(test)]
mod tests;
mod wording;

pub use drawing::Drawing;
pub use goal::{Goal, HORIZON};
pub use judge::{Failure, Judgement};
pub use outlook::{Outlook, neighbours};

use self::parts::{Piece, Stock, split_into_pieces};
use super::Snapshot;
use crate::life::{Cells, Error, Point, Rect, number::counted};

const OUTSIDE: &str = "In this challenge you can change only the cells inside the frame";
const PART_OUTSIDE: &str = "Each part has to stay inside the frame";
const FIXED: &str = "The grey cells are given, and cannot be changed";
const ONLY_PARTS: &str = "Here you build with whole parts, and each needs a clear space of its own";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Where the player may draw.
    pub area: Rect,
    /// The given cells that lie within the area.
    pub fixed: Cells,
    /// The parts that the player builds with. If there are none, the player draws single cells.
    pub parts: Vec<Stock>,
    /// The highest [score](Self::score) that is allowed.
    pub budget: u64,
    /// The lowest score that is known to win.
    pub par: u64,
    /// Whether a search has shown that fewer cells than the par cannot win.
    pub is_proved: bool,
    /// Whether the solution is on show, to be traced.
    pub is_guided: bool,
    /// A win meets every one of these goals.
    pub goals: Vec<Goal>,
    pub hint: Option<String>,
    pub solution: Cells,
    /// What is said after a win at par.
    pub moral: Option<String>,
}

impl Challenge {
    /// The player's cells on the board `start`.
    pub fn drawn(&self, start: &Snapshot) -> Cells {
        let inside = start.cells(self.area).expect("the area is small enough to list");
        inside.outside(&self.fixed)
    }

    /// The board `start`, with `drawing` in place of the player's cells.
    pub(super) fn redraw(&self, start: &Snapshot, drawing: &Cells) -> Result<Snapshot, Error> {
        let mut redrawn = start.clone();
        redrawn.erase(&self.drawn(start))?;
        redrawn.draw(drawing)?;
        Ok(redrawn)
    }

    pub fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The parts that `drawn` is made of. There are none if it is not made of this challenge's.
    pub fn pieces(&self, drawn: &Cells) -> Vec<Piece> {
        split_into_pieces(drawn, &self.parts).unwrap_or_default()
    }

    /// What `drawn` costs: its parts if the challenge has parts, and otherwise its cells.
    pub fn score(&self, drawn: &Cells) -> u64 {
        if self.has_parts() { self.pieces(drawn).len() as u64 } else { drawn.population() }
    }

    /// A score in words, such as "3 cells" or "1 part".
    pub fn counted(&self, score: u64) -> String {
        counted(score, if self.has_parts() { "part" } else { "cell" })
    }

    /// The generation at which the board must be a picture, and the cells of that picture.
    pub fn picture(&self) -> Option<(u64, &[Point])> {
        self.goals.iter().find_map(|goal| match goal {
            Goal::Becomes(generation, cells) => Some((*generation, &cells[..])),
            _ => None,
        })
    }

    /// Three stars for the par, two for no more than halfway from it to the budget, and otherwise one.
    pub fn stars(&self, score: u64) -> u8 {
        stars(score, self.par, self.budget)
    }

    /// The cells that the goals ring on the board.
    pub fn targets(&self) -> impl Iterator<Item = Point> {
        self.goals.iter().flat_map(Goal::targets).copied()
    }

    /// The smallest rectangle round the area, the targets and the bounds of the given cells.
    pub fn scene(&self, given: Option<Rect>) -> Rect {
        let mut cells: Vec<Point> = self.targets().collect();
        if let Some((_, picture)) = self.picture() {
            cells.extend(picture);
        }
        let squares = cells.into_iter().map(|cell| Rect::spanning(cell, cell));
        squares.chain(given).fold(self.area, Rect::union)
    }

    /// Why the player may not change the cells `old` into `new`, if they may not.
    pub fn objection(&self, old: &Cells, new: &Cells) -> Option<String> {
        let changed = old.unlike(new).over(&new.unlike(old));
        if changed.clipped(self.area) != changed {
            return Some(if self.has_parts() { PART_OUTSIDE } else { OUTSIDE }.into());
        }
        if changed.outside(&self.fixed) != changed {
            return Some(FIXED.into());
        }
        let drawn_before = old.clipped(self.area).outside(&self.fixed);
        let drawn = new.clipped(self.area).outside(&self.fixed);
        if !self.is_well_built(&drawn) {
            return Some(ONLY_PARTS.into());
        }
        // A file may come with too many cells drawn, and taking some of them away must be allowed.
        let allowed = self.budget.max(self.score(&drawn_before));
        if self.score(&drawn) > allowed {
            return Some(self.over_budget());
        }
        None
    }

    /// Whether `drawn` is whole parts, clear of the fixed cells. Without parts, any drawing is.
    fn is_well_built(&self, drawn: &Cells) -> bool {
        if !self.has_parts() {
            return true;
        }
        let is_clear = |piece: &Piece| self.fixed.clipped(piece.bounds()).is_empty();
        split_into_pieces(drawn, &self.parts).is_some_and(|pieces| pieces.iter().all(is_clear))
    }

    /// Takes out of `stroke` the cells that may not be given `state`, and says why if there are any.
    /// `drawn` is what the player has drawn so far.
    pub fn confine(&self, stroke: &mut Vec<Point>, state: u8, drawn: &Cells) -> Option<String> {
        if self.has_parts() {
            stroke.clear();
            return Some(ONLY_PARTS.into());
        }
        let room = self.budget.saturating_sub(drawn.population());
        let mut objection = None;
        let mut added = Vec::new();
        stroke.retain(|&cell| {
            if !self.area.contains(cell) {
                objection = Some(OUTSIDE.into());
                return false;
            }
            if self.fixed.state(cell) != 0 {
                objection = Some(FIXED.into());
                return false;
            }
            let is_new = state != 0 && drawn.state(cell) == 0 && !added.contains(&cell);
            if is_new && added.len() as u64 == room {
                objection = Some(self.over_budget());
                return false;
            }
            if is_new {
                added.push(cell);
            }
            true
        });
        objection
    }

    fn over_budget(&self) -> String {
        let remedy =
            if self.has_parts() { "Remove one first" } else { "Draw on one again to rub it out" };
        format!("You may use {}. {remedy}", self.counted(self.budget))
    }
}

/// The stars that `score` earns, as [`Challenge::stars`] describes.
pub(super) fn stars(score: u64, par: u64, budget: u64) -> u8 {
    if score <= par {
        3
    } else if score <= par.midpoint(budget) {
        2
    } else {
        1
    }
}
