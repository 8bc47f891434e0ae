//! Finding room for a part within a challenge's frame.

use super::{
    Challenge,
    parts::{Piece, Stock},
};
use crate::life::{Cells, Point, Rect};

impl Challenge {
    /// A new piece of `stock`, at the free place that is nearest to the middle of the area.
    pub fn place_for(&self, stock: &Stock, drawn: &Cells) -> Option<Piece> {
        /// The empty cells that are left round the new piece, where the area has room for them.
        const ELBOW_ROOM: [i64; 2] = [2, 0];
        let piece = stock.part.piece();
        let centred = piece.translated(piece.bounds().offset_to_centre(self.area));
        let taken: Vec<Rect> = self.pieces(drawn).iter().map(Piece::bounds).collect();

        let offset = ELBOW_ROOM.into_iter().find_map(|room| {
            self.shortest_move(centred.bounds(), |place| {
                let touches = |other: &Rect| other.intersection(place.grown(room)).is_some();
                let is_on_given_cells = !self.fixed.clipped(place.grown(room)).is_empty();
                !is_on_given_cells && !taken.iter().any(touches)
            })
        })?;
        Some(centred.translated(offset))
    }

    /// The shortest move that brings the `cells` of a piece into the area, clear of the fixed cells
    /// and of the pieces in `others`.
    pub fn way_to_clear_space(&self, cells: &Cells, others: &Cells) -> Option<Point> {
        let bounds = cells.bounds()?;
        let obstacles = others.over(&self.fixed);
        let taken: Vec<Rect> = self.pieces(others).iter().map(Piece::bounds).collect();
        self.shortest_move(bounds, |place| {
            let moved = cells.translated(place.top_left() - bounds.top_left());
            let keeps_out_of = |&other: &Rect| moved.clipped(other).is_empty();
            obstacles.clipped(place).is_empty() && taken.iter().all(keeps_out_of)
        })
    }

    /// The shortest move that takes `bounds` to a place within the area that `is_free`.
    fn shortest_move(&self, bounds: Rect, is_free: impl Fn(Rect) -> bool) -> Option<Point> {
        let mut moves: Vec<Point> =
            self.area.points().map(|corner| corner - bounds.top_left()).collect();
        moves.retain(|&offset| self.area.encloses(bounds.translated(offset)));
        moves.sort_by_key(|offset| offset.x.pow(2) + offset.y.pow(2));
        moves.into_iter().find(|&offset| is_free(bounds.translated(offset)))
    }
}
