//! The one written form of a document. The autosave, the recent boards, the field guide and links
//! all use it.
//!
//! It is a line of JSON and then pattern files, one straight after another:
//!
//! ```text
//! {"version":2,"mode":"life","provenance":"own","start":{"bytes":32},"current":{"bytes":56}}
//! x = 3, y = 1, rule = B3/S23         the start, whose comments hold the document's notes
//! 3o!
//! #CXRLE Pos=1,-1 Gen=1               the generation on show
//! x = 1, y = 3, rule = B3/S23
//! o$o$o!
//! ```
//!
//! The JSON gives the length of each file. The order is the start, the origin and the generation on
//! show, and a snapshot that is the same as the one before it is left out. In a comparison each is
//! followed by its twin. The files of a board that was put aside come last.
//!
//! This is a released format, and docs/own-formats.md describes it. [`released`] reads version 1.

pub mod board_file;
mod header;
mod read;
pub mod released;
#[cfg(test)]
mod tests;
pub mod versioned;
mod write;

pub use read::{Limits, read};
pub use versioned::Unreadable;
pub use write::write;
