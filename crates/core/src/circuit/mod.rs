//! Circuits made of gliders: formulas as Life patterns, and Life in Life.
//!
//! A *stream* is a line of gliders, one in every 60 generations. A stream that flows means true,
//! and an empty lane means false. Streams run along the diagonals of a `grid` of tiles. Each tile
//! is empty or holds one part of the `kit`, and every stream is in step with the grid. So two
//! streams can cross in any empty tile, and any part works in any tile.
//!
//! ```text
//!   text --formula--> gates --layout--> plan of tiles --drawing--> cells
//! ```
//!
//! `life_in_life` lays out one formula, the rule of Life, and repeats it for each cell of a board.

mod comments;
mod compile;
mod console;
mod drawing;
mod formula;
mod grid;
mod kit;
mod layout;
mod life_in_life;
mod memory;
mod plan;
mod readings;
#[cfg(test)]
mod tests;

pub use comments::Fitting;
pub use compile::{Circuit, compile, latch};
pub use console::{Console, Display, Lamp, Switch, Wire};
pub use formula::{FormulaError, Formulas};
pub use life_in_life::{InnerBoard, MAX_SIDE, build_in_life, machine_labels};
pub use readings::{Bit, Group, Readings};
