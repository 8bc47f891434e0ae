//! What a drag of the pencil draws: its figure, and that figure's mirror images.

use lifelab_core::life::{Point, Rect, Symmetry};

/// A pointer that leaps further than this in one move leaves no line behind.
const MAX_LINE: i64 = 1 << 16;
/// A larger rectangle is not filled.
const MAX_FILLED: u128 = 1 << 22;
/// Beyond this part of the plane, an image could fall off it.
const MIRRORED: Rect = Rect::new(-1 << 57, -1 << 57, 1 << 58, 1 << 58);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Brush {
    pub figure: Figure,
    pub mirror: Mirror,
    /// The mirrors cross in the middle of this.
    pub centre: Option<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Figure {
    #[default]
    Freehand,
    Line,
    Rectangle,
    Filled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mirror {
    #[default]
    None,
    LeftRight,
    TopBottom,
    Both,
    /// Quarter turns, or sixths among hexagons.
    Turns,
}

impl Figure {
    pub(super) fn cells(self, from: Point, to: Point) -> Vec<Point> {
        let frame = Rect::spanning(from, to);
        match self {
            _ if frame.width.max(frame.height) > MAX_LINE => vec![to],
            Self::Freehand | Self::Line => line(from, to).collect(),
            Self::Filled if frame.area() <= MAX_FILLED => frame.points().collect(),
            Self::Rectangle | Self::Filled => {
                frame.sides().into_iter().flat_map(Rect::points).collect()
            }
        }
    }
}

impl Brush {
    /// Twice the coordinates of the cell, edge or corner at which the mirrors cross.
    pub fn doubled_centre(self, is_hexagonal: bool) -> Option<Point> {
        let region = self
            .centre
            .filter(|&region| self.mirror != Mirror::None && MIRRORED.encloses(region))?;
        let centre = Point::new(region.x + region.right() - 1, region.y + region.bottom() - 1);
        // Only about these does every cell turn into a cell.
        let needs_a_cell =
            is_hexagonal || (self.mirror == Mirror::Turns && (centre.x ^ centre.y) & 1 == 1);
        Some(if needs_a_cell { Point::new(centre.x & !1, centre.y & !1) } else { centre })
    }

    /// The cells with all their images.
    pub(super) fn reflect(self, mut cells: Vec<Point>, is_hexagonal: bool) -> Vec<Point> {
        use Symmetry::*;
        let Some(centre) = self.doubled_centre(is_hexagonal) else { return cells };
        let symmetries: &[Symmetry] = match self.mirror {
            Mirror::None => &[],
            Mirror::LeftRight => &[FlipX],
            Mirror::TopBottom => &[FlipY],
            Mirror::Both => &[FlipX, FlipY, FlipX],
            Mirror::Turns => &[Clockwise; 5][..if is_hexagonal { 5 } else { 3 }],
        };
        let mut latest = cells.clone();
        for symmetry in symmetries {
            latest.retain(|&cell| MIRRORED.contains(cell));
            for cell in &mut latest {
                let image = symmetry.apply_on(is_hexagonal, *cell + *cell - centre) + centre;
                *cell = Point::new(image.x / 2, image.y / 2);
            }
            cells.extend(&latest);
        }
        cells
    }
}

/// The cells on the straight line, each touching the one before.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let Point { x, y } = to - from;
    let steps = x.abs().max(y.abs());
    let along = move |distance: i64, step: i64| {
        (distance as f64 * step as f64 / steps.max(1) as f64).round() as i64
    };
    (0..=steps).map(move |step| from + Point::new(along(x, step), along(y, step)))
}
