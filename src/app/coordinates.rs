//! Cells as the user knows them: by row and column on a classroom board, and elsewhere by x and y as
//! files give them.

use lifelab_core::life::{Point, Rect, Topology};

/// The longest side of a board that a student's program prints.
const CLASSROOM_SIDE: usize = 100;

#[derive(Clone, Copy)]
pub enum Coordinates {
    RowAndColumn,
    /// x and y are counted from this cell.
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
        match self {
            Self::RowAndColumn => Point::ZERO,
            Self::XAndY(origin) => origin,
        }
    }

    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::RowAndColumn => ["row", "column"],
            Self::XAndY(_) => ["x", "y"],
        }
    }

    /// The cell's two numbers, in the order of [`Self::names`].
    pub fn numbers(self, cell: Point) -> [i64; 2] {
        let Point { x, y } = cell - self.origin();
        match self {
            Self::RowAndColumn => [y, x],
            Self::XAndY(_) => [x, y],
        }
    }

    pub fn describe(self, cell: Point) -> String {
        let [first_name, second_name] = self.names();
        let [first, second] = self.numbers(cell);
        format!("{first_name} {first}, {second_name} {second}")
    }

    /// A region's size and its top-left cell.
    pub fn describe_region(self, region: Rect) -> String {
        format!("{} x {} at {}", region.width, region.height, self.describe(region.top_left()))
    }

    /// Reads two numbers, whatever names and punctuation come with them.
    pub fn parse(self, text: &str) -> Result<Point, String> {
        const TYPESET_MINUS: char = '\u{2212}';
        let [first, second] = self.names();
        let advice = format!("type the {first} and the {second} as whole numbers, such as 12, 30");

        let text = text.replace(TYPESET_MINUS, "-");
        // A decimal point stays in its number, so that "1.5" is refused and not read as 1 and 5.
        let is_in_number = |c: char| c.is_ascii_digit() || c == '-' || c == '.';
        let words = text.split(|c| !is_in_number(c)).filter(|word| !word.is_empty());
        let numbers: Result<Vec<i64>, _> = words.map(str::parse).collect();
        let cell = match (self, numbers.as_deref()) {
            (Self::RowAndColumn, Ok(&[row, column])) => Point::new(column, row),
            (Self::XAndY(_), Ok(&[x, y])) => Point::new(x, y),
            _ => return Err(advice),
        };
        if !Rect::PLANE.contains(cell) {
            return Err(advice);
        }
        Ok(cell + self.origin())
    }
}
