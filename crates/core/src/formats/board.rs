//! The homework's board: a rectangle of `o` and `+`, with dead edges.
//!
//! It may come in any form that `grid` knows. Bare rows of `.` and `O` are plaintext instead, unless
//! something gives them a size.

use std::io::Write;

use super::{
    Draft, Fault, ReadOptions, WriteError,
    limits::check_listed,
    picture::{Picture, Row, write_rows},
    plaintext,
    size_line::SizeLine,
};
use crate::life::{Cells, Pattern, Rect, Size, Topology};

/// A board of one row longer than this may be a whole board that has lost its line breaks.
const SUSPICIOUS_ROW: usize = 8;
/// Where a blank line may be a slip, a board has at least this many rows.
const LEAST_HEIGHT: usize = 4;

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let Some(picture) = Picture::find(text, options.size) else {
        return plaintext::read_empty(text).map(Ok);
    };
    Some(picture.and_then(|picture| {
        picture.check_unbroken()?;
        if plaintext::is_plaintext(text, &picture) {
            plaintext::read(text, &picture, options.size)
        } else {
            read_single(&picture, options.size)
        }
    }))
}

/// Each rectangle in a text that holds nothing but rectangles, with titles or blank lines between.
pub(super) fn read_each(text: &str) -> Option<Vec<Draft>> {
    let picture = Picture::find(text, None)?.ok()?;
    picture.check_symbols("").ok()?;
    let starts_board = |row: &Row| row.gap > 0 || row.heading.is_some();
    let blocks: Vec<&[Row]> = picture.rows.chunk_by(|_, row| !starts_board(row)).collect();
    // Two low blocks of one width are one board with a stray blank line.
    let is_slip = |pair: &[&[Row]]| {
        let [upper, lower] = *pair else { return false };
        let are_equal_boards = upper.len() == lower.len() && upper.len() > 1;
        lower[0].heading.is_none()
            && upper[0].length == lower[0].length
            && !are_equal_boards
            && upper.len().min(lower.len()) < LEAST_HEIGHT
    };
    if blocks.windows(2).any(is_slip) {
        return None;
    }
    blocks.into_iter().map(|rows| rectangle(&picture, rows).ok()).collect()
}

fn read_single(picture: &Picture, given: Option<Size>) -> Result<Draft, Fault> {
    picture.check_symbols("")?;
    let rows = &picture.rows[..];
    let size_line = SizeLine::find(picture.above);
    if picture.layout.is_trimmed() {
        let height = rows.iter().rposition(|row| !row.text.trim().is_empty()).map_or(0, |y| y + 1);
        let sizes = size_line.as_ref().map_or(Vec::from_iter(given), SizeLine::sizes);
        let size = sizes.into_iter().find(|size| size.width() == rows[0].length);
        let Some(size) = size.filter(|size| size.height() >= height) else {
            return Err(Fault::at(
                rows[height - 1].text,
                "there are more rows than the size allows",
            ));
        };
        return Ok(on_board(picture.gather((0..).zip(rows))?, size));
    }
    let may_be_several_boards = check_single(rows)?;
    let is_ragged = rows.iter().any(|row| row.length != rows[0].length);
    let extent = [rows.iter().map(|row| row.length).max().unwrap_or(0), rows.len()];
    if is_ragged
        && let Some(size_line) = &size_line
        && let Some(size) = size_line.holding(extent, given)?
    {
        let mut draft = on_board(picture.gather((0..).zip(rows))?, size);
        draft.warn(
            "some rows are shorter than the size above them, and were filled with dead cells",
        );
        return Ok(draft);
    }
    let mut draft = rectangle(picture, rows)?;
    let [width, height] = extent;
    let is_own = |size: &Size| [size.width(), size.height()] == extent;
    if let Some(line) = size_line.filter(|line| !line.sizes().iter().any(is_own)) {
        let [first, second] = line.numbers;
        draft.warn(&format!(
            "the size above the board is {first} by {second}, but its rows make {width}x{height}"
        ));
    } else if height == 1 && width > SUSPICIOUS_ROW {
        draft.warn("the board has only one row: were its line breaks lost?");
    } else if may_be_several_boards {
        draft.warn("there are blank lines between the rows, which were read as one board");
    }
    Ok(draft)
}

fn rectangle(picture: &Picture, rows: &[Row]) -> Result<Draft, Fault> {
    let width = rows[0].length;
    for row in rows {
        picture.check_fields(row)?;
        if row.length != width {
            let is_drawn = !picture.layout.alphabet.dead.is_empty() || picture.layout.has_blanks();
            let hint = if is_drawn { "" } else { "; if spaces are dead cells, write them as +" };
            let rows = format!("this row has {} cells and the first has {width}", row.length);
            let message = format!("the board is ragged: {rows}{hint}");
            return Err(Fault::at(row.text.trim_start(), message));
        }
    }
    let size = Size::new(width as u64, rows.len() as u64);
    let size = size.map_err(|error| Fault::at(rows[0].text, error))?;
    Ok(on_board(picture.gather((0..).zip(rows))?, size))
}

/// Cells whose (0, 0) is the top left corner of a board with dead edges.
pub(super) fn on_board(cells: Cells, size: Size) -> Draft {
    let mut draft = Draft::from(cells);
    draft.give_edges(size);
    draft
}

/// Stray blank lines and double spacing mean nothing, but equal blocks of rows are a printout.
/// Gives whether the blocks, though unequal, are high enough to be boards.
fn check_single(rows: &[Row]) -> Result<bool, Fault> {
    let blocks = || rows.chunk_by(|_, row| row.gap == 0);
    let Some(second) = blocks().nth(1) else { return Ok(false) };
    if second.len() > 1 && blocks().all(|block| block.len() == second.len()) {
        return Err(Fault::at(
            second[0].text,
            "this looks like a second board: keep only one, or remove the blank line if they are one",
        ));
    }
    Ok(blocks().all(|block| block.len() >= LEAST_HEIGHT))
}

/// A pattern on the open plane is printed within its bounds.
pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let board = pattern.topology.and_then(Topology::size).map(Size::rect);
    let frame = board.or_else(|| pattern.shape.bounds()).unwrap_or(Rect::new(0, 0, 1, 1));
    check_listed(frame.area(), "squares")?;
    Ok(write_rows(pattern.shape.cells()?.as_ref(), frame, out, |row, line| {
        line.extend(row.iter().flat_map(|&alive| [if alive { b'o' } else { b'+' }, b' ']));
        line.pop();
    })?)
}
