//! Plaintext: `!` comments, then rows of `.` and `O`. Rows may be short, and a blank line is one.

use std::io::Write;

use super::{
    Draft, Fault, WriteError,
    draft::write_notes,
    limits::check_listed,
    picture::{Picture, is_alive, push_row, write_rows},
    text::{after, filled_lines, offset},
};
use crate::life::{CellsBuilder, Pattern, Point, Rect, Shape};

pub(super) fn read(text: &str) -> Option<Result<Draft, Fault>> {
    let picture = Picture::new(text);
    let only_comments = || filled_lines(text).all(|line| line.starts_with('!'));
    let rows = picture.rows().or_else(|| only_comments().then(|| Ok(&text[text.len()..])))?;
    Some(rows.and_then(|rows| read_rows(text, rows, &picture)))
}

fn read_rows(text: &str, rows: &str, picture: &Picture) -> Result<Draft, Fault> {
    picture.check_symbols(rows, "Oo*")?;
    if !picture.has_dead_symbol() {
        check_aligned(rows)?;
    }
    if let Some(line) = filled_lines(rows).find(|line| after(line, "!Name:").is_some()) {
        return Err(Fault::second_pattern(line));
    }
    let mut draft = Draft::default();
    for comment in filled_lines(text).filter_map(|line| line.strip_prefix('!')) {
        match (after(comment, "Name:"), after(comment, "Author:")) {
            (Some(name), _) if draft.name.is_none() => draft.name = draft.label(name),
            (_, Some(author)) if draft.author.is_none() => draft.author = draft.label(author),
            _ => draft.comment(comment.strip_prefix(char::is_whitespace).unwrap_or(comment)),
        }
    }
    // Blank lines between the comments and the first row are rows too.
    let above = &text[..offset(text, rows)];
    let is_commented = above.trim_end().rsplit('\n').take(1).any(|l| l.trim().starts_with('!'));
    let blank = above[above.trim_end().len()..].matches('\n').count().saturating_sub(1);
    let top = if is_commented { blank as i64 } else { 0 };

    let mut cells = CellsBuilder::default();
    for (y, line) in (top..).zip(rows.lines().filter(|line| !picture.is_furniture(line))) {
        let row = super::picture::cells(line).map(|(_, symbol)| is_alive(symbol));
        push_row(&mut cells, Point::new(0, y), row).map_err(|error| Fault::limit(line, error))?;
    }
    draft.shape = Shape::Cells(cells.finish());
    Ok(draft)
}

/// With no symbol for dead cells, uneven spaces may be dead cells or mere indentation.
pub(super) fn check_aligned(rows: &str) -> Result<(), Fault> {
    let mut lines = rows.lines().filter(|line| !line.trim().is_empty());
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let first = rows.lines().next().map(indent);
    match lines.find(|line| Some(indent(line)) != first || line.trim().contains("  ")) {
        Some(line) => Err(Fault::at(line, "if spaces are dead cells here, write them as . or +")),
        None => Ok(()),
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let frame = pattern.shape.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    check_listed(frame.area(), "squares")?;
    let cells = pattern.shape.cells()?;
    write_notes(pattern, ["!Name:", "!Author:", "!"], out)?;
    Ok(write_rows(&cells, frame, out, |row, line| {
        line.extend(row.iter().map(|&alive| if alive { b'O' } else { b'.' }));
    })?)
}
