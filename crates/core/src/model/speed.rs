//! How fast a run goes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The rates on offer, in generations a second.
const RATES: [u32; 13] = [1, 2, 3, 5, 10, 15, 30, 60, 120, 300, 1000, 3000, FASTEST_RATE];
const FASTEST_RATE: u32 = 10_000;
/// The leaps on offer, as powers of two.
const LEAPS: [u8; 9] = [12, 14, 16, 18, 20, 24, 28, 32, LONGEST_LEAP];
const LONGEST_LEAP: u8 = 40;

/// A faster speed compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    /// Generations a second.
    Rate(u32),
    /// As fast as the machine steps.
    Max,
    /// Jumps of two to this power, by HashLife where that is quicker.
    Leap(u8),
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(10)
    }
}

/// Writes a speed as files and links hold it: `10`, `max` or `2^20`.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(rate) => write!(f, "{rate}"),
            Self::Max => write!(f, "max"),
            Self::Leap(power) => write!(f, "2^{power}"),
        }
    }
}

impl FromStr for Speed {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text == "max" {
            return Ok(Self::Max);
        }
        if let Some(power) = text.strip_prefix("2^") {
            return match power.parse() {
                Ok(power @ 0..=LONGEST_LEAP) => Ok(Self::Leap(power)),
                _ => Err(()),
            };
        }
        match text.parse() {
            Ok(rate @ 1..=FASTEST_RATE) => Ok(Self::Rate(rate)),
            _ => Err(()),
        }
    }
}

impl Speed {
    /// The speeds that every board has, slowest first.
    pub(super) fn stepped() -> impl Iterator<Item = Self> {
        RATES.map(Self::Rate).into_iter().chain([Self::Max])
    }

    /// The leaps on offer, shortest first.
    pub(super) fn leaps() -> impl Iterator<Item = Self> {
        LEAPS.map(Self::Leap).into_iter()
    }

    /// The fastest rate on offer that is no faster than `rate`, or else the slowest.
    pub fn nearest_to(rate: u32) -> Self {
        let rates = RATES.map(Self::Rate);
        rates[Self::Rate(rate).rung(&rates)]
    }

    /// This speed's place on `ladder`, which lists speeds in order. One
    /// that lies between two rungs has the lower.
    pub fn rung(self, ladder: &[Self]) -> usize {
        let no_faster = ladder.partition_point(|&speed| speed <= self);
        no_faster.saturating_sub(1)
    }

    /// The speed `rungs` further up `ladder`, or down if that is negative. It stops at either end.
    pub fn shifted(self, rungs: isize, ladder: &[Self]) -> Self {
        let rung = self.rung(ladder).saturating_add_signed(rungs);
        ladder[rung.min(ladder.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_is_read_as_it_is_written_and_only_within_its_limits() {
        for speed in [Speed::Rate(1), Speed::Rate(10_000), Speed::Max, Speed::Leap(40)] {
            assert_eq!(speed.to_string().parse(), Ok(speed));
        }
        for text in ["0", "10001", "2^41", "2^", "fast"] {
            assert_eq!(text.parse::<Speed>(), Err(()), "{text}");
        }
    }

    #[test]
    fn a_rate_is_rounded_down_to_one_on_offer() {
        let nearest = [0, 29, 30, u32::MAX].map(Speed::nearest_to);
        assert_eq!(nearest, [1, 15, 30, 10_000].map(Speed::Rate));
    }
}
