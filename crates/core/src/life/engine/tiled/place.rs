//! The size of a tile, and its place on the plane.

use serde::{Deserialize, Serialize};

use crate::life::{Point, Rect, Strip};

/// The cells that a row borrows from the tile on each side. A pass can step this many generations.
pub const MARGIN: usize = 8;
pub const WIDTH: usize = 64 - 2 * MARGIN;
/// The rows in a tile. With 64 rows a 4096x4096 soup spent a fifth of its stepping on margins, and
/// with 128 a ninth.
pub const HEIGHT: usize = 128;
/// The rows in a quad, which is one vector.
pub const QUAD_ROWS: usize = 4;
/// The bits of a word that are the tile's own.
pub const OWN: u64 = ((1 << WIDTH) - 1) << MARGIN;

/// A tile's position, counted in tiles.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Place {
    pub row: i64,
    pub column: i64,
}

impl Place {
    /// The place of the tile that holds `cell`.
    pub fn of(cell: Point) -> Self {
        Self { row: cell.y.div_euclid(HEIGHT as i64), column: cell.x.div_euclid(WIDTH as i64) }
    }

    /// The tile's top-left cell.
    pub fn corner(self) -> Point {
        Point::new(self.column * WIDTH as i64, self.row * HEIGHT as i64)
    }

    pub fn extent(self) -> Rect {
        Rect::new(self.corner().x, self.corner().y, WIDTH as i64, HEIGHT as i64)
    }

    /// One of the nine places around this one. Directions count row by row, so 4 is this place.
    pub fn towards(self, direction: usize) -> Self {
        let direction = direction as i64;
        Self { row: self.row + direction / 3 - 1, column: self.column + direction % 3 - 1 }
    }

    /// The tiles that a strip's cells are in. With each comes its part of the strip, as a row's
    /// word.
    pub fn split(strip: Strip) -> impl Iterator<Item = (Self, u64)> {
        let first = Self::of(Point::new(strip.x, strip.y));
        let bits = u128::from(strip.bits) << (strip.x - first.corner().x);
        (0..3).filter_map(move |i| {
            let word = (((bits >> (i * WIDTH)) as u64) << MARGIN) & OWN;
            (word != 0).then_some((Self { column: first.column + i as i64, ..first }, word))
        })
    }
}
