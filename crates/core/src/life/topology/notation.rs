//! Grids as Golly writes them after a rule and a colon: `P80,50`, `T30+7,20`, `K40*,20`, `S30`.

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
        Ok(Self {
            length: digits.parse().map_err(|_| {
                format!("expected the grid's {what}, not {:?}", format!("{text:.40}"))
            })?,
            is_starred: number.contains('*'),
            shift: match shift.trim() {
                "" => 0,
                shift => shift
                    .parse()
                    .map_err(|_| format!("expected a shift, not {:?}", format!("{shift:.40}")))?,
            },
        })
    }
}

impl Topology {
    /// The grid as Golly takes it under `rule`.
    pub fn from_grid(grid: &str, rule: &Rule) -> Result<Self, String> {
        let (letter, sides) = grid.trim().split_at_checked(1).ok_or(FORM)?;
        let letter = letter.to_ascii_uppercase();
        if !["P", "T", "K", "C", "S"].contains(&&*letter) {
            return Err(FORM.into());
        }
        let (mut x, mut y) = match sides.split_once(',') {
            Some((width, height)) => (Side::read(width, "width")?, Side::read(height, "height")?),
            None => Side::read(sides, "size")
                .map(|side| (side, Side { is_starred: false, shift: 0, ..side }))?,
        };
        if let Family::Larger(rule) = rule.family() {
            let least = 2 * rule.range as u64;
            (x.length, y.length) = (x.length.max(least), y.length.max(least));
        }
        let refuse = |why: &str| Err(format!("the grid {grid:.40} {why}"));
        let (axis, odd, plain) = if x.is_starred || (x.shift != 0 && !y.is_starred) {
            (Axis::X, x, y)
        } else {
            (Axis::Y, y, x)
        };
        if plain.is_starred || (odd.is_starred && letter != "K") {
            return refuse("has a * that only one side of a Klein bottle (K) can have");
        } else if plain.shift != 0 || (odd.shift != 0 && letter != "T" && letter != "K") {
            return refuse(
                "has a shift that only one side of a torus, or the twisted side of a Klein bottle, can have",
            );
        }
        let size = |width, height| Size::new(width, height).map_err(|error| error.to_string());
        let topology = match (&*letter, x.length, y.length) {
            ("P" | "T", 0, 0) => Self::Open,
            ("P" | "T", 0, girth) | ("P" | "T", girth, 0) if odd.shift == 0 => Self::Tube {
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
            (letter, width, height) => {
                let size = size(width, height)?;
                match (letter, (odd.shift % odd.length as i64) as i32) {
                    ("P", _) => Self::Walled(size),
                    ("T", 0) => Self::Torus(size),
                    ("T", by) => Self::Twisted(size, Twist::Shift(axis, by)),
                    ("K", _) => {
                        let shifted = odd.shift != 0 && odd.length.is_multiple_of(2);
                        Self::Twisted(size, Twist::Klein { axis, shifted })
                    }
                    ("C", _) => Self::Twisted(size, Twist::Cross),
                    _ => Self::Twisted(size, Twist::Sphere),
                }
            }
        };
        topology.check_for(rule).map_err(|error| error.to_string()).map(|()| topology)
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
