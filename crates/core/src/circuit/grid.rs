//! The grid that circuits are laid out on. It is turned by 45°, because gliders fly diagonally.
//!
//! ```text
//!            (0,0)
//!           /     \          columns count to the south-east
//!       (0,1)     (1,0)      rows count to the south-west
//!           \     /
//!            (1,1)
//! ```
//!
//! A glider takes a whole number of the guns' periods to cross a tile, so all tiles are in step.

use std::ops::{Add, Sub};

use crate::life::Point;

/// The generations between two gliders of a stream.
pub const PERIOD: u64 = 60;
/// The cells from one tile's centre to the next, both across and down.
pub const PITCH: i64 = 120;
/// The generations that a glider takes to cross an empty tile.
pub const TILE_TIME: u64 = 4 * PITCH as u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub column: i64,
    pub row: i64,
}

impl Tile {
    pub const fn new(column: i64, row: i64) -> Self {
        Self { column, row }
    }

    pub fn centre(self) -> Point {
        Point::new(PITCH * (self.column - self.row), PITCH * (self.column + self.row))
    }

    /// The tile that is `tiles` further on.
    pub fn ahead(self, heading: Heading, tiles: i64) -> Self {
        match heading {
            Heading::SouthEast => Self::new(self.column + tiles, self.row),
            Heading::SouthWest => Self::new(self.column, self.row + tiles),
            Heading::NorthWest => Self::new(self.column - tiles, self.row),
            Heading::NorthEast => Self::new(self.column, self.row - tiles),
        }
    }

    /// The tiles that a stream crosses on the shortest way to `other`.
    pub fn distance(self, other: Self) -> i64 {
        (self.column - other.column).abs() + (self.row - other.row).abs()
    }

    /// The way to another tile of the same row or column.
    pub fn heading_to(self, other: Self) -> Heading {
        let distance = self.distance(other);
        let leads_there = |&heading: &Heading| self.ahead(heading, distance) == other;
        Heading::ALL.into_iter().find(leads_there).expect("the tiles are in line")
    }
}

impl Add for Tile {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.column + other.column, self.row + other.row)
    }
}

impl Sub for Tile {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.column - other.column, self.row - other.row)
    }
}

/// Whether a cell belongs to the tile whose centre is (0, 0).
pub fn is_in_tile(cell: Point) -> bool {
    cell.x.abs() + cell.y.abs() <= PITCH
}

/// The way that a stream flies. Each is a right turn from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::SouthEast, Self::SouthWest, Self::NorthWest, Self::NorthEast];

    /// The right turns that lead here from south-east.
    pub fn right_turns(self) -> usize {
        self as usize
    }

    pub fn turned(self, hand: Hand) -> Self {
        let right_turns = match hand {
            Hand::Right => 1,
            Hand::Left => 3,
        };
        Self::ALL[(self.right_turns() + right_turns) % 4]
    }

    /// The turn that leads to a heading at right angles to this one.
    pub fn hand_to(self, other: Self) -> Hand {
        let leads_there = |&hand: &Hand| self.turned(hand) == other;
        Hand::BOTH.into_iter().find(leads_there).expect("the headings are at right angles")
    }

    pub fn is_along_row(self) -> bool {
        matches!(self, Self::SouthEast | Self::NorthWest)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}
