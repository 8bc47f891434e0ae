//! How the cells' rows and columns lie on the screen.

use bevy::math::DVec2;
use lifelab_core::{
    life::{Point, Rect},
    model::Snapshot,
    paint::ROW_PITCH,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    /// Each row is half a cell left of the one above, so a cell's square becomes a rhombus round
    /// the middle of its hexagon.
    Hexagons,
}

impl Lattice {
    pub fn of(snapshot: &Snapshot) -> Self {
        if snapshot.is_hexagonal() { Self::Hexagons } else { Self::Squares }
    }

    /// A distance in columns and rows, as one across and down.
    pub fn to_screen(self, cells: DVec2) -> DVec2 {
        match self {
            Self::Squares => cells,
            Self::Hexagons => DVec2::new(cells.x - cells.y / 2.0, cells.y * ROW_PITCH),
        }
    }

    pub fn to_cells(self, screen: DVec2) -> DVec2 {
        match self {
            Self::Squares => screen,
            Self::Hexagons => {
                DVec2::new(screen.x + screen.y / ROW_PITCH / 2.0, screen.y / ROW_PITCH)
            }
        }
    }

    /// The room that a region takes, in widths of a cell.
    pub fn size_of(self, region: Rect) -> DVec2 {
        self.to_screen(DVec2::new(region.width as f64, -region.height as f64)).abs()
    }

    /// From a cell to the one that is drawn at a point `within` its square.
    pub fn nearest(self, within: DVec2) -> Point {
        const CANDIDATES: [(i64, i64); 5] = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];
        let distance = |&(x, y): &(i64, i64)| {
            self.to_screen(within - 0.5 - DVec2::new(x as f64, y as f64)).length()
        };
        let nearest = CANDIDATES.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|_| self == Self::Hexagons).map_or(Point::ZERO, |(x, y)| Point::new(x, y))
    }
}
