//! Putting floating cells down, and picking the same cells up again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    life::{Cells, Error, Pattern, Point, Rect},
    model::{Document, Edit, Notes, Snapshot},
    wire,
};

use super::floating::{Floating, OldPlace};

/// What a paste does to the cells that are there already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PasteMode {
    /// The old cells stay.
    #[default]
    Or,
    /// All the old cells within the paste's frame go.
    Copy,
    /// Where there is both an old cell and a new one, neither stays.
    Xor,
}

/// Where `floating` should land if it is put down at `corner`. A challenge's part that does not fit
/// there goes to the nearest place where it does.
pub fn with_room_for_a_part(corner: Point, floating: &Floating, document: &Document) -> Point {
    let Some(challenge) = document.challenge.as_ref().filter(|it| it.has_parts()) else {
        return corner;
    };
    let mut others = challenge.drawn(&document.start);
    if let Some(old_place) = &floating.lifted_from {
        others = others.outside(&others.clipped(old_place.region));
    }
    let cells = floating.cells.translated(corner);
    corner + challenge.way_to_clear_space(&cells, &others).unwrap_or_default()
}

/// Cells that have been put down. While their place still looks as they left it, they can be told
/// from the cells that they landed among, and so be picked up again by themselves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placed {
    /// The cells, in the board's coordinates.
    floating: Floating,
    /// All that was within their frame just after they landed.
    #[serde(with = "wire::shared")]
    left_behind: Arc<Cells>,
}

impl Placed {
    /// Puts `floating` down at `corner`. Also gives the edit that does so, unless nothing changes.
    pub fn at(
        corner: Point,
        floating: &Floating,
        mode: PasteMode,
        board: &Snapshot,
    ) -> Result<(Self, Option<Edit>), Error> {
        let mut floating = floating.nudged(corner);
        let target = floating.frame;

        // Only the target changes, and the old place if this is a move. `before` is what they hold
        // now, and `ground` is what they would hold without the cells in hand.
        let mut before = board.cells(target)?;
        let mut ground = before.clone();
        if let Some(old_place) = &floating.lifted_from {
            let lifted = board.cells(old_place.region)?;
            ground = old_place.covered.over(&before.outside(&lifted));
            before = before.over(&lifted);
        }
        let covered = ground.clipped(target);
        let cells = &floating.cells;
        let after = match mode {
            PasteMode::Or => cells.over(&ground),
            PasteMode::Copy => cells.over(&ground.outside(&covered)),
            PasteMode::Xor => cells.outside(&ground).over(&ground.outside(cells)),
        };
        let edit = (after != before).then(|| Edit::Stamp {
            erased: before.outside(&after),
            cells: after.unlike(&before),
            is_borrowed: floating.lifted_from.is_none(),
        });

        // If the cells are picked up again, that will be a move from here.
        floating.lifted_from = Some(OldPlace { region: target, covered: Arc::new(covered) });
        floating.repeats = false;
        let left_behind = Arc::new(after.clipped(target).clipped(board.topology().extent()));
        Ok((Self { floating, left_behind }, edit))
    }

    pub fn region(&self) -> Rect {
        self.floating.frame
    }
}

/// A selected region, with what is known of the cells in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Selection {
    pub region: Rect,
    /// The cells that were last put down here, if that is how the region came to be selected.
    pub placed: Option<Placed>,
}

impl Selection {
    /// The selected cells, counted from the region's corner. The board does not change yet.
    pub fn lift(&self, board: &Snapshot) -> Result<Floating, Error> {
        let cells = board.cells(self.region)?;
        if let Some(placed) = &self.placed
            && *placed.left_behind == cells
        {
            return Ok(placed.floating.nudged(Point::ZERO - self.region.top_left()));
        }
        let mut floating = Floating::framed(&cells, self.region);
        floating.lifted_from = Some(OldPlace { region: self.region, covered: Arc::default() });
        Ok(floating)
    }

    /// The edit that takes the selected cells away, unless there are none.
    pub fn erase(&self, board: &Snapshot) -> Result<Option<Edit>, Error> {
        // Lifting the cells and putting nothing down brings back whatever they covered.
        let mut nothing = self.lift(board)?;
        nothing.cells = Arc::default();
        let (_, edit) = Placed::at(self.region.top_left(), &nothing, PasteMode::Or, board)?;
        Ok(edit)
    }

    /// The selected cells. If they are the whole pattern, they take its name and its comments along.
    pub fn to_pattern(&self, document: &Document) -> Result<Pattern, Error> {
        let board = document.editable();
        let floating = self.lift(board)?;
        let is_whole = u128::from(floating.cells.population()) == board.population();
        // A challenge's solution must not reach the clipboard.
        let notes = if is_whole { document.notes.without_solution() } else { Notes::default() };
        Ok(floating.to_pattern(board, &notes))
    }

    /// The generations by which the selected cells have been advanced.
    pub fn phase(&self) -> i64 {
        self.placed.as_ref().map_or(0, |placed| placed.floating.phase)
    }
}
