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
//! This is a released format, and docs/challenges.md describes it. The cells in the area are the
//! player's, so an attempt is an ordinary board, which undo, the autosave and links keep as it is.

mod goal;
mod judge;
mod read;

pub use goal::Goal;
pub use judge::Judgement;

use crate::life::{Cells, Point, Rect, number::counted};

const OUTSIDE: &str = "In this challenge you can change only the cells inside the frame";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Where the player may draw.
    pub area: Rect,
    /// The most cells that may be drawn.
    pub budget: u64,
    /// The fewest cells that are known to win.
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
    /// Three stars for the par, two for no more than halfway from it to the budget, and otherwise one.
    pub fn stars(&self, cells: u64) -> u8 {
        if cells <= self.par {
            3
        } else if cells <= self.par.midpoint(self.budget) {
            2
        } else {
            1
        }
    }

    /// The cells that the goals ring on the board.
    pub fn targets(&self) -> impl Iterator<Item = Point> {
        self.goals.iter().flat_map(Goal::targets).copied()
    }

    /// The smallest rectangle round the area, the targets and the bounds of the given cells.
    pub fn scene(&self, given: Option<Rect>) -> Rect {
        let targets = self.targets().map(|cell| Rect::spanning(cell, cell));
        targets.chain(given).fold(self.area, Rect::union)
    }

    /// Why the player may not change the cells `old` into `new`, if they may not.
    pub fn objection(&self, old: &Cells, new: &Cells) -> Option<String> {
        let changed = old.unlike(new).over(&new.unlike(old));
        if changed.clipped(self.area) != changed {
            return Some(OUTSIDE.into());
        }
        // A file may come with too many cells drawn, and taking some of them away must be allowed.
        let allowed = self.budget.max(old.clipped(self.area).population());
        if new.clipped(self.area).population() > allowed {
            return Some(self.over_budget());
        }
        None
    }

    /// Takes out of `stroke` the cells that may not be given `state`, and says why if there are any.
    /// `drawn` is what the player has drawn so far.
    pub fn confine(&self, stroke: &mut Vec<Point>, state: u8, drawn: &Cells) -> Option<String> {
        let room = self.budget.saturating_sub(drawn.population());
        let mut objection = None;
        let mut added = Vec::new();
        stroke.retain(|&cell| {
            if !self.area.contains(cell) {
                objection = Some(OUTSIDE.into());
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
        format!("You may use {}. Draw on one again to rub it out", counted(self.budget, "cell"))
    }
}
