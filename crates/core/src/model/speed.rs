//! How fast a run goes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// In order from the slowest to the fastest.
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

/// As files and links hold it: `10`, `max` or `2^20`.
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
        match text.strip_prefix("2^") {
            _ if text == "max" => Some(Self::Max),
            Some(power) => power.parse().ok().filter(|&power| power <= 40).map(Self::Leap),
            None => text.parse().ok().filter(|rate| (1..=10_000).contains(rate)).map(Self::Rate),
        }
        .ok_or(())
    }
}

impl Speed {
    /// The speeds on offer. Leaps are only worth it on a board that HashLife can run.
    pub fn ladder(with_leaps: bool) -> Vec<Self> {
        let rates = [1, 2, 3, 5, 10, 15, 30, 60, 120, 300, 1000, 3000, 10_000].map(Self::Rate);
        let leaps = [12, 14, 16, 18, 20, 24, 28, 32, 40].map(Self::Leap);
        rates
            .into_iter()
            .chain([Self::Max])
            .chain(leaps.into_iter().filter(|_| with_leaps))
            .collect()
    }

    /// This speed's place on `ladder`, or the nearest below it.
    pub fn rung(self, ladder: &[Self]) -> usize {
        ladder.partition_point(|&speed| speed <= self).saturating_sub(1)
    }

    /// The speed `rungs` further up `ladder`.
    pub fn shifted(self, rungs: isize, ladder: &[Self]) -> Self {
        ladder[self.rung(ladder).saturating_add_signed(rungs).min(ladder.len() - 1)]
    }
}
