//! A circuit's switches and lamps, as a file holds them in comment lines:
//!
//! ```text
//! #C Lifelab input: 160,200 a
//! #C Lifelab lamp: 900,1200,64,64 carry
//! #C Lifelab wire: 40,80 400,440
//! #C Lifelab display: 5000,7000,2400,2400 8x8 pitch=7680 period=368640
//! ```
//!
//! This is a released format. A line that does not parse stays an ordinary comment.

use super::{
    console::{Console, Display, Lamp, Switch, Wire},
    formula::MAX_NAMES,
};
use crate::life::{Point, Rect, Size};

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

/// What one comment line adds to a console.
pub enum Fitting {
    Switch(Switch),
    Lamp(Lamp),
    Wire(Wire),
    Display(Display),
}

impl Fitting {
    /// `None` if the line is not a console's.
    pub fn read(line: &str) -> Option<Self> {
        let line = line.trim();
        if let Some(rest) = line.strip_prefix(INPUT) {
            let (place, name) = split_first_word(rest)?;
            Some(Self::Switch(Switch { name: name.into(), at: Point::parse(place)? }))
        } else if let Some(rest) = line.strip_prefix(LAMP) {
            let (area, name) = split_first_word(rest)?;
            Some(Self::Lamp(Lamp { name: name.into(), area: read_lamp_area(area)? }))
        } else if let Some(rest) = line.strip_prefix(WIRE) {
            let (from, to) = split_first_word(rest)?;
            Some(Self::Wire(Wire { from: Point::parse(from)?, to: Point::parse(to)? }))
        } else {
            read_display(line.strip_prefix(DISPLAY)?).map(Self::Display)
        }
    }
}

impl Console {
    pub fn has_room_for(&self, fitting: &Fitting) -> bool {
        match fitting {
            Fitting::Switch(_) => self.switches.len() < MAX_NAMES,
            Fitting::Lamp(_) => self.lamps.len() < MAX_NAMES,
            Fitting::Wire(_) => self.wires.len() < MAX_WIRES,
            Fitting::Display(_) => self.display.is_none(),
        }
    }

    pub fn add(&mut self, fitting: Fitting) {
        match fitting {
            Fitting::Switch(switch) => self.switches.push(switch),
            Fitting::Lamp(lamp) => self.lamps.push(lamp),
            Fitting::Wire(wire) => self.wires.push(wire),
            Fitting::Display(display) => self.display = Some(display),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Switch { name, at } in &self.switches {
            lines.push(format!("{INPUT} {at} {name}"));
        }
        for Lamp { name, area } in &self.lamps {
            lines.push(format!("{LAMP} {area} {name}"));
        }
        for Wire { from, to } in &self.wires {
            lines.push(format!("{WIRE} {from} {to}"));
        }
        if let Some(Display { first_lamp, board, pitch, period }) = self.display {
            let size = format!("{}x{}", board.width, board.height);
            lines.push(format!("{DISPLAY} {first_lamp} {size} pitch={pitch} period={period}"));
        }
        lines
    }
}

fn split_first_word(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.trim().split_once(' ')?;
    Some((word, rest.trim()))
}

fn read_display(text: &str) -> Option<Display> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [first_lamp, size, pitch, period] = words[..] else { return None };
    let display = Display {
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

fn read_lamp_area(text: &str) -> Option<Rect> {
    let area = Rect::parse(text)?;
    (area.width.max(area.height) <= MAX_LAMP_SIDE).then_some(area)
}
