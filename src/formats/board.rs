//! The homework's board: a rectangle of `o` and `+`, with dead edges.
//!
//! It may come with other symbols, without the spaces, or from a spreadsheet.

use std::{borrow::Cow, io::Write};

use super::{
    Draft, Fault, WriteError,
    limits::check_listed,
    picture::{DELIMITERS, Picture, Symbols, cells, is_alive, push_row, words, write_rows},
    rule_field::golly_origin,
    text::{filled_lines, offset, opening_lines},
};
use crate::life::{CellsBuilder, Pattern, Point, Rect, Size, Topology};

/// A board of one row longer than this may be a whole board that has lost its line breaks.
const SUSPICIOUS_ROW: usize = 8;

pub(super) fn read(text: &str) -> Option<Result<Draft, Fault>> {
    let picture = Picture::new(text);
    let uses = |symbols| picture.symbols.has_any(Symbols::of(symbols));
    // Rows of `.` and `O` with nothing between the cells are plaintext.
    let is_board =
        uses("+01-_ ,;|\t") || (uses("o") && !uses(".") && !text.trim().starts_with('!'));
    let rows = is_board.then(|| picture.rows())??;
    Some(rows.and_then(|rows| read_rows(text, rows, &picture)))
}

/// Respells the `TRUE`, `FALSE`, `1.0` and `0.0e+00` of spreadsheets and array libraries as `1` and
/// `0`, each in its old column.
pub(super) fn with_plain_digits(text: Cow<'_, str>) -> Cow<'_, str> {
    let digit = |word: &str| match word.to_ascii_lowercase().as_str() {
        "true" => Some("1"),
        "false" => Some("0"),
        number if number.split_once(['.', 'e'])?.0.len() == 1 => match number.parse() {
            Ok(0.0) => Some("0"),
            Ok(1.0) => Some("1"),
            _ => None,
        },
        _ => None,
    };
    let is_row =
        |line: &&str| words(line).nth(1).is_some() && words(line).all(|w| digit(w).is_some());
    if !opening_lines(&text).any(|line| is_row(&line)) {
        return text;
    }
    let mut plain = text.to_string();
    for word in filled_lines(&text).flat_map(words) {
        if let Some(digit) = digit(word) {
            let (start, width) = (offset(&text, word), word.len());
            plain.replace_range(start..start + width, &format!("{digit:width$}"));
        }
    }
    plain.into()
}

fn read_rows(text: &str, rows: &str, picture: &Picture) -> Result<Draft, Fault> {
    picture.check_symbols(rows, "")?;
    // In a spreadsheet with no symbol for them, dead cells are the empty ones.
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| rows.contains(delimiter));
    let delimiter = delimiter.filter(|_| !picture.has_dead_symbol());
    let rows = delimiter.map_or(rows, |delimiter| with_empty_rows(text, rows, delimiter));
    let is_row = |line: &&str| match delimiter {
        Some(delimiter) => line.contains(delimiter),
        None => cells(line).next().is_some(),
    };
    let lines = rows.lines().filter(|line| !picture.is_furniture(line));
    check_single(lines.clone().map(|line| (line, is_row(&line))))?;

    let mut builder = CellsBuilder::default();
    let (mut width, mut height) = (0, 0);
    for line in lines.filter(|line| is_row(line) || cells(line).next().is_some()) {
        let start = Point::new(0, height as i64);
        let length = match delimiter {
            Some(delimiter) => {
                push_row(&mut builder, start, line.split(delimiter).map(|f| f.contains(is_alive)))
            }
            None => push_row(&mut builder, start, cells(line).map(|(_, symbol)| is_alive(symbol))),
        };
        let length = length.map_err(|error| Fault::limit(line, error))?;
        check_fields(line, delimiter)?;
        if height > 0 && length != width {
            let hint = match picture.has_dead_symbol() || delimiter.is_some() {
                true => "",
                false => "; if spaces are dead cells, write them as +",
            };
            let rows = format!("this row has {length} cells and the first has {width}");
            return Err(Fault::at(line.trim_start(), format!("the board is ragged: {rows}{hint}")));
        }
        (width, height) = (length, height + 1);
        Size::new(width as u64, height).map_err(|error| Fault::at(line, error))?;
    }
    if !picture.has_dead_symbol() && delimiter.is_none() {
        super::plaintext::check_aligned(rows)?;
    }
    let size = Size::new(width as u64, height).map_err(|error| Fault::at(rows, error))?;
    let mut draft = Draft::from(builder.finish());
    draft.field.topology = Some(Topology::Walled(size));
    draft.offset = golly_origin(draft.field.topology);
    if height == 1 && width > SUSPICIOUS_ROW {
        draft.warn("the board has only one row: were its line breaks lost?");
    }
    Ok(draft)
}

/// Extends `rows` over the rows of empty fields above and below.
fn with_empty_rows<'a>(text: &'a str, rows: &'a str, delimiter: char) -> &'a str {
    let start = offset(text, rows);
    let length = |lines: &mut dyn Iterator<Item = &str>| -> usize {
        let is_empty_row = |line: &&str| line.contains(delimiter) && cells(line).next().is_none();
        lines.skip(1).take_while(is_empty_row).map(|line| line.len() + 1).sum()
    };
    let end = start + rows.len();
    &text[start - length(&mut text[..start].rsplit('\n'))
        ..end + length(&mut text[end..].split('\n'))]
}

/// Between delimiters stands one cell. Where dead cells have a symbol, none is left empty.
fn check_fields(line: &str, empty_is_dead: Option<char>) -> Result<(), Fault> {
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| line.trim().contains(delimiter))
    else {
        return Ok(());
    };
    let inner = line.trim_matches(|c: char| c == delimiter || c == '"' || c.is_whitespace());
    if !inner.contains(delimiter) {
        // The whole row is in one column of the sheet.
        return Ok(());
    }
    let is_wrong = |field: &&str| match cells(field).count() {
        0 => empty_is_dead.is_none() && delimiter != '\t',
        count => count > 1,
    };
    match inner.split(delimiter).find(is_wrong) {
        Some(field) => {
            Err(Fault::at(field, format!("expected one cell between each {delimiter:?}")))
        }
        None => Ok(()),
    }
}

/// Stray blank lines and double spacing mean nothing, but equal blocks of rows are a printout.
fn check_single<'a>(lines: impl Iterator<Item = (&'a str, bool)>) -> Result<(), Fault> {
    let (mut height, mut first_height, mut second) = (0, None, None);
    for (line, is_row) in lines.chain([("", false)]) {
        if is_row {
            second = second.or(first_height.map(|_| line));
            height += 1;
        } else if height > 0 && *first_height.get_or_insert(height) != std::mem::take(&mut height) {
            return Ok(());
        }
    }
    match second.filter(|_| first_height > Some(1)) {
        Some(line) => Err(Fault::at(
            line,
            "this looks like a second board: keep only one, or remove the blank line if they are one",
        )),
        None => Ok(()),
    }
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
