//! Plaintext: `!` comments, then rows of `.` and `O`. Rows may be short, and a blank line is one.

use std::io::Write;

use super::{
    Draft, Fault, WriteError,
    limits::check_listed,
    notes::{self, Prefixes},
    picture::{Picture, write_rows},
    size_line::SizeLine,
    text::{after, filled_lines},
};
use crate::life::{Pattern, Rect, Shape, Size};

/// Whether the rows are bare, with `.` for any dead cells. Rows of `o` alone are a full board.
pub(super) fn is_plaintext(text: &str, picture: &Picture) -> bool {
    let Picture { layout, rows, .. } = picture;
    let alive = &layout.alphabet.alive;
    let dead = &layout.alphabet.dead;
    let has_furniture = layout.has_margins() || layout.has_blanks() || layout.is_enclosed();
    let has_usual_symbols = alive.iter().chain(dead).all(|&symbol| ".oO*#xX@".contains(symbol));
    let has_nothing_between = rows.iter().all(|row| row.text.trim().len() == row.length);
    let is_full_board =
        dead.is_empty() && alive.contains(&'o') && !text.trim_start().starts_with('!');
    !has_furniture && has_usual_symbols && has_nothing_between && !is_full_board
}

/// A file of nothing but comments.
pub(super) fn read_empty(text: &str) -> Option<Draft> {
    filled_lines(text).all(|line| line.starts_with('!')).then(|| notes(text))
}

/// The pattern lies on the open plane, unless it has a size line or is exactly the size `given`.
pub(super) fn read(text: &str, picture: &Picture, given: Option<Size>) -> Result<Draft, Fault> {
    picture.check_symbols("Oo*")?;
    let Picture { above, rows, .. } = picture;
    let width = rows.iter().map(|row| row.length).max().unwrap_or(0);
    let size_line = SizeLine::find(above);
    let sizes = size_line.as_ref().map_or(Vec::from_iter(given), SizeLine::sizes);
    let board_of_height = |height| {
        sizes.iter().copied().find(|size| size.width() == width && size.height() == height)
    };

    // Where the rows alone fill the board, blank lines are only spacing.
    let has_blank_rows = board_of_height(rows.len()).is_none();
    let mut height = if has_blank_rows { blank_rows_below_comments(above) } else { 0 };
    let placed = rows.iter().map(|row| {
        if has_blank_rows {
            height += row.gap as usize;
        }
        let y = height as i64;
        height += 1;
        (y, row)
    });
    let mut draft = notes(text);
    draft.shape = Shape::Cells(picture.gather(placed)?);
    let size = match &size_line {
        Some(line) => line.holding([width, height], given)?,
        None => board_of_height(height),
    };
    match size {
        Some(size) => draft.give_edges(size),
        None if size_line.is_some() => {
            draft.warn(&format!(
                "the rows make {width}x{height}, so the size above them was ignored"
            ));
        }
        None => {}
    }
    Ok(draft)
}

/// Blank lines between the comments and the first row of cells are rows too.
fn blank_rows_below_comments(above: &str) -> usize {
    let (filled, blank) = above.split_at(above.trim_end().len());
    let ends_in_comment = filled.lines().last().is_some_and(|line| line.trim().starts_with('!'));
    if ends_in_comment { blank.matches('\n').count().saturating_sub(1) } else { 0 }
}

/// A draft with the name, the author and the comments of `text`.
fn notes(text: &str) -> Draft {
    let mut draft = Draft::default();
    for comment in filled_lines(text).filter_map(|line| line.strip_prefix('!')) {
        match (after(comment, "Name:"), after(comment, "Author:")) {
            (Some(name), _) if draft.name.is_none() => draft.name = draft.label(name),
            (_, Some(author)) if draft.author.is_none() => draft.author = draft.label(author),
            _ => draft.comment(comment.strip_prefix(char::is_whitespace).unwrap_or(comment)),
        }
    }
    draft
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let frame = pattern.shape.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    check_listed(frame.area(), "squares")?;
    let cells = pattern.shape.cells()?;
    notes::write(pattern, &Prefixes { name: "!Name:", author: "!Author:", comment: "!" }, out)?;
    Ok(write_rows(&cells, frame, out, |row, line| {
        line.extend(row.iter().map(|&alive| if alive { b'O' } else { b'.' }));
    })?)
}
