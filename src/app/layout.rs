//! Where boards lie in the view. There is one, except in a comparison, where its twin lies to its
//! right under the same camera.

use lifelab_core::{
    life::{Point, Rect},
    model::Snapshot,
    paint::Subject,
};

#[derive(Clone, Copy)]
pub struct Layout<'a>(&'a Snapshot);

impl<'a> Layout<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        Self(snapshot)
    }

    /// Each board, with the offset from its own coordinates to the view's.
    pub fn boards(self) -> impl Iterator<Item = (Subject<'a>, Point)> {
        self.0.subjects().zip([Point::ZERO, self.twin_offset()])
    }

    /// The rectangle round the boards, or `None` on the open plane.
    pub fn extent(self) -> Option<Rect> {
        let board = self.0.topology().size()?.rect();
        self.boards().map(|(_, offset)| board.translated(offset)).reduce(Rect::union)
    }

    /// The board nearest to a cell of the view, and the cell in that board's coordinates.
    pub fn locate(self, cell: Point) -> (Subject<'a>, Point) {
        let is_on_the_right = self.extent().is_some_and(|both| cell.x >= both.centre().x);
        match self.boards().nth(1) {
            Some((twin, offset)) if is_on_the_right => (twin, cell - offset),
            _ => (self.0.subject(), cell),
        }
    }

    fn twin_offset(self) -> Point {
        let width = self.0.topology().size().map_or(0, |size| size.rect().width);
        // The gap grows with the boards, so that it shows at any zoom that fits them.
        let gap = 1 + width / 12;
        Point::new(width + gap, 0)
    }
}
