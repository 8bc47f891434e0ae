//! Cells as the user knows them: by row and column on a classroom board, and elsewhere by x and y as
//! files give them.

use lifelab_core::life::{Point, Rect, Topology};

/// The longest side of a board that a student's program prints.
const CLASSROOM_SIDE: usize = 100;

#[derive(Clone, Copy)]
pub enum Coordinates {
    RowAndColumn,
    /// Counted from this cell.
    XAndY(Point),
}

impl Coordinates {
    pub fn of(topology: Topology) -> Self {
        match topology.size() {
            Some(size) if size.width().max(size.height()) <= CLASSROOM_SIDE => Self::RowAndColumn,
            _ => Self::XAndY(topology.file_origin()),
        }
    }

    pub fn origin(self) -> Point {
        if let Self::XAndY(origin) = self { origin } else { Point::ZERO }
    }

    pub fn names(self) -> [&'static str; 2] {
        if let Self::RowAndColumn = self { ["row", "column"] } else { ["x", "y"] }
    }

    /// The cell's two numbers, in the order of [`Self::names`].
    pub fn numbers(self, cell: Point) -> [i64; 2] {
        let Point { x, y } = cell - self.origin();
        if let Self::RowAndColumn = self { [y, x] } else { [x, y] }
    }

    pub fn describe(self, cell: Point) -> String {
        let ([first, second], [a, b]) = (self.names(), self.numbers(cell));
        format!("{first} {a}, {second} {b}")
    }

    /// A region's size and its top-left cell.
    pub fn describe_region(self, region: Rect) -> String {
        format!("{} x {} at {}", region.width, region.height, self.describe(region.top_left()))
    }

    /// Reads two numbers, whatever names and punctuation come with them.
    pub fn parse(self, text: &str) -> Result<Point, String> {
        let text = text.replace('\u{2212}', "-");
        let words = text.split(|c: char| !c.is_ascii_digit() && c != '-' && c != '.');
        let numbers: Result<Vec<i64>, _> =
            words.filter(|it| !it.is_empty()).map(str::parse).collect();
        let cell = match (self, numbers.as_deref()) {
            (Self::RowAndColumn, Ok(&[y, x])) | (Self::XAndY(_), Ok(&[x, y])) => {
                Some(Point::new(x, y))
            }
            _ => None,
        };
        let cell = cell.filter(|&cell| Rect::PLANE.contains(cell)).map(|cell| cell + self.origin());
        let [first, second] = self.names();
        cell.ok_or(format!("type the {first} and the {second} as whole numbers, such as 12, 30"))
    }
}
