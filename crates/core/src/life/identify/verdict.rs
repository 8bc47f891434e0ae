//! What a pattern turns out to be, and how that is put in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::life::{
    Point,
    number::{counted, with_commas},
    objects::Motion,
};

/// What a pattern is. `since` is the universe's first generation at which the verdict holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Verdict {
    Dies {
        since: u64,
    },
    StillLife {
        since: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<String>,
    },
    Oscillator {
        since: u64,
        period: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<String>,
    },
    /// It moves by (`dx`, `dy`) each period.
    Spaceship {
        since: u64,
        period: u64,
        dx: i64,
        dy: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<String>,
    },
    Gun {
        since: u64,
        period: u64,
    },
    /// It moves by (`dx`, `dy`) each period, and leaves things that stay where they are.
    Puffer {
        since: u64,
        period: u64,
        dx: i64,
        dy: i64,
    },
    /// It moves by (`dx`, `dy`) each period, and leaves only spaceships.
    Rake {
        since: u64,
        period: u64,
        dx: i64,
        dy: i64,
    },
    /// Several guns, puffers or rakes go their own ways. `period` is that of their population.
    Grows {
        since: u64,
        period: u64,
        engines: usize,
    },
    /// Spaceships escape, and what they leave behind repeats with `period`. `population` counts
    /// both, at generation `since`.
    Settles {
        since: u64,
        population: u64,
        period: u64,
    },
    /// `after` is the number of generations that were examined.
    Unknown {
        after: u64,
    },
}

impl Verdict {
    /// The first generation at which the verdict holds, unless it is `Unknown`.
    pub fn since(&self) -> Option<u64> {
        match *self {
            Self::Dies { since }
            | Self::StillLife { since, .. }
            | Self::Oscillator { since, .. }
            | Self::Spaceship { since, .. }
            | Self::Gun { since, .. }
            | Self::Puffer { since, .. }
            | Self::Rake { since, .. }
            | Self::Grows { since, .. }
            | Self::Settles { since, .. } => Some(since),
            Self::Unknown { .. } => None,
        }
    }

    /// How the pattern, or the engine of it, repeats.
    pub fn motion(&self) -> Option<Motion> {
        let (period, shift) = match *self {
            Self::StillLife { .. } => (1, Point::ZERO),
            Self::Oscillator { period, .. }
            | Self::Gun { period, .. }
            | Self::Grows { period, .. }
            | Self::Settles { period, .. } => (period, Point::ZERO),
            Self::Spaceship { period, dx, dy, .. }
            | Self::Puffer { period, dx, dy, .. }
            | Self::Rake { period, dx, dy, .. } => (period, Point::new(dx, dy)),
            Self::Dies { .. } | Self::Unknown { .. } => return None,
        };
        Some(Motion { period, shift })
    }

    /// The verdict in words, with the generation from which it holds if that is not 0.
    pub fn dated(&self) -> String {
        let words_have_it = matches!(self, Self::Dies { .. } | Self::Settles { .. });
        match self.since() {
            Some(since) if since > 0 && !words_have_it => {
                format!("{self}, from generation {}", with_commas(since))
            }
            _ => self.to_string(),
        }
    }

    pub fn apgcode(&self) -> Option<&str> {
        match self {
            Self::StillLife { apgcode, .. }
            | Self::Oscillator { apgcode, .. }
            | Self::Spaceship { apgcode, .. } => apgcode.as_deref(),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dies { since } => write!(f, "Dies at generation {}", with_commas(since)),
            Self::StillLife { .. } => write!(f, "Still life"),
            Self::Oscillator { period, .. } => {
                write!(f, "Oscillator, period {}", with_commas(period))
            }
            Self::Spaceship { period, dx, dy, .. } => moving(f, "Spaceship", period, dx, dy),
            Self::Puffer { period, dx, dy, .. } => moving(f, "Puffer", period, dx, dy),
            Self::Rake { period, dx, dy, .. } => moving(f, "Rake", period, dx, dy),
            Self::Grows { period, engines, .. } => {
                write!(f, "Grows for ever from {engines} engines, period {}", with_commas(period))
            }
            Self::Gun { period, .. } => write!(f, "Gun, period {}", with_commas(period)),
            Self::Settles { since, population, .. } => {
                let since = with_commas(since);
                let population = with_commas(population);
                write!(f, "Settles at generation {since} with {population} cells")
            }
            Self::Unknown { after } => write!(f, "Unknown after {}", counted(after, "generation")),
        }
    }
}

fn moving(f: &mut fmt::Formatter<'_>, kind: &str, period: u64, dx: i64, dy: i64) -> fmt::Result {
    let motion = Motion { period, shift: Point::new(dx, dy) };
    let speed = motion.speed();
    let heading = motion.heading();
    write!(f, "{kind}, {speed}, heading {heading}, period {}", with_commas(period))
}
