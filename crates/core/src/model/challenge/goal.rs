//! What a challenge can ask for.

use std::str::FromStr;

use crate::{formats, life::Point};

/// How far ahead a goal can look.
pub(super) const HORIZON: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Dies,
    Lives,
    /// Nothing changes, from the start.
    Still,
    /// It ends up as an oscillator of this period.
    Period(u64),
    /// It does not settle before this generation.
    Lasts(u64),
    /// It reaches this population.
    Grows(u64),
    /// A spaceship flies away.
    Launches,
    /// Nothing goes on growing.
    StopsGuns,
    /// Nothing flies away either.
    StopsSpaceships,
    /// The player's cells are all that is left, just as they were drawn.
    Survives,
    /// It ends with at least this many of the object with this apgcode.
    Makes(String, u64),
    /// It ends with exactly this many, and nothing else.
    Leaves(String, u64),
    /// The player's cells are exactly this many.
    From(String, u64),
    /// By this generation, these cells have been occupied all at once.
    Fills(u64, Vec<Point>),
    /// In this generation, these cells are empty.
    Empties(u64, Vec<Point>),
    /// Up to this generation, they are always empty.
    Guards(u64, Vec<Point>),
}

impl Goal {
    /// The cells to ring on the board.
    pub fn targets(&self) -> &[Point] {
        match self {
            Self::Fills(_, cells) | Self::Empties(_, cells) | Self::Guards(_, cells) => cells,
            _ => &[],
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
        let number = |word: &str| {
            let number = word.parse().ok().filter(|number| (1..=HORIZON).contains(number));
            number.ok_or("a number from 1 to 10000 is needed")
        };
        let objects = |goal: fn(String, u64) -> Self, code: &str, count: &[&str]| {
            if !formats::is_apgcode(code) || formats::read(code.as_bytes()).is_err() {
                return Err("an object is named by its apgcode, such as xs4_33");
            }
            Ok(goal(code.into(), count.first().map_or(Ok(1), |count| number(count))?))
        };
        let targets = |goal: fn(u64, Vec<Point>) -> Self, generation, cells: &[&str]| {
            let cells: Option<Vec<_>> = cells.iter().map(|cell| Point::parse(cell)).collect();
            let cells = cells.filter(|cells| (1..=100).contains(&cells.len()));
            Ok(goal(
                number(generation)?,
                cells.ok_or("from 1 to 100 cells such as 3,-2 are needed")?,
            ))
        };
        match words[..] {
            ["dies"] => Ok(Self::Dies),
            ["lives"] => Ok(Self::Lives),
            ["still"] => Ok(Self::Still),
            ["survives"] => Ok(Self::Survives),
            ["makes", "spaceship"] => Ok(Self::Launches),
            ["stops", "guns"] => Ok(Self::StopsGuns),
            ["stops", "spaceships"] => Ok(Self::StopsSpaceships),
            ["period", period] => number(period).map(Self::Period),
            ["lasts", generations] => number(generations).map(Self::Lasts),
            ["grows", population] => number(population).map(Self::Grows),
            ["makes", code, ref count @ ..] if count.len() < 2 => objects(Self::Makes, code, count),
            ["leaves", code, ref count @ ..] if count.len() < 2 => {
                objects(Self::Leaves, code, count)
            }
            ["from", code, ref count @ ..] if count.len() < 2 => objects(Self::From, code, count),
            ["fills", generation, ref cells @ ..] => targets(Self::Fills, generation, cells),
            ["empties", generation, ref cells @ ..] => targets(Self::Empties, generation, cells),
            ["guards", generation, ref cells @ ..] => targets(Self::Guards, generation, cells),
            _ => Err(
                "the goal is none of dies, lives, still, survives, period N, lasts N, grows N, makes, leaves, from, stops, fills, empties and guards",
            ),
        }
    }
}
