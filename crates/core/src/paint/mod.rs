//! From cells to colours. Sprites, the zoomed-out texture and exported pictures all go through
//! here: a [`Frame`] holds a shade for each pixel, and [`Scheme::colour`] colours a shade.

mod colouring;
mod frame;
mod honeycomb;
mod mark;
mod palette;
mod scheme;

use serde::{Deserialize, Serialize};

pub use colouring::Colouring;
pub use frame::{Frame, Subject};
pub use honeycomb::Honeycomb;
pub use honeycomb::ROW_PITCH;
pub use mark::Mark;
pub use palette::{Palette, Rgb};
pub use scheme::{Scheme, Shade};

/// The user's choice of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub colouring: Colouring,
    pub palette: Palette,
}
