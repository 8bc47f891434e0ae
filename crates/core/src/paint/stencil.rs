//! The shapes that are drawn in a cell. The window's sprites and exported pictures both use these.
//!
//! Each shape is defined by its signed distance: how far a point is from the shape's edge, negative
//! inside. A cell is the square from -0.5 to 0.5, with y pointing down. A distance gives a smooth
//! edge at any size, since it says how much of a pixel is covered.

/// The gap between two cells, as a share of a cell's side.
const GAP: f32 = 0.08;
const CELL_CORNER_RADIUS: f32 = 0.17;
const DOT_RADIUS: f32 = 0.19;
/// How far each arm of a cross reaches along both axes.
const CROSS_REACH: f32 = 0.19;
const CROSS_HALF_WIDTH: f32 = 0.065;
const OUTLINE_HALF_WIDTH: f32 = 0.04;
/// The right half of an arrowhead that points up.
const ARROW_TIP: Place = Place { x: 0.0, y: -0.38 };
const ARROW_WING: Place = Place { x: 0.27, y: 0.29 };
const ARROW_NOTCH: Place = Place { x: 0.0, y: 0.14 };
const ARROW_CORNER_RADIUS: f32 = 0.07;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glyph {
    /// A square with rounded corners.
    Cell,
    Dot,
    Cross,
    /// The border of a [`Self::Cell`].
    Outline,
    /// An arrowhead, turned clockwise from north by `bearing` radians.
    Arrow {
        bearing: f32,
    },
}

/// How much of each pixel of a cell a glyph covers.
#[derive(Clone, Debug)]
pub struct Stencil {
    side: usize,
    coverage: Vec<f32>,
}

impl Stencil {
    /// The glyph in a cell of `side` pixels, whose first row and column belong to the grid.
    pub fn new(glyph: Glyph, side: usize) -> Self {
        let pixel = 1.0 / side as f32;
        let mut coverage = Vec::with_capacity(side * side);
        for row in 0..side {
            for column in 0..side {
                // The glyph lies half a pixel right and down, in the middle between the grid lines.
                let place = Place { x: column as f32 * pixel - 0.5, y: row as f32 * pixel - 0.5 };
                let pixels_outside = glyph.distance(place, pixel) / pixel;
                coverage.push((0.5 - pixels_outside).clamp(0.0, 1.0));
            }
        }
        Self { side, coverage }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// A share from 0 to 1 for each pixel, row by row.
    pub fn coverage(&self) -> &[f32] {
        &self.coverage
    }
}

impl Glyph {
    /// The signed distance from `place` to the glyph's edge. `pixel` is the width of one pixel.
    fn distance(self, place: Place, pixel: f32) -> f32 {
        match self {
            Self::Cell => to_cell(place, pixel),
            Self::Dot => place.length() - DOT_RADIUS,
            Self::Cross => {
                let end = Place { x: CROSS_REACH, y: CROSS_REACH };
                let folded = Place { x: place.x.abs(), y: place.y.abs() };
                to_segment(folded, Place::MIDDLE, end) - CROSS_HALF_WIDTH
            }
            Self::Outline => {
                // A line that is thinner than a pixel would only look faint.
                let half_width = OUTLINE_HALF_WIDTH.max(pixel / 2.0);
                (to_cell(place, pixel) + half_width).abs() - half_width
            }
            Self::Arrow { bearing } => to_arrow(place.turned_back(bearing)),
        }
    }
}

fn to_cell(place: Place, pixel: f32) -> f32 {
    // The gap is a whole number of pixels, because part of a pixel would only blur the cells.
    let gap = (GAP / pixel).round().max(1.0) * pixel;
    // A rounded square is all that lies within the corners' radius of a smaller, sharp square.
    let sharp_half_side = 0.5 - gap / 2.0 - CELL_CORNER_RADIUS;
    let beyond_x = place.x.abs() - sharp_half_side;
    let beyond_y = place.y.abs() - sharp_half_side;
    let outside = Place { x: beyond_x.max(0.0), y: beyond_y.max(0.0) }.length();
    let inside = beyond_x.max(beyond_y).min(0.0);
    outside + inside - CELL_CORNER_RADIUS
}

fn to_arrow(place: Place) -> f32 {
    // The left half mirrors the right.
    let place = Place { x: place.x.abs(), ..place };
    let to_front = to_segment(place, ARROW_TIP, ARROW_WING);
    let to_back = to_segment(place, ARROW_WING, ARROW_NOTCH);
    let to_edge = to_front.min(to_back);
    let is_inside =
        is_right_of(place, ARROW_TIP, ARROW_WING) && is_right_of(place, ARROW_WING, ARROW_NOTCH);
    let to_sharp_arrow = if is_inside { -to_edge } else { to_edge };
    to_sharp_arrow - ARROW_CORNER_RADIUS
}

fn to_segment(place: Place, start: Place, end: Place) -> f32 {
    let segment = end.minus(start);
    let offset = place.minus(start);
    let share_along = (offset.dot(segment) / segment.dot(segment)).clamp(0.0, 1.0);
    let nearest = Place { x: segment.x * share_along, y: segment.y * share_along };
    offset.minus(nearest).length()
}

/// Whether `place` is on the right hand of someone who walks from `start` to `end`.
fn is_right_of(place: Place, start: Place, end: Place) -> bool {
    let way = end.minus(start);
    let offset = place.minus(start);
    way.x * offset.y > way.y * offset.x
}

/// A point in a cell, or the step from one point to another.
#[derive(Clone, Copy)]
struct Place {
    x: f32,
    y: f32,
}

impl Place {
    const MIDDLE: Self = Self { x: 0.0, y: 0.0 };

    fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The point turned anticlockwise about the middle of the cell.
    fn turned_back(self, radians: f32) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self { x: self.x * cos + self.y * sin, y: self.y * cos - self.x * sin }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    /// The rows, with `#` for each pixel that is mostly covered.
    fn drawn(glyph: Glyph, side: usize) -> Vec<String> {
        let stencil = Stencil::new(glyph, side);
        let symbol = |&share: &f32| if share > 0.5 { '#' } else { '.' };
        stencil.coverage().chunks(side).map(|row| row.iter().map(symbol).collect()).collect()
    }

    #[test]
    fn a_small_cell_leaves_one_pixel_for_the_grid() {
        assert_eq!(drawn(Glyph::Cell, 5), [".....", ".####", ".####", ".####", ".####"]);
        assert_eq!(drawn(Glyph::Outline, 5), [".....", ".####", ".#..#", ".#..#", ".####"]);
    }

    #[test]
    fn an_arrow_points_along_its_bearing() {
        let north = drawn(Glyph::Arrow { bearing: 0.0 }, 20);
        let east = drawn(Glyph::Arrow { bearing: FRAC_PI_2 }, 20);
        // The tip covers the middle of one side, and the notch leaves the opposite one clear.
        assert_eq!([&north[2][10..11], &north[17][10..11]], ["#", "."]);
        assert_eq!([&east[10][18..19], &east[10][3..4]], ["#", "."]);
    }
}
