//! Seeded randomness. A seed gives the same result on every platform and in every release.

use std::{fmt, str::FromStr};

use rand::{
    Rng, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};
use serde::{Deserialize, Serialize};

use super::{Point, Rect, Strip};

/// A fresh seed has at most nine digits.
const FRESH_SEEDS: u64 = 1_000_000_000;

/// A generator whose stream of numbers never changes. It turns them into ranges by itself, because
/// a new version of `rand` may do that in another way.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }
}

/// A seed that differs from run to run, and is short enough to read out and type.
pub fn fresh_seed() -> u64 {
    let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64);
    SysRng.try_next_u64().unwrap_or_else(|_| clock()) % FRESH_SEEDS
}

/// The share of a region that starts alive, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage(f64);

impl Coverage {
    pub const fn new(share: f64) -> Self {
        Self(share.clamp(0.0, 1.0))
    }

    pub fn share(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths_of_a_percent = (self.0 * 1e4).round();
        write!(f, "{}%", hundredths_of_a_percent / 100.0)
    }
}

impl FromStr for Coverage {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let share = match text.trim().strip_suffix('%') {
            Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
            None => text.trim().parse(),
        };
        match share {
            Ok(share) if (0.0..=1.0).contains(&share) => Ok(Self(share)),
            _ => {
                Err("a coverage is a share from 0 to 1 or a percentage, such as 0.3 or 30%".into())
            }
        }
    }
}

/// Fills exactly `coverage` of `region`, rounded to the nearest cell, in row-major order.
/// Each filled cell takes one of the states `1..=top_state` with equal chance.
pub fn soup(
    region: Rect,
    coverage: Coverage,
    top_state: u8,
    seed: u64,
) -> impl Iterator<Item = Strip> {
    let area = region.area() as u64;
    Soup {
        random: Random::new(seed),
        region,
        top_state,
        next: region.top_left(),
        unvisited: area,
        wanted: (area as f64 * coverage.0).round() as u64,
        ready: Vec::new(),
    }
}

/// The strips of a [`soup`], made as they are asked for.
struct Soup {
    random: Random,
    region: Rect,
    top_state: u8,
    /// The first cell that has not been visited.
    next: Point,
    unvisited: u64,
    /// How many of the unvisited cells must be filled.
    wanted: u64,
    /// Strips that have been made, and not yet given out.
    ready: Vec<Strip>,
}

impl Soup {
    /// Visits up to 64 more cells of a row, and gives those that are filled.
    fn fill_next_strip(&mut self) -> Strip {
        let Point { x, y } = self.next;
        let mut bits = 0;
        for bit in 0..(self.region.right() - x).min(64) {
            // Selection sampling: each cell is taken with the chance that keeps the total exact.
            let taken = u64::from(self.random.below(self.unvisited) < self.wanted);
            bits |= taken << bit;
            self.wanted -= taken;
            self.unvisited -= 1;
        }
        self.next.x += 64;
        if self.next.x >= self.region.right() {
            self.next = Point::new(self.region.x, y + 1);
        }
        Strip { y, x, state: 1, bits }
    }

    /// Gives each of the `filled` cells a random state, and puts them in `ready`.
    fn choose_states(&mut self, filled: Strip) {
        for cell in filled.points() {
            let state = 1 + self.random.below(self.top_state.into()) as u8;
            let bits = 1 << (cell.x - filled.x);
            match self.ready.iter_mut().find(|strip| strip.state == state) {
                Some(strip) => strip.bits |= bits,
                None => self.ready.push(Strip { state, bits, ..filled }),
            }
        }
    }
}

impl Iterator for Soup {
    type Item = Strip;

    fn next(&mut self) -> Option<Strip> {
        while self.ready.is_empty() && self.unvisited > 0 {
            let filled = self.fill_next_strip();
            if self.top_state == 1 {
                return Some(filled);
            }
            self.choose_states(filled);
        }
        self.ready.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Cells;

    fn fill(coverage: &str, seed: u64) -> Cells {
        soup(Rect::new(-7, 3, 100, 100), coverage.parse().unwrap(), 1, seed).collect()
    }

    #[test]
    fn coverage_is_exact() {
        for (coverage, cells) in [("50%", 5000), ("0", 0), ("100%", 10_000), ("0.3", 3000)] {
            assert_eq!(fill(coverage, 1).population(), cells);
        }
    }

    #[test]
    fn the_seed_decides_the_soup() {
        assert_eq!(fill("50%", 1), fill("50%", 1));
        assert_ne!(fill("50%", 1), fill("50%", 2));
    }

    #[test]
    fn the_stream_is_xoshiro256_plus_plus_seeded_by_splitmix() {
        assert_eq!(Random::new(0).word(), 5_987_356_902_031_041_503);
    }

    #[test]
    fn a_coverage_outside_the_range_is_refused() {
        for text in ["30", "-1", "101%", "NaN", ""] {
            assert!(text.parse::<Coverage>().is_err(), "{text}");
        }
    }
}
