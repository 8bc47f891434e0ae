//! Positions and regions, in whole cells. x grows rightwards and y downwards.

use std::{
    fmt,
    ops::{Add, Sub},
};

use serde::{Deserialize, Serialize};

/// Cells lie in `-COORDINATE_LIMIT..COORDINATE_LIMIT` on both axes, so that the distance between
/// any two fits an `i64` and any population fits a `u128`.
pub const COORDINATE_LIMIT: i64 = 1 << 61;

/// A cell's position, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Reads `x,y`, if that is on the plane.
    pub fn parse(text: &str) -> Option<Self> {
        let [x, y] = coordinates(text)?;
        let point = Self::new(x, y);
        Rect::PLANE.contains(point).then_some(point)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Reads exactly `N` whole numbers with commas between them.
fn coordinates<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers = text.split(',').map(|part| part.trim().parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of cells, given by its top-left cell and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Rect {
    /// Every position that a cell can have.
    pub const PLANE: Self =
        Self::new(-COORDINATE_LIMIT, -COORDINATE_LIMIT, 2 * COORDINATE_LIMIT, 2 * COORDINATE_LIMIT);

    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// Reads `x,y,width,height`, if that is a part of the plane.
    pub fn parse(text: &str) -> Option<Self> {
        let [x, y, width, height] = coordinates(text)?;
        let last = |first: i64, length: i64| first.checked_add(length.checked_sub(1)?);
        let corners = [Point::new(x, y), Point::new(last(x, width)?, last(y, height)?)];
        let is_on_plane = corners.into_iter().all(|corner| Self::PLANE.contains(corner));
        (is_on_plane && width > 0 && height > 0).then(|| Self::new(x, y, width, height))
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    pub fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i64 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    pub fn contains(self, cell: Point) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right - x, bottom - y)
    }

    /// The cells that are in both. `None` if there are none.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// The rectangle with `margin` more cells on every side.
    pub fn grown(self, margin: i64) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub fn translated(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.width, self.height)
    }

    /// The outermost rows and columns: top, bottom, left, right.
    pub fn sides(self) -> [Self; 4] {
        let top = Self { height: 1, ..self };
        let bottom = Self { y: self.bottom() - 1, ..top };
        let left = Self { width: 1, ..self };
        let right = Self { x: self.right() - 1, ..left };
        [top, bottom, left, right]
    }

    /// The offset that puts this rectangle in the middle of `frame`, or just above and left of it.
    pub fn offset_to_centre(self, frame: Self) -> Point {
        let margin = Point::new((frame.width - self.width) >> 1, (frame.height - self.height) >> 1);
        frame.top_left() + margin - self.top_left()
    }

    /// Every cell, in row-major order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.top_left(), self.width, self.height)
    }
}

/// A turn or a reflection. Together they generate all eight orientations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    Clockwise,
    Anticlockwise,
    FlipX,
    FlipY,
}

impl Symmetry {
    /// Where `point` goes when the plane is turned or reflected about the cell (0, 0).
    pub fn apply(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Clockwise => Point::new(-y, x),
            Self::Anticlockwise => Point::new(y, -x),
            Self::FlipX => Point::new(-x, y),
            Self::FlipY => Point::new(x, -y),
        }
    }

    /// Like [`Self::apply`], on squares or on hexagons. Among hexagons, a turn is 60°.
    pub fn apply_on(self, is_hexagonal: bool, point @ Point { x, y }: Point) -> Point {
        match self {
            _ if !is_hexagonal => self.apply(point),
            Self::Clockwise => Point::new(x - y, x),
            Self::Anticlockwise => Point::new(y, y - x),
            Self::FlipX => Point::new(y - x, y),
            Self::FlipY => Point::new(x - y, -y),
        }
    }
}

/// A region of the plane, seen as rows of pixels. Each pixel is a square of `2^scale` cells a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left cell. Both coordinates are multiples of `2^scale`.
    pub origin: Point,
    pub columns: usize,
    pub rows: usize,
    pub scale: u32,
}

impl Viewport {
    /// The smallest raster at `scale` that covers `region`.
    pub fn covering(region: Rect, scale: u32) -> Self {
        let left = region.x >> scale;
        let top = region.y >> scale;
        Self {
            origin: Point::new(left << scale, top << scale),
            columns: (((region.right() - 1) >> scale) - left + 1) as usize,
            rows: (((region.bottom() - 1) >> scale) - top + 1) as usize,
            scale,
        }
    }

    /// The cells that the raster covers.
    pub fn region(self) -> Rect {
        let width = (self.columns as i64) << self.scale;
        let height = (self.rows as i64) << self.scale;
        Rect::new(self.origin.x, self.origin.y, width, height)
    }

    pub fn pixels(self) -> usize {
        self.columns * self.rows
    }

    /// Turns the population of each pixel into a shade: 0 if it is empty, and else 1 to 255 in
    /// proportion to how full it is.
    pub(super) fn shade(self, populations: impl Iterator<Item = f32>, shades: &mut [u8]) {
        let shade_per_cell = 255.0 * 0.25f32.powi(self.scale as i32);
        for (shade, population) in shades.iter_mut().zip(populations) {
            let faintest = u8::from(population > 0.0);
            *shade = ((population * shade_per_cell) as u8).max(faintest);
        }
    }

    /// The index of the pixel that holds `cell`.
    pub fn index_of(self, cell: Point) -> Option<usize> {
        self.region().contains(cell).then(|| {
            let Point { x, y } = cell - self.origin;
            (y >> self.scale) as usize * self.columns + (x >> self.scale) as usize
        })
    }
}
