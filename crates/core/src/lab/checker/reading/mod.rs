//! From a program's output to rows of cells, in every way that the text allows.
//!
//! Nothing here decides how a printout is meant. It offers readings, and `search` asks of each
//! whether the expected boards are in it.
//!
//! ```text
//! Go on? | ##  ..  ## |     a prompt, the head "| ", three cells, and the tail " |"
//!        | ..  ##  .. |     the spelling: "##" is alive, ".." is dead, and two spaces are the gap
//! ```
//!
//! `screen` takes off terminal codes and markup. `spelling` lists the ways in which cells may be
//! written, and `row_shape` what may stand round them. `printout` gathers the rows of one reading.

mod headings;
mod printout;
mod row_shape;
mod screen;
mod spacing;
mod spelling;

pub use printout::{CaptionChange, Printout, Run};
pub use row_shape::{PromptedRows, RowShape};
pub use screen::Screen;
pub use spacing::Spacing;

use crate::life::Size;

/// One consistent way of taking a printout's lines for rows.
#[derive(Clone, Copy)]
pub struct Reading<'text, 'shape> {
    pub text: &'text str,
    pub shape: &'shape RowShape,
    pub prompts: PromptedRows,
    pub spacing: Option<Spacing>,
}

/// Why a printout cannot be compared with the start's generations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrintoutError {
    #[error("there is no board in the printout: expected rows of o (alive) and + (dead)")]
    NoBoard,
    #[error("the printout is a rich-text (RTF) document: save it as plain text")]
    RichText,
    #[error("the printout is a picture, a document or another binary file: save it as plain text")]
    Binary,
    #[error("line {line} of the printout has {cells} cells, but the board is {size}")]
    Width { line: usize, cells: usize, size: Size },
    #[error("line {line} of the printout starts a board of height {rows}, but the board is {size}")]
    Height { line: usize, rows: usize, size: Size },
    #[error("line {line} of the printout looks like a row, but {symbol:?} is not a cell's symbol")]
    Symbol { line: usize, symbol: char },
    #[error("line {line} of the printout has cells that do not line up with those of other rows")]
    OutOfLine { line: usize },
    #[error(
        "line {line} of the printout starts a section that has no start: give a board for each \
         section, or let each section's first board be its start"
    )]
    ExtraSection { line: usize },
    #[error(
        "nothing shows where the section at line {line} of the printout ends: print a title above \
         each section, or say which generation they reach"
    )]
    NoEnd { line: usize },
    #[error(
        "the printout's dead cells are spaces, and it does not show where each board begins and \
         ends: print them as +"
    )]
    Blanks,
    #[error(
        "the board at line {line} of the printout is not the expected one, but it can be read in \
         several ways: print one o or + for each cell, and an empty line after each board"
    )]
    Ambiguous { line: usize },
}
