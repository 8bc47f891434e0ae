//! A circuit's switches and lamps. A file holds them as comment lines:
//!
//! ```text
//! #C Lifelab input: 160,200 a
//! #C Lifelab lamp: 900,1200,64,64 carry
//! #C Lifelab wire: 40,80 400,440
//! #C Lifelab display: 5000,7000,2400,2400 8x8 pitch=7680 period=368640
//! ```
//!
//! This is a released format. A line that does not parse stays an ordinary comment.

use serde::{Deserialize, Serialize};

use super::{formula::MAX_NAMES, kit};
use crate::life::{Cells, Error, Point, Rect, Size, Universe};

const INPUT: &str = "Lifelab input:";
const LAMP: &str = "Lifelab lamp:";
const WIRE: &str = "Lifelab wire:";
const DISPLAY: &str = "Lifelab display:";
/// A circuit with more wires than this does not list them.
pub(super) const MAX_WIRES: usize = 400;
/// The longest side of a lamp. The limit keeps a look at the lamps quick.
const MAX_LAMP_SIDE: i64 = 1 << 12;
const MAX_PITCH: i64 = 1 << 16;
/// The most lamps in a display.
const MAX_DISPLAY_LAMPS: u128 = 1 << 10;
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

    /// This console with what a comment line adds to it. `None` if the line is not a console's.
    pub fn with_line(&self, line: &str) -> Option<Self> {
        let line = line.trim();
        if let Some(switch) = Switch::read(line)
            && self.switches.len() < MAX_NAMES
        {
            Some(Self { switches: [&self.switches[..], &[switch]].concat(), ..self.clone() })
        } else if let Some(lamp) = Lamp::read(line)
            && self.lamps.len() < MAX_NAMES
        {
            Some(Self { lamps: [&self.lamps[..], &[lamp]].concat(), ..self.clone() })
        } else if let Some(wire) = Wire::read(line)
            && self.wires.len() < MAX_WIRES
        {
            Some(Self { wires: [&self.wires[..], &[wire]].concat(), ..self.clone() })
        } else if self.display.is_none() {
            Some(Self { display: Some(Display::read(line)?), ..self.clone() })
        } else {
            None
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let switches = self.switches.iter().map(|it| format!("{INPUT} {} {}", it.at, it.name));
        let lamps = self.lamps.iter().map(|it| format!("{LAMP} {} {}", it.area, it.name));
        let wires = self.wires.iter().map(|it| format!("{WIRE} {} {}", it.from, it.to));
        switches.chain(lamps).chain(wires).chain(self.display.map(Display::line)).collect()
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
        let erased = universe.cells(if has_glider_near { near.grown(REACH) } else { near })?;
        let added = if self.is_on(universe) { eater } else { Cells::default() };
        Ok((erased, added))
    }

    fn read(line: &str) -> Option<Self> {
        let (place, name) = line.strip_prefix(INPUT)?.trim().split_once(' ')?;
        Some(Self { name: name.trim().into(), at: Point::parse(place)? })
    }
}

impl Lamp {
    pub fn is_lit(&self, universe: &Universe) -> bool {
        has_cells(universe, self.area)
    }

    fn read(line: &str) -> Option<Self> {
        let (area, name) = line.strip_prefix(LAMP)?.trim().split_once(' ')?;
        Some(Self { name: name.trim().into(), area: read_lamp_area(area)? })
    }
}

impl Wire {
    fn read(line: &str) -> Option<Self> {
        let (from, to) = line.strip_prefix(WIRE)?.trim().split_once(' ')?;
        Some(Self { from: Point::parse(from)?, to: Point::parse(to.trim())? })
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

    fn line(self) -> String {
        let Self { first_lamp, board: Rect { width, height, .. }, pitch, period } = self;
        format!("{DISPLAY} {first_lamp} {width}x{height} pitch={pitch} period={period}")
    }

    fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.strip_prefix(DISPLAY)?.split_whitespace().collect();
        let [first_lamp, size, pitch, period] = words[..] else { return None };
        let display = Self {
            first_lamp: read_lamp_area(first_lamp)?,
            board: size.parse::<Size>().ok()?.rect(),
            pitch: pitch.strip_prefix("pitch=")?.parse().ok()?,
            period: period.strip_prefix("period=")?.parse::<u32>().ok()?.into(),
        };
        let is_within_limits = display.board.area() <= MAX_DISPLAY_LAMPS
            && (1..=MAX_PITCH).contains(&display.pitch)
            && display.period > 0
            && Rect::PLANE.encloses(display.area());
        is_within_limits.then_some(display)
    }
}

fn read_lamp_area(text: &str) -> Option<Rect> {
    let area = Rect::parse(text)?;
    (area.width.max(area.height) <= MAX_LAMP_SIDE).then_some(area)
}

fn has_cells(universe: &Universe, area: Rect) -> bool {
    // Listing them fails only if there are too many.
    universe.cells(area).map_or(true, |cells| !cells.is_empty())
}
