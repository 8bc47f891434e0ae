//! A circuit's switches and lamps, and where they are on the board.

use serde::{Deserialize, Serialize};

use super::kit;
use crate::life::{Cells, Error, Point, Rect, Universe};

/// Cells that are further apart than this cannot affect each other in the next generation.
const REACH: i64 = 2;
/// The cells of the eater that stay as they are while it eats. No glider in its lane has them all.
const EATERS_TAIL: [Point; 4] =
    [Point::new(2, 1), Point::new(2, 2), Point::new(2, 3), Point::new(3, 3)];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Console {
    pub switches: Vec<Switch>,
    pub lamps: Vec<Lamp>,
    pub wires: Vec<Wire>,
    pub display: Option<Display>,
}

/// A place for an eater, in the way of a stream. The switch is on if the eater is not there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch {
    pub name: String,
    /// The eater's top-left cell.
    pub at: Point,
}

/// An area that holds live cells if an output is true, and none if it is false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lamp {
    pub name: String,
    pub area: Rect,
}

/// The lane from one part to the next, which would be invisible while no stream is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wire {
    pub from: Point,
    pub to: Point,
}

/// The lamps of Life in Life: one for each cell of the inner board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Display {
    /// The lamp of the top-left cell.
    pub first_lamp: Rect,
    /// The inner board, starting at (0, 0).
    pub board: Rect,
    /// The cells from one lamp to the next.
    pub pitch: i64,
    /// The generations that one generation of the inner board takes.
    pub period: u64,
}

impl Console {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn translate(&mut self, offset: Point) {
        for switch in &mut self.switches {
            switch.at = switch.at + offset;
        }
        for lamp in &mut self.lamps {
            lamp.area = lamp.area.translated(offset);
        }
        for wire in &mut self.wires {
            *wire = Wire { from: wire.from + offset, to: wire.to + offset };
        }
        if let Some(display) = &mut self.display {
            display.first_lamp = display.first_lamp.translated(offset);
        }
    }

    /// The lamps, and those of the display, which are named `x,y`.
    pub fn all_lamps(&self) -> Vec<Lamp> {
        let mut lamps = self.lamps.clone();
        if let Some(display) = self.display {
            let lamp = |cell: Point| Lamp { name: cell.to_string(), area: display.lamp(cell) };
            lamps.extend(display.board.points().map(lamp));
        }
        lamps
    }
}

impl Switch {
    /// The cells that the eater takes up.
    pub fn area(&self) -> Rect {
        kit::eater().bounds().expect("an eater has cells").translated(self.at)
    }

    pub fn is_on(&self, universe: &Universe) -> bool {
        EATERS_TAIL.iter().any(|&cell| universe.state(self.at + cell) == 0)
    }

    /// The cells to take away, and then those to add, to flip the switch in any generation.
    pub fn flip(&self, universe: &Universe) -> Result<(Cells, Cells), Error> {
        let eater = kit::eater().translated(self.at);
        let near = self.area().grown(REACH);
        // A glider that is near the eater's place goes too, or half of it would be left.
        let has_glider_near = !universe.cells(near)?.outside(&eater).is_empty();
        let cleared = if has_glider_near { near.grown(REACH) } else { near };
        let erased = universe.cells(cleared)?;
        let added = if self.is_on(universe) { eater } else { Cells::default() };
        Ok((erased, added))
    }
}

impl Lamp {
    pub fn is_lit(&self, universe: &Universe) -> bool {
        has_cells(universe, self.area)
    }
}

impl Display {
    /// The lamp of one cell of the inner board.
    pub fn lamp(self, cell: Point) -> Rect {
        self.first_lamp.translated(Point::new(cell.x * self.pitch, cell.y * self.pitch))
    }

    /// The square round a cell's lamp. These squares touch, like the cells of a board.
    pub fn square(self, cell: Point) -> Rect {
        let Point { x, y } = self.lamp(cell).centre();
        Rect::new(x - self.pitch / 2, y - self.pitch / 2, self.pitch, self.pitch)
    }

    /// All the squares together.
    pub fn area(self) -> Rect {
        let last = Point::new(self.board.width - 1, self.board.height - 1);
        self.square(Point::ZERO).union(self.square(last))
    }

    /// The inner board, as the lamps show it.
    pub fn picture(self, universe: &Universe) -> Cells {
        self.board.points().filter(|&cell| has_cells(universe, self.lamp(cell))).collect()
    }
}

fn has_cells(universe: &Universe, area: Rect) -> bool {
    match universe.cells(area) {
        Ok(cells) => !cells.is_empty(),
        // Listing them fails only if there are too many.
        Err(_) => true,
    }
}
