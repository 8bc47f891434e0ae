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

    /// Turns a distance in columns and rows into one across and down the screen, in cell widths.
    pub fn to_screen(self, cells: DVec2) -> DVec2 {
        match self {
            Self::Squares => cells,
            Self::Hexagons => DVec2::new(cells.x - cells.y / 2.0, cells.y * ROW_PITCH),
        }
    }

    /// The inverse of [`Self::to_screen`].
    pub fn to_cells(self, screen: DVec2) -> DVec2 {
        match self {
            Self::Squares => screen,
            Self::Hexagons => {
                let rows = screen.y / ROW_PITCH;
                DVec2::new(screen.x + rows / 2.0, rows)
            }
        }
    }

    /// The room that a region takes, in widths of a cell.
    pub fn size_of(self, region: Rect) -> DVec2 {
        // Among hexagons, the bottom-left and top-right corners are the furthest apart.
        let diagonal = DVec2::new(region.width as f64, -region.height as f64);
        self.to_screen(diagonal).abs()
    }

    /// The step from a cell to the cell that is drawn at a point `within` its square. A hexagon
    /// does not fill its square, so the corners belong to its neighbours.
    pub fn nearest(self, within: DVec2) -> Point {
        const STEPS: [Point; 5] =
            [Point::ZERO, Point::new(1, 0), Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];
        if self == Self::Squares {
            return Point::ZERO;
        }
        let distance = |step: &Point| {
            let middle = DVec2::new(step.x as f64, step.y as f64) + 0.5;
            self.to_screen(within - middle).length()
        };
        STEPS.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }
}
