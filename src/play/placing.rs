//! Putting floating cells down, and picking the same cells up again.

use std::sync::Arc;

use lifelab_core::{
    life::{Cells, Error, Point, Rect},
    model::{Edit, Snapshot},
};

use super::Floating;

/// What becomes of the cells that are there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// They stay.
    #[default]
    Or,
    /// All within the frame go.
    Copy,
    /// Where both have a cell, neither stays.
    Xor,
}

/// Cells that have been put down. While their place still looks as they left it, they can be told
/// from those that they landed among.
#[derive(Clone, Debug)]
pub struct Placed {
    /// In the board's coordinates.
    floating: Floating,
    left_behind: Arc<Cells>,
}

impl Placed {
    /// Puts `floating` down at `corner`, and gives the edit that does so, unless nothing changes.
    pub(super) fn at(
        corner: Point,
        floating: &Floating,
        mode: PasteMode,
        board: &Snapshot,
    ) -> Result<(Self, Option<Edit>), Error> {
        let mut floating = floating.nudged(corner);
        let (target, cells) = (floating.frame, floating.cells.clone());
        let (mut old, is_borrowed) = (board.cells(target)?, floating.from.is_none());
        // The two places as they are without these cells.
        let mut bare = old.clone();
        if let Some((source, covered)) = &floating.from {
            let lifted = board.cells(*source)?;
            (bare, old) = (covered.over(&old.outside(&lifted)), old.over(&lifted));
        }
        let covered = bare.clipped(target);
        let new = match mode {
            PasteMode::Or => cells.over(&bare),
            PasteMode::Copy => cells.over(&bare.outside(&covered)),
            PasteMode::Xor => cells.outside(&bare).over(&bare.outside(&cells)),
        };
        let edit = (new != old).then(|| Edit::Stamp {
            erased: old.outside(&new),
            cells: new.unlike(&old),
            is_borrowed,
        });
        let left_behind = Arc::new(new.clipped(target).clipped(board.topology().extent()));
        (floating.from, floating.repeats) = (Some((target, Arc::new(covered))), false);
        Ok((Self { floating, left_behind }, edit))
    }

    pub(super) fn region(&self) -> Rect {
        self.floating.frame
    }

    pub(super) fn phase(&self) -> i64 {
        self.floating.phase
    }
}

/// A selected region, with what is known of the cells in it.
#[derive(Clone, Debug)]
pub struct Selection {
    pub region: Rect,
    pub(super) placed: Option<Placed>,
}

impl Selection {
    /// The selected cells, counted from the region's corner.
    pub(super) fn lift(&self, board: &Snapshot) -> Result<Floating, Error> {
        let cells = board.cells(self.region)?;
        match &self.placed {
            Some(placed) if *placed.left_behind == cells => {
                Ok(placed.floating.nudged(Point::ZERO - self.region.top_left()))
            }
            _ => {
                let mut floating = Floating::framed(&cells, self.region);
                floating.from = Some((self.region, Arc::default()));
                Ok(floating)
            }
        }
    }

    /// The edit that takes the selected cells away.
    pub(super) fn erase(&self, board: &Snapshot) -> Result<Option<Edit>, Error> {
        let mut nothing = self.lift(board)?;
        nothing.cells = Arc::default();
        Ok(Placed::at(self.region.top_left(), &nothing, PasteMode::Or, board)?.1)
    }

    /// The generations by which its cells have been advanced.
    pub fn phase(&self) -> i64 {
        self.placed.as_ref().map_or(0, Placed::phase)
    }
}
