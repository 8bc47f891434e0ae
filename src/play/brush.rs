//! What the pencil draws with: a drawing tool, and the mirrors that repeat what the tool draws.

use lifelab_core::life::{Point, Rect, Symmetry};

use super::DrawingTool;

/// Only cells in this part of the plane are mirrored. The image of any other could fall off it.
const MIRRORED: Rect = Rect::new(-1 << 57, -1 << 57, 1 << 58, 1 << 58);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brush {
    pub tool: DrawingTool,
    pub mirror: Mirror,
    /// The mirrors cross in the middle of this rectangle.
    pub centre: Option<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    None,
    LeftRight,
    TopBottom,
    Both,
    /// Quarter turns among squares, and sixths of a turn among hexagons.
    Turns,
}

impl Mirror {
    /// The moves that lead from the drawing to its first image, from that to the second, and so on.
    fn moves(self, is_hexagonal: bool) -> &'static [Symmetry] {
        use Symmetry::{Clockwise, FlipX, FlipY};
        match self {
            Self::None => &[],
            Self::LeftRight => &[FlipX],
            Self::TopBottom => &[FlipY],
            Self::Both => &[FlipX, FlipY, FlipX],
            Self::Turns if is_hexagonal => &[Clockwise; 5],
            Self::Turns => &[Clockwise; 3],
        }
    }
}

impl Brush {
    pub fn new(tool: DrawingTool, mirror: Mirror, centre: Option<Rect>) -> Self {
        Self { tool, mirror, centre }
    }

    /// The point at which the mirrors cross, if there are any.
    ///
    /// Its coordinates are doubled, so that they are whole numbers even between two cells. An even
    /// coordinate is the middle of a cell, and an odd one is an edge.
    pub fn doubled_centre(self, is_hexagonal: bool) -> Option<Point> {
        let region = self.centre?;
        if self.mirror == Mirror::None || !MIRRORED.encloses(region) {
            return None;
        }
        let last_cell = Point::new(region.right() - 1, region.bottom() - 1);
        let centre = region.top_left() + last_cell;

        // A quarter turn about the middle of an edge would put cells between the squares. Among
        // hexagons, only the middle of a cell is safe for every mirror.
        let is_on_an_edge = centre.x.rem_euclid(2) != centre.y.rem_euclid(2);
        if is_hexagonal || (self.mirror == Mirror::Turns && is_on_an_edge) {
            let even = |doubled: i64| doubled - doubled.rem_euclid(2);
            return Some(Point::new(even(centre.x), even(centre.y)));
        }
        Some(centre)
    }

    /// The cells together with all their mirror images.
    pub(super) fn reflect(self, mut cells: Vec<Point>, is_hexagonal: bool) -> Vec<Point> {
        let Some(doubled_centre) = self.doubled_centre(is_hexagonal) else { return cells };
        let mut image = cells.clone();
        for symmetry in self.mirror.moves(is_hexagonal) {
            image.retain(|&cell| MIRRORED.contains(cell));
            for cell in &mut image {
                let from_centre = *cell + *cell - doubled_centre;
                let doubled = doubled_centre + symmetry.apply_on(is_hexagonal, from_centre);
                *cell = Point::new(doubled.x / 2, doubled.y / 2);
            }
            cells.extend(&image);
        }
        cells
    }
}
