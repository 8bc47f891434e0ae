//! Finds the boards in a program's output, among its headings and whatever else it printed.
//!
//! The board's size is known, so boards need nothing between them. Nothing that looks like part of
//! a board is passed over: a board that is skipped would be a board that is not checked.

use crate::{
    formats::uncoloured,
    life::{Cells, Point, Size},
};

/// The symbols for live and dead cells. The homework's come first.
const ALPHABETS: [Alphabet; 3] = [
    Alphabet { alive: "oO", dead: "+" },
    Alphabet { alive: "oO*#xX@", dead: "+.-_" },
    Alphabet { alive: "1", dead: "0" },
];
/// What printing a list, or passing through a spreadsheet or a web page, puts round the cells.
const PADDING: &str = "[],;|'\"\u{feff}\u{200b}";

/// One board of a printout.
#[derive(Clone, Debug)]
pub struct Printed {
    /// The line of its first row, from 1.
    pub line: usize,
    /// The start's size, or that with its sides swapped.
    pub size: Size,
    pub cells: Cells,
}

/// Why a printout cannot be compared with the start's generations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrintoutError {
    #[error("there is no board in the printout: expected rows of o (alive) and + (dead)")]
    NoBoard,
    #[error("line {line} of the printout has {cells} cells, but the board is {size}")]
    Width { line: usize, cells: usize, size: Size },
    #[error("line {line} of the printout starts a board of height {rows}, but the board is {size}")]
    Height { line: usize, rows: usize, size: Size },
    #[error("line {line} of the printout looks like a row, but {symbol:?} is not a cell's symbol")]
    Symbol { line: usize, symbol: char },
}

/// At least one board, or the reason why not.
pub fn read(text: &str, size: Size) -> Result<Vec<Printed>, PrintoutError> {
    let text = &uncoloured(text);
    let alphabet = Alphabet::of(text, size);
    let rows = rows(text, alphabet, size)?;

    let mut boards = Vec::new();
    for group in rows.chunk_by(|_, row| !row.follows_heading) {
        let shape = shape(group, size)?;
        check_height(group, shape.height(), size)?;
        boards.extend(group.chunks(shape.height()).map(|rows| Printed {
            line: rows[0].line,
            size: shape,
            cells: alphabet.cells(rows),
        }));
    }
    if boards.is_empty() { Err(PrintoutError::NoBoard) } else { Ok(boards) }
}

struct Row<'a> {
    line: usize,
    text: &'a str,
    length: usize,
    follows_heading: bool,
}

fn rows<'a>(text: &'a str, alphabet: &Alphabet, size: Size) -> Result<Vec<Row<'a>>, PrintoutError> {
    let (mut rows, mut follows_heading) = (Vec::new(), false);
    let above = [""].into_iter().chain(text.lines());
    for (line, (above, whole)) in (1..).zip(above.zip(text.lines())) {
        let text = row_part(whole);
        match alphabet.length(text) {
            Some(length) if fits(length, size) || !is_ruling(text) || whole == above => {
                rows.push(Row { line, text, length, follows_heading });
                follows_heading = false;
            }
            _ => {
                if let Some(symbol) = alphabet.stray_symbol(text, size.width()) {
                    return Err(PrintoutError::Symbol { line, symbol });
                }
                follows_heading |= symbols(whole).next().is_some();
            }
        }
    }
    Ok(rows)
}

/// The size of the boards that these rows make.
fn shape(rows: &[Row], size: Size) -> Result<Size, PrintoutError> {
    let (width, height) = (size.width(), size.height());
    let swapped = rows.iter().all(|row| row.length == height) && rows.len().is_multiple_of(width);
    match (rows.iter().find(|row| row.length != width), Size::new(height as u64, width as u64)) {
        (None, _) => Ok(size),
        (_, Ok(shape)) if swapped => Ok(shape),
        (Some(row), _) => Err(PrintoutError::Width { line: row.line, cells: row.length, size }),
    }
}

/// Blank lines mean nothing, since some programs space their rows, but they help to place a fault.
fn check_height(rows: &[Row], height: usize, size: Size) -> Result<(), PrintoutError> {
    let is_misfit = |rows: &&[Row]| !rows.len().is_multiple_of(height);
    if !is_misfit(&rows) {
        return Ok(());
    }
    let blocks = || rows.chunk_by(|above, row| row.line == above.line + 1);
    let is_spaced = blocks().all(|block| block.len() == 1);
    let rows = blocks().find(is_misfit).filter(|_| !is_spaced).unwrap_or(rows);
    Err(PrintoutError::Height { line: rows[0].line, rows: rows.len(), size })
}

/// A program that swaps rows and columns prints rows as long as the board is high.
fn fits(length: usize, size: Size) -> bool {
    length == size.width() || length == size.height()
}

/// A heading that lacks its line break, or a row's number, ends in a colon.
fn row_part(line: &str) -> &str {
    line.rsplit_once(':').map_or(line, |(_, row)| row)
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && !PADDING.contains(c))
}

/// Whether the text is a line such as `++++++++++++`, drawn between boards. It comes singly.
fn is_ruling(text: &str) -> bool {
    let text = text.trim();
    text.chars().next().is_some_and(|first| text.chars().all(|c| c == first))
}

struct Alphabet {
    alive: &'static str,
    dead: &'static str,
}

impl Alphabet {
    /// The first that explains the most rows. Rows of one symbol count only if there are no others,
    /// because they may be rulings.
    fn of(text: &str, size: Size) -> &'static Self {
        let score = |alphabet: &&Self| {
            let is_row = |row: &&str| alphabet.length(row).is_some_and(|length| fits(length, size));
            let rows = || text.lines().map(row_part).filter(is_row);
            match rows().filter(|row| !is_ruling(row)).count() {
                0 => (0, rows().count()),
                mixed => (mixed, 0),
            }
        };
        ALPHABETS.iter().rev().max_by_key(score).unwrap_or(&ALPHABETS[0])
    }

    fn has(&self, symbol: char) -> bool {
        self.alive.contains(symbol) || self.dead.contains(symbol)
    }

    /// The number of cells, if the text is a row of them.
    fn length(&self, text: &str) -> Option<usize> {
        symbols(text).try_fold(0, |n, symbol| self.has(symbol).then_some(n + 1)).filter(|&n| n > 0)
    }

    /// What spoils text that is otherwise a row: it has a row's length, and the symbols that are not
    /// cells are few, or all the same.
    fn stray_symbol(&self, text: &str, width: usize) -> Option<char> {
        let strays = || symbols(text).filter(|&symbol| !self.has(symbol));
        let (first, count) = (strays().next()?, strays().count());
        let is_spoilt = 2 * count < width || (count < width && strays().all(|c| c == first));
        (is_spoilt && symbols(text).count() == width).then_some(first)
    }

    fn cells(&self, rows: &[Row]) -> Cells {
        (0..)
            .zip(rows)
            .flat_map(|(y, row)| {
                (0..).zip(symbols(row.text)).map(move |(x, c)| (Point::new(x, y), c))
            })
            .filter_map(|(cell, symbol)| self.alive.contains(symbol).then_some(cell))
            .collect()
    }
}
