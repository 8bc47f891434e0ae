//! The parts that circuits are made of. Each fits in one tile.
//!
//! A part has a *main* stream, which comes in along its heading. A part with a [`Hand`] also has a
//! *side* stream, whose heading is a turn to that hand. The files in `assets/circuit` show each part
//! heading south-east with nothing coming in, and credit the objects that it is made of.
//!
//! A stream that runs along a column is half a period behind one that runs along a row. That is why
//! they can cross, and why a gate has to delay one of its inputs before the two can collide.

use super::grid::{Hand, Heading, PERIOD, PITCH, is_in_tile};
use crate::{
    formats,
    life::{
        Cells, Engine, EngineOptions, Point, Progress, Rect, Rule, Shape, Symmetry, Topology,
        Universe,
    },
};

/// No part holds a stream up for longer than this many generations, compared with an empty tile.
pub const LONGEST_DELAY: u64 = 330;
/// The top-left cell of the eater, in a tile that heads south-east.
pub const EATER_CORNER: Point = Point::new(40, 40);

/// The cells from one glider of a stream to the next, both across and down.
const SPACING: i64 = PERIOD as i64 / 4;
/// The top-left cell of the first glider past a tile's centre, at the start of a period.
const GLIDER_CORNER: Point = Point::new(2, 3);
/// After this many periods a stream has found its way through any part.
const PERIODS_TO_FILL: i64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Nothing at all. A stream passes, and another may cross it.
    Lane,
    /// Starts a stream.
    Gun,
    /// Ends a stream.
    Eater,
    /// Sends out a stream unless one comes in.
    Not,
    /// The main stream leaves as the side stream.
    Turn(Hand),
    /// The main stream goes on, and a copy leaves as the side stream.
    Split(Hand),
    /// The main and the side stream come in, and the result leaves as the main stream.
    Gate(Logic, Hand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    And,
    Or,
    Xor,
    /// True if the main stream flows and the side stream does not.
    AndNot,
}

impl Part {
    /// The part's cells at the start of a period, round the tile's centre. If it `is_fed`, the main
    /// stream has been coming in for a long time.
    pub fn cells(self, heading: Heading, is_fed: bool) -> Cells {
        let mut cells = self.at_rest();
        let mut generations = if heading.is_along_row() { 0 } else { PERIOD / 2 };
        if is_fed {
            cells = cells.over(&approaching_stream(2 * PERIODS_TO_FILL));
            generations += PERIODS_TO_FILL as u64 * PERIOD;
        }
        let running = advanced(cells, generations);
        let own = running.iter().map(|(cell, _)| cell).filter(|&cell| is_in_tile(cell));
        turned_to(own.collect(), heading)
    }

    /// The headings of the streams that can leave the part.
    pub fn exits(self, heading: Heading) -> Vec<Heading> {
        match self {
            Self::Eater => vec![],
            Self::Lane | Self::Gun | Self::Not | Self::Gate(..) => vec![heading],
            Self::Turn(hand) => vec![heading.turned(hand)],
            Self::Split(hand) => vec![heading, heading.turned(hand)],
        }
    }

    /// What is written beside the part on a board.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Not => Some("NOT"),
            Self::Gate(Logic::And, _) => Some("AND"),
            Self::Gate(Logic::Or, _) => Some("OR"),
            Self::Gate(Logic::Xor, _) => Some("XOR"),
            Self::Gate(Logic::AndNot, _) => Some("AND NOT"),
            Self::Lane | Self::Gun | Self::Eater | Self::Turn(_) | Self::Split(_) => None,
        }
    }

    fn at_rest(self) -> Cells {
        macro_rules! file {
            ($name:literal) => {
                include_bytes!(concat!("../../assets/circuit/", $name, ".rle"))
            };
        }
        let file: &[u8] = match self {
            Self::Lane => return Cells::default(),
            Self::Eater => return eater().translated(EATER_CORNER),
            Self::Gun => file!("gun"),
            Self::Not => file!("not"),
            Self::Turn(Hand::Left) => file!("turn-left"),
            Self::Turn(Hand::Right) => file!("turn-right"),
            Self::Split(Hand::Left) => file!("split-left"),
            Self::Split(Hand::Right) => file!("split-right"),
            Self::Gate(Logic::And, Hand::Left) => file!("and-left"),
            Self::Gate(Logic::And, Hand::Right) => file!("and-right"),
            Self::Gate(Logic::Or, Hand::Left) => file!("or-left"),
            Self::Gate(Logic::Or, Hand::Right) => file!("or-right"),
            Self::Gate(Logic::Xor, Hand::Left) => file!("xor-left"),
            Self::Gate(Logic::Xor, Hand::Right) => file!("xor-right"),
            Self::Gate(Logic::AndNot, Hand::Left) => file!("and-not-left"),
            Self::Gate(Logic::AndNot, Hand::Right) => file!("and-not-right"),
        };
        let shape = formats::read(file).expect("the kit's files are RLE").pattern.shape;
        shape.cells().expect("a part is small").into_owned()
    }
}

/// The eater for a stream that heads south-east, with its top-left cell at (0, 0).
pub fn eater() -> Cells {
    Cells::drawn("oo../o.o./..o./..oo")
}

/// This many gliders, heading south-east, of which the first is about to enter the tile.
fn approaching_stream(gliders: i64) -> Cells {
    let glider = Cells::drawn("..o/o.o/.oo").translated(GLIDER_CORNER);
    let first = PITCH / 2 + SPACING;
    let distances = (0..gliders).map(|index| first + index * SPACING);
    let gliders = distances.map(|distance| glider.translated(Point::new(-distance, -distance)));
    gliders.fold(Cells::default(), |stream, glider| stream.over(&glider))
}

/// Cells that head south-east, turned about (0, 0).
fn turned_to(mut cells: Cells, heading: Heading) -> Cells {
    for _ in 0..heading.right_turns() {
        cells = cells.transformed(Symmetry::Clockwise);
    }
    cells
}

pub fn advanced(cells: Cells, generations: u64) -> Cells {
    const SMALL: &str = "a part is far within the limits";
    let shape = Shape::Cells(cells);
    let mut universe = Universe::with_shape(Rule::LIFE, Topology::Open, &shape).expect(SMALL);
    let options = EngineOptions { engine: Engine::Step, threads: 1, ..EngineOptions::default() };
    universe.advance(generations, options, &Progress::default()).expect(SMALL);
    universe.cells(Rect::PLANE).expect(SMALL)
}
