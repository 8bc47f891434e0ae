//! Marking a class: from a heap of files to a table of pupils by tasks.
//!
//! [`gather`] lists what was handed in, a [`Marker`] makes a [`Row`] of each piece, and a [`Table`]
//! puts the rows in order. No result is ever read from a hand-in. Each is worked out from the
//! pupil's drawing, on the teacher's own copy of the board.

mod gather;
mod marker;
mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;

pub use gather::{Sheet, gather, has_a_papers_name, holds_papers};
pub use marker::Marker;
pub use spreadsheet::as_spreadsheet_text;
pub use table::{Mark, Outcome, Row, Status, Table};
