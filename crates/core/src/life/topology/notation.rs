//! Grids as Golly writes them after a rule and a colon: `P80,50`, `T30+7,20`, `K40*,20`, `S30`.
//!
//! The letter stands for a plane with walls, a torus, a Klein bottle, a cross-surface or a sphere.
//! A `*` marks the edges that are twisted, and a signed number is a shift. A size of 0 is endless.

use super::{Axis, Size, Topology, Twist};
use crate::life::{Family, Rule};

const FORM: &str = "expected a grid such as P80,50 or T80,50 after the colon";

/// A width or a height, with what is written after it.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    is_starred: bool,
    shift: i64,
}

impl Side {
    fn read(text: &str, what: &str) -> Result<Self, String> {
        let (number, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = number.trim_end().trim_end_matches('*').trim();
        let Ok(length) = digits.parse() else {
            return Err(format!("expected the grid's {what}, not {:?}", excerpt(text)));
        };
        let shift = match shift.trim() {
            "" => 0,
            shift => {
                shift.parse().map_err(|_| format!("expected a shift, not {:?}", excerpt(shift)))?
            }
        };
        Ok(Self { length, is_starred: number.contains('*'), shift })
    }
}

/// As much of the user's text as a message quotes.
fn excerpt(text: &str) -> String {
    format!("{text:.40}")
}

/// Reads a width and a height, or one size for both.
fn read_sides(text: &str) -> Result<[Side; 2], String> {
    if let Some((width, height)) = text.split_once(',') {
        return Ok([Side::read(width, "width")?, Side::read(height, "height")?]);
    }
    let width = Side::read(text, "size")?;
    let height = Side { length: width.length, is_starred: false, shift: 0 };
    Ok([width, height])
}

impl Topology {
    /// Reads the text after a rule's colon, in the way that Golly does under `rule`.
    pub fn from_grid(grid: &str, rule: &Rule) -> Result<Self, String> {
        let (letter, sides) = grid.trim().split_at_checked(1).ok_or(FORM)?;
        let letter = letter.to_ascii_uppercase();
        let letter = letter.as_str();
        if !["P", "T", "K", "C", "S"].contains(&letter) {
            return Err(FORM.into());
        }
        let [mut x, mut y] = read_sides(sides)?;
        // Under Larger than Life, Golly makes each side at least twice the range.
        if let Family::Larger(rule) = rule.family() {
            let least = 2 * rule.range as u64;
            x.length = x.length.max(least);
            y.length = y.length.max(least);
        }

        // Only one side, the special one, may have a star or a shift.
        let is_width_special = x.is_starred || (x.shift != 0 && !y.is_starred);
        let axis = if is_width_special { Axis::X } else { Axis::Y };
        let [special, plain] = if is_width_special { [x, y] } else { [y, x] };
        let refuse = |why: &str| Err(format!("the grid {} {why}", excerpt(grid)));
        if plain.is_starred || (special.is_starred && letter != "K") {
            return refuse("has a * that only one side of a Klein bottle (K) can have");
        }
        if plain.shift != 0 || (special.shift != 0 && letter != "T" && letter != "K") {
            return refuse(
                "has a shift that only one side of a torus, or the twisted side of a Klein bottle, can have",
            );
        }

        let size = |width, height| Size::new(width, height).map_err(|error| error.to_string());
        let topology = match (letter, x.length, y.length) {
            ("P" | "T", 0, 0) => Self::Open,
            ("P" | "T", 0, girth) | ("P" | "T", girth, 0) if special.shift == 0 => Self::Tube {
                along: if x.length == 0 { Axis::X } else { Axis::Y },
                girth: size(girth, 1)?.width() as u32,
                wraps: letter == "T",
            },
            (_, 0, _) | (_, _, 0) => {
                return refuse("cannot be endless: only a plain P or T takes a size of 0");
            }
            ("S", width, height) if width != height => {
                return refuse("is a sphere, which must be square");
            }
            (_, width, height) => Self::board(letter, size(width, height)?, axis, special),
        };
        topology.check_for(rule).map_err(|error| error.to_string())?;
        Ok(topology)
    }

    /// The board that `letter` stands for. Its `special` side runs along `axis`.
    fn board(letter: &str, size: Size, axis: Axis, special: Side) -> Self {
        match letter {
            "P" => Self::Walled(size),
            "T" => match (special.shift % special.length as i64) as i32 {
                0 => Self::Torus(size),
                by => Self::Twisted(size, Twist::Shift(axis, by)),
            },
            "K" => {
                // Golly treats any shift as 1, and ignores it on a side of odd length.
                let shifted = special.shift != 0 && special.length.is_multiple_of(2);
                Self::Twisted(size, Twist::Klein { axis, shifted })
            }
            "C" => Self::Twisted(size, Twist::Cross),
            _ => Self::Twisted(size, Twist::Sphere),
        }
    }

    /// What follows a rule: nothing for the open plane, or a colon and the grid.
    pub fn suffix(self) -> String {
        let marked = |letter: char, size: Size, axis: Axis, mark: &str| match axis {
            Axis::X => format!(":{letter}{}{mark},{}", size.width(), size.height()),
            Axis::Y => format!(":{letter}{},{}{mark}", size.width(), size.height()),
        };
        match self {
            Self::Open => String::new(),
            Self::Walled(size) => marked('P', size, Axis::X, ""),
            Self::Torus(size) => marked('T', size, Axis::X, ""),
            Self::Twisted(size, Twist::Shift(axis, by)) => {
                marked('T', size, axis, &format!("{by:+}"))
            }
            Self::Twisted(size, Twist::Klein { axis, shifted }) => {
                marked('K', size, axis, if shifted { "*+1" } else { "*" })
            }
            Self::Twisted(size, Twist::Cross) => marked('C', size, Axis::X, ""),
            Self::Twisted(size, Twist::Sphere) => format!(":S{}", size.width()),
            Self::Tube { along, girth, wraps } => {
                let letter = if wraps { 'T' } else { 'P' };
                if along == Axis::X {
                    format!(":{letter}0,{girth}")
                } else {
                    format!(":{letter}{girth},0")
                }
            }
        }
    }
}
