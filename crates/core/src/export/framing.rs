//! What the user has chosen about a picture.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::life::Rect;

/// The empty cells that are shown round a pattern on the open plane.
pub(super) const MARGIN: i64 = 2;

/// Whatever is `None` here is chosen to suit the pattern.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Framing {
    /// The cells to show. For a loop, it selects the object to show.
    pub region: Option<Rect>,
    /// The side of a cell, in pixels.
    pub cell: Option<u32>,
    /// The time between a GIF's frames, in milliseconds.
    pub delay: Option<u32>,
    /// Words in place of the generation and the legend. If it is empty there is only the picture.
    pub caption: Option<String>,
    /// Whether a GIF is one period, in which the picture travels with a spaceship.
    pub is_loop: bool,
    /// Whether a GIF rests on its first and last frames, for a run that has a beginning and an end.
    pub rests_at_ends: bool,
}

impl Framing {
    pub const CELLS: RangeInclusive<u32> = 1..=64;
    /// Browsers treat a shorter delay as 100 milliseconds.
    pub const DELAYS: RangeInclusive<u32> = 20..=10_000;
    /// The most characters of a caption that are shown.
    pub const MAX_CAPTION: usize = 200;
}
