//! A board's width and height.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::life::{Error, Rect, Rule};

/// A board's size, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    pub const MAX_SIDE: u64 = 65_536;
    /// The cells in a board of 16,384 x 16,384.
    pub const MAX_AREA: u64 = 1 << 28;

    pub fn new(width: u64, height: u64) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Size(format!("a board of {width}x{height} {why}")));
        if width == 0 || height == 0 {
            refuse("has no cells: each side must be at least 1".into())
        } else if width.max(height) > Self::MAX_SIDE {
            refuse(format!("is too large: a side can be at most {}", Self::MAX_SIDE))
        } else if width * height > Self::MAX_AREA {
            refuse(format!(
                "is too large: it can have at most {} cells (16384x16384)",
                Self::MAX_AREA
            ))
        } else {
            Ok(Self { width: width as u32, height: height as u32 })
        }
    }

    /// A size that is written in the source. It panics if a side is 0 or above 16,384.
    pub const fn fixed(width: u32, height: u32) -> Self {
        assert!(width > 0 && height > 0 && width <= 16_384 && height <= 16_384);
        Self { width, height }
    }

    pub fn width(self) -> usize {
        self.width as usize
    }

    pub fn height(self) -> usize {
        self.height as usize
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width.into(), self.height.into())
    }

    /// Refuses a board that is too large for `rule`. Listing the cells takes memory for each state,
    /// so a rule with more states allows fewer cells.
    pub fn check_for(self, rule: &Rule) -> Result<(), Error> {
        let Some(rule) = rule.life_like() else { return Ok(()) };
        // A row of 64 cells needs one strip for each of its states, and cannot have more than 64.
        let strips_per_place = u64::from(rule.states() - 1).min(64);
        let most = Self::MAX_AREA / strips_per_place;
        if self.rect().area() > most.into() {
            let states = rule.states();
            return Err(Error::Size(format!(
                "a board of {self} is too large for a rule with {states} states: it can have at most {most} cells"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `WxH`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().is_empty() {
            return Err(Error::Size("a size is needed, such as 80x50".into()));
        }
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::Size(format!(
                "{text:?} is not a size: write width x height in whole cells, such as 80x50"
            ))),
        }
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl TryFrom<String> for Size {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
