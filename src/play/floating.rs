//! Cells above the board, waiting to be placed.

use std::{error::Error, sync::Arc};

use crate::{
    formats::{self, Format},
    life::{self, Cells, Pattern, Point, Rect, Shape, Symmetry},
    model::{Edit, Snapshot},
};

#[derive(Clone, Debug)]
pub struct Floating {
    pub cells: Arc<Cells>,
    /// The rectangle round them, which starts at (0, 0).
    pub frame: Rect,
    /// The selection that they are being moved from.
    pub from: Option<Rect>,
    pub(super) is_turned: bool,
}

impl Floating {
    pub(super) fn lifted(snapshot: &Snapshot, region: Rect) -> Result<Self, life::Error> {
        Ok(Self::framed(&snapshot.cells(region)?, region, Some(region)))
    }

    /// A pattern from elsewhere, in the states that `board` has.
    pub(super) fn pasted(pattern: &Pattern, board: &Snapshot) -> Result<Self, Box<dyn Error>> {
        let bounds = pattern.shape.bounds().ok_or("the pattern has no cells")?;
        Ok(Self::framed(&board.adopted(pattern)?, bounds, None))
    }

    fn framed(cells: &Cells, region: Rect, from: Option<Rect>) -> Self {
        let offset = Point::ZERO - region.top_left();
        Self {
            cells: Arc::new(cells.translated(offset)),
            frame: region.translated(offset),
            from,
            is_turned: false,
        }
    }

    pub(super) fn transformed(&self, symmetry: Symmetry, board: &Snapshot) -> Self {
        let (cells, far_corner) = (
            board.transformed(&self.cells, symmetry),
            Point::new(self.frame.width - 1, self.frame.height - 1),
        );
        // Among hexagons a frame does not turn into a frame, so it shrinks to the cells.
        let region = cells.bounds().filter(|_| board.is_hexagonal());
        let region = region.unwrap_or(Rect::spanning(Point::ZERO, symmetry.apply(far_corner)));
        Self { is_turned: true, ..Self::framed(&cells, region, self.from) }
    }

    /// The edit that puts the cells down at `corner`, and the place that they then take.
    pub(super) fn placed(&self, corner: Point) -> (Edit, Rect) {
        let stamp = Edit::Stamp { cells: self.cells.translated(corner), from: self.from };
        (stamp, self.frame.translated(corner))
    }

    /// The cells as RLE, under the rule of `board`.
    pub(super) fn into_text(self, board: &Snapshot) -> Result<String, Box<dyn Error>> {
        let (rule, wander) = (board.rule(), board.swarm().map(|swarm| swarm.state));
        let shape = Shape::Cells(Arc::unwrap_or_clone(self.cells));
        let mut text = Vec::new();
        formats::write(
            &Pattern { shape, rule, wander, ..Pattern::default() },
            Format::Rle,
            &mut text,
        )?;
        Ok(String::from_utf8(text)?)
    }
}
