//! RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and runs up to a `!`.

mod reader;
mod wander_line;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;
pub use writer::write_rle_in_bands;
