//! The whole objects that a challenge can hand out, in place of single cells.
//!
//! The board stays an ordinary board of cells. Which parts lie on it is worked out from the cells,
//! so Undo, the autosave and links need to know nothing of parts.

use super::gliders::Lane;
use crate::life::{Cells, Point, Rect, Symmetry};

/// A kind of object, with the lanes on which gliders enter and leave it.
#[derive(Debug, PartialEq, Eq)]
pub struct Part {
    pub name: &'static str,
    pub about: &'static str,
    picture: &'static str,
    /// The generations after which it looks the same again.
    pub period: u64,
    entry: Option<Lane>,
    exit: Option<Lane>,
}

const fn lane(x: i64, y: i64, heading: Point) -> Option<Lane> {
    Some(Lane { through: Point::new(x, y), heading })
}

const SOUTH_EAST: Point = Point::new(1, 1);
const NORTH_EAST: Point = Point::new(1, -1);
const NORTH_WEST: Point = Point::new(-1, -1);

/// The largest come first, because a gun has the shape of an eater within it. A test flies a glider
/// along each lane.
pub static PARTS: [Part; 5] = [
    // The Snark, found by Mike Playle in 2013.
    Part {
        name: "Reflector",
        about: "Turns every glider of a stream through a right angle",
        picture: "......oo...oo\n\
                  ......oo..o.ooo\n\
                  ..........o....o\n\
                  ......oooo.oo..o\n\
                  ......o..o.o.o.oo\n\
                  .........o.o.o.o\n\
                  ..........oo.o.o\n\
                  ..............o\n\
                  .\n\
                  oo\n\
                  .o.......oo\n\
                  .o.o.....oo\n\
                  ..oo\n\
                  .\n\
                  .\n\
                  .\n\
                  .\n\
                  .\n\
                  .\n\
                  ............oo\n\
                  ............o\n\
                  .............ooo\n\
                  ...............o",
        period: 1,
        entry: lane(26, 23, NORTH_EAST),
        exit: lane(26, 23, SOUTH_EAST),
    },
    // Found by Michael Simkin in 2015. It is slow enough for the reflector to recover.
    Part {
        name: "Gun",
        about: "Fires a glider every 120 generations",
        picture: "oo.....oo\n\
                  oo.....oo\n\
                  .\n\
                  ....oo\n\
                  ....oo\n\
                  .\n\
                  .\n\
                  .\n\
                  .\n\
                  ......................oo.oo\n\
                  .....................o.....o\n\
                  .....................o......o..oo\n\
                  .....................ooo...o...oo\n\
                  ..........................o\n\
                  .\n\
                  .\n\
                  .\n\
                  ....................oo\n\
                  ....................o\n\
                  .....................ooo\n\
                  .......................o",
        period: 120,
        entry: None,
        exit: lane(41, 8, NORTH_WEST),
    },
    Part {
        name: "Eater",
        about: "Swallows gliders, and mends itself",
        picture: "oo../o.o./..o./..oo",
        period: 1,
        entry: lane(0, 1, SOUTH_EAST),
        exit: None,
    },
    Part {
        name: "Boat",
        about: "Turns one glider through a right angle, and is used up",
        picture: ".oo/o.o/.o.",
        period: 1,
        entry: lane(-5, -8, SOUTH_EAST),
        exit: lane(-5, -8, NORTH_EAST),
    },
    Part {
        name: "Glider",
        about: "Flies along a diagonal, one square every four generations",
        picture: ".o./..o/ooo",
        period: 4,
        entry: None,
        exit: lane(2, 3, SOUTH_EAST),
    },
];

impl Part {
    pub fn named(name: &str) -> Option<&'static Self> {
        PARTS.iter().find(|part| part.name.eq_ignore_ascii_case(name))
    }

    /// The part as it comes out of the tray, with its corner at (0, 0).
    pub fn piece(&'static self) -> Piece {
        Piece { part: self, cells: Cells::drawn(self.picture), entry: self.entry, exit: self.exit }
    }

    /// The part turned and flipped in all eight ways, each with its corner at (0, 0).
    pub fn orientations(&'static self) -> Vec<Piece> {
        let mut all = Vec::new();
        let mut piece = self.piece();
        for _ in 0..4 {
            all.push(piece.transformed(Symmetry::FlipX));
            piece = piece.transformed(Symmetry::Clockwise);
            all.push(piece.clone());
        }
        all
    }
}

/// How many of a part a challenge hands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    pub part: &'static Part,
    pub count: u64,
}

/// One part, in its place on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub part: &'static Part,
    pub cells: Cells,
    pub entry: Option<Lane>,
    pub exit: Option<Lane>,
}

impl Piece {
    pub fn bounds(&self) -> Rect {
        self.cells.bounds().expect("every part has cells")
    }

    pub fn translated(&self, offset: Point) -> Self {
        Self {
            part: self.part,
            cells: self.cells.translated(offset),
            entry: self.entry.map(|lane| lane.translated(offset)),
            exit: self.exit.map(|lane| lane.translated(offset)),
        }
    }

    /// Each way round that has these very cells. A boat is its own mirror image, so it has two, and
    /// takes gliders from two sides.
    pub fn ways(&self) -> Vec<Self> {
        let corner = self.bounds().top_left();
        let all = self.part.orientations().into_iter().map(|way| way.translated(corner));
        all.filter(|way| way.cells == self.cells).collect()
    }

    /// The piece turned or flipped, with its corner at (0, 0).
    fn transformed(&self, symmetry: Symmetry) -> Self {
        let turned = Self {
            part: self.part,
            cells: self.cells.transformed(symmetry),
            entry: self.entry.map(|lane| lane.transformed(symmetry)),
            exit: self.exit.map(|lane| lane.transformed(symmetry)),
        };
        turned.translated(Point::ZERO - turned.bounds().top_left())
    }
}

/// Splits `cells` into pieces from `stocks`. `None` if they are not all whole parts, if there are
/// too many of one, or if the rectangle round one piece has cells of another in it.
pub fn split_into_pieces(cells: &Cells, stocks: &[Stock]) -> Option<Vec<Piece>> {
    let stocked = PARTS.iter().filter(|&part| stocks.iter().any(|stock| stock.part == part));
    let shapes: Vec<Piece> = stocked.flat_map(Part::orientations).collect();

    let mut pieces: Vec<Piece> = Vec::new();
    let mut rest = cells.clone();
    // The first cell that is left, in reading order, must be the first cell of some piece.
    while let Some(first) = first_cell(&rest) {
        let piece = shapes.iter().find_map(|shape| {
            let placed = shape.translated(first - first_cell(&shape.cells)?);
            (cells.clipped(placed.bounds()) == placed.cells).then_some(placed)
        })?;
        let stock = stocks.iter().find(|stock| stock.part == piece.part)?;
        if stock.left_after(&pieces) == 0 {
            return None;
        }
        rest = rest.outside(&piece.cells);
        pieces.push(piece);
    }
    Some(pieces)
}

impl Stock {
    /// How many are left once `pieces` are on the board.
    pub fn left_after(&self, pieces: &[Piece]) -> u64 {
        let used = pieces.iter().filter(|piece| piece.part == self.part).count();
        self.count.saturating_sub(used as u64)
    }
}

fn first_cell(cells: &Cells) -> Option<Point> {
    cells.iter().next().map(|(cell, _)| cell)
}
