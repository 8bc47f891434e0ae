//! From cells to colours. Sprites, the zoomed-out texture and exported pictures all go through
//! here: a [`Frame`] holds a shade for each pixel, and [`Scheme::colour`] colours a shade.
//! A [`Stencil`] gives a cell its shape.

mod colouring;
mod frame;
mod honeycomb;
mod mark;
mod palette;
mod scheme;
mod stencil;

use serde::{Deserialize, Serialize};

pub use colouring::Colouring;
pub use frame::{Frame, Subject};
pub use honeycomb::{Honeycomb, ROW_PITCH};
pub use mark::Mark;
pub use palette::{Palette, Rgb};
pub use scheme::{Scheme, Shade};
pub use stencil::{Glyph, Stencil};

/// The user's choice of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub colouring: Colouring,
    pub palette: Palette,
}
