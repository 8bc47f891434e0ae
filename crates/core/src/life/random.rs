//! Seeded randomness. A seed gives the same result on every platform and in every release.

use std::{fmt, str::FromStr};

use rand::{
    Rng, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};
use serde::{Deserialize, Serialize};

use super::{Rect, Strip};

/// A generator with a fixed stream. Ranges are drawn here because `rand` is free to change how its
/// own distributions use the stream.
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
    SysRng.try_next_u64().unwrap_or_else(|_| clock()) % 1_000_000_000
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
        write!(f, "{}%", (self.0 * 1e4).round() / 100.0)
    }
}

impl FromStr for Coverage {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |n| (n, 100.0));
        match number.trim().parse::<f64>().map(|number| number / whole) {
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
    let mut random = Random::new(seed);
    let mut unvisited = region.area() as u64;
    let mut wanted = (unvisited as f64 * coverage.0).round() as u64;
    let mut starts = (region.y..region.bottom())
        .flat_map(move |y| (region.x..region.right()).step_by(64).map(move |x| (x, y)));
    let mut ready: Vec<Strip> = Vec::new();
    std::iter::from_fn(move || {
        while ready.is_empty() {
            let (x, y) = starts.next()?;
            // Selection sampling: each cell is taken with the chance that keeps the total exact.
            let mut bits = 0;
            for bit in 0..(region.right() - x).min(64) {
                let taken = u64::from(random.below(unvisited) < wanted);
                bits |= taken << bit;
                wanted -= taken;
                unvisited -= 1;
            }
            let strip = Strip { y, x, state: 1, bits };
            if top_state == 1 {
                return Some(strip);
            }
            for cell in strip.points() {
                let state = 1 + random.below(top_state.into()) as u8;
                let bits = 1 << (cell.x - x);
                match ready.iter_mut().find(|strip| strip.state == state) {
                    Some(strip) => strip.bits |= bits,
                    None => ready.push(Strip { y, x, state, bits }),
                }
            }
        }
        ready.pop()
    })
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
