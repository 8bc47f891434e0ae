//! Signs that are put on a cell, over its colour.

use super::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Birth,
    Death,
    /// The other board of a comparison has another state here.
    Differs,
}

impl Mark {
    pub fn colour(self) -> Rgb {
        Rgb::hex(match self {
            Self::Birth => 0x2fbf71,
            Self::Death => 0xff4d6a,
            Self::Differs => 0xff9f1c,
        })
    }
}
