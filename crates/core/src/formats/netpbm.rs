//! Netpbm pictures, which programs write because they need no library. In `P1`, a 1 is a live cell.

use super::{
    Draft, Fault,
    board::on_board,
    text::{filled_lines, number},
};
use crate::life::{CellsBuilder, Point, Size, Strip};

pub(super) fn read(text: &str) -> Option<Result<Draft, Fault>> {
    let lines = filled_lines(text).map(|line| line.split('#').next().unwrap_or(line));
    let mut words = lines.flat_map(str::split_whitespace);
    let magic = words.next().filter(|word| matches!(word.as_bytes(), [b'P', b'1'..=b'6']))?;
    let size = [words.next()?, words.next()?];
    let first = words.clone().next()?;
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    // `P1` over a board may be its title.
    if !size.iter().all(is_number) || size[0] == "0" || (magic == "P1" && !is_number(&first)) {
        return None;
    } else if magic != "P1" {
        let why =
            "either colour could be the live cells: save it as plain P1, or as rows of o and +";
        return Some(Err(Fault::at(magic, format!("this is a Netpbm picture, in which {why}"))));
    }
    Some(read_bits(size, words))
}

fn read_bits<'a>(
    [width, height]: [&str; 2],
    words: impl Iterator<Item = &'a str>,
) -> Result<Draft, Fault> {
    let size = Size::new(number(width, "a width")?, number(height, "a height")?)
        .map_err(|error| Fault::at(width, error))?;
    let columns = size.rect().width;
    let mut cells = CellsBuilder::default();
    let mut count = 0;
    // Each character is taken with the rest of its word, so that a message can point at it.
    for rest in words.flat_map(|word| word.char_indices().map(move |(at, _)| &word[at..])) {
        if rest.starts_with('1') {
            let cell = Point::new(count % columns, count / columns);
            cells.push(Strip::single(cell, 1)).map_err(|error| Fault::limit(rest, error))?;
        } else if !rest.starts_with('0') {
            return Err(Fault::stray(rest, "among the 0s and 1s of a P1 picture"));
        }
        count += 1;
    }
    let area = size.rect().area();
    if count as u128 != area {
        let message = format!("a picture of {size} has {area} cells, but this one has {count}");
        return Err(Fault::at(width, message));
    }
    Ok(on_board(cells.finish(), size))
}
