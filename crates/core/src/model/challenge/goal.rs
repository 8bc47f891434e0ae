//! What a challenge can ask for.

use std::str::FromStr;

use crate::{formats, life::Point};

/// The most cells that one goal can ring.
const MAX_TARGETS: usize = 100;
/// How many generations ahead a goal can look.
pub const HORIZON: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every cell dies.
    Dies,
    /// Something lives for ever.
    Lives,
    /// Nothing changes, from the start.
    Still,
    /// The pattern ends up as an oscillator of this period.
    Period(u64),
    /// The pattern does not settle before this generation.
    Lasts(u64),
    /// The pattern reaches this population.
    Grows(u64),
    /// A spaceship flies away.
    Launches,
    /// Nothing goes on growing.
    StopsGuns,
    /// Nothing goes on growing, and nothing flies away.
    StopsSpaceships,
    /// The player's cells are all that is left, just as they were drawn.
    Survives,
    /// The pattern ends with at least this many of the object with this apgcode.
    Makes(String, u64),
    /// The pattern ends with exactly this many of the object with this apgcode, and nothing else.
    Leaves(String, u64),
    /// The player's cells are exactly this many of the object with this apgcode.
    From(String, u64),
    /// By this generation, these cells have been occupied all at once.
    Fills(u64, Vec<Point>),
    /// In this generation, these cells are empty.
    Empties(u64, Vec<Point>),
    /// Up to this generation, they are always empty.
    Guards(u64, Vec<Point>),
    /// In this generation, these cells are alive and no others are.
    Becomes(u64, Vec<Point>),
    /// By the generation `by`, this many gliders have flown over `cell`.
    Delivers { by: u64, gliders: u64, cell: Point },
    /// Up to this generation, whatever the player has placed always mends itself.
    Intact(u64),
}

impl Goal {
    /// Whether its [targets](Self::targets) must be empty, and not reached.
    pub fn keeps_empty(&self) -> bool {
        matches!(self, Self::Empties(..) | Self::Guards(..))
    }

    /// The cells to ring on the board.
    pub fn targets(&self) -> &[Point] {
        match self {
            Self::Fills(_, cells) | Self::Empties(_, cells) | Self::Guards(_, cells) => cells,
            Self::Delivers { cell, .. } => std::slice::from_ref(cell),
            _ => &[],
        }
    }

    /// The generation up to which the goal watches the board, if it names one.
    pub fn deadline(&self) -> Option<u64> {
        match *self {
            Self::Fills(last, _)
            | Self::Empties(last, _)
            | Self::Guards(last, _)
            | Self::Becomes(last, _)
            | Self::Delivers { by: last, .. }
            | Self::Intact(last) => Some(last),
            _ => None,
        }
    }

    /// The apgcode of an object that must be made, and how many of it.
    pub fn product(&self) -> Option<(&str, u64)> {
        match self {
            Self::Makes(code, count) | Self::Leaves(code, count) => Some((code, *count)),
            _ => None,
        }
    }
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace(", ", ",");
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            ["dies"] => Ok(Self::Dies),
            ["lives"] => Ok(Self::Lives),
            ["still"] => Ok(Self::Still),
            ["survives"] => Ok(Self::Survives),
            ["makes", "spaceship"] => Ok(Self::Launches),
            ["stops", "guns"] => Ok(Self::StopsGuns),
            ["stops", "spaceships"] => Ok(Self::StopsSpaceships),
            ["period", period] => Ok(Self::Period(number(period)?)),
            ["lasts", generations] => Ok(Self::Lasts(number(generations)?)),
            ["grows", population] => Ok(Self::Grows(number(population)?)),
            ["makes", code] => Ok(Self::Makes(apgcode(code)?, 1)),
            ["makes", code, count] => Ok(Self::Makes(apgcode(code)?, number(count)?)),
            ["leaves", code] => Ok(Self::Leaves(apgcode(code)?, 1)),
            ["leaves", code, count] => Ok(Self::Leaves(apgcode(code)?, number(count)?)),
            ["from", code] => Ok(Self::From(apgcode(code)?, 1)),
            ["from", code, count] => Ok(Self::From(apgcode(code)?, number(count)?)),
            ["fills", by, ref cells @ ..] => Ok(Self::Fills(number(by)?, targets(cells)?)),
            ["empties", at, ref cells @ ..] => Ok(Self::Empties(number(at)?, targets(cells)?)),
            ["guards", until, ref cells @ ..] => Ok(Self::Guards(number(until)?, targets(cells)?)),
            ["becomes", at, ref cells @ ..] => Ok(Self::Becomes(number(at)?, targets(cells)?)),
            ["delivers", by, gliders, cell] => Ok(Self::Delivers {
                by: number(by)?,
                gliders: number(gliders)?,
                cell: targets(&[cell])?[0],
            }),
            ["intact", until] => Ok(Self::Intact(number(until)?)),
            _ => Err(
                "the goal is none of dies, lives, still, survives, period N, lasts N, grows N, makes, leaves, from, stops, fills, empties, guards, becomes, delivers and intact",
            ),
        }
    }
}

fn number(word: &str) -> Result<u64, &'static str> {
    match word.parse() {
        Ok(number @ 1..=HORIZON) => Ok(number),
        _ => Err("a number from 1 to 10000 is needed"),
    }
}

fn apgcode(word: &str) -> Result<String, &'static str> {
    if formats::is_apgcode(word) && formats::read(word.as_bytes()).is_ok() {
        Ok(word.into())
    } else {
        Err("an object is named by its apgcode, such as xs4_33")
    }
}

fn targets(words: &[&str]) -> Result<Vec<Point>, &'static str> {
    let cells: Option<Vec<Point>> = words.iter().map(|word| Point::parse(word)).collect();
    match cells {
        Some(cells) if (1..=MAX_TARGETS).contains(&cells.len()) => Ok(cells),
        _ => Err("from 1 to 100 cells such as 3,-2 are needed"),
    }
}
