//! Life 1.06: one `x y` pair for each live cell.

use std::io::Write;

use super::{
    Draft, Fault, ReadOptions, WriteError,
    life105::hash_line,
    limits::check_listed,
    rule_field::golly_origin,
    text::{after_signature, filled_lines, point},
};
use crate::life::{CellsBuilder, Pattern, Point, Shape, Strip};

const SIGNATURE: [&str; 2] = ["#Life", "1.06"];

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    after_signature(text, &SIGNATURE).map(|text| read_pairs(text, options))
}

fn read_pairs(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    let mut cells = CellsBuilder::default();
    for line in filled_lines(text) {
        if line.starts_with('#') {
            if after_signature(line, &SIGNATURE).is_some() {
                return Err(Fault::second_pattern(line));
            }
            hash_line(line, &mut draft, options)?;
            continue;
        }
        let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        while let Some(x) = words.next() {
            let end_of_line = &line[line.len()..];
            let cell = point(x, words.next().unwrap_or(end_of_line))?;
            cells.push(Strip::single(cell, 1)).map_err(|error| Fault::limit(x, error))?;
        }
    }
    draft.shape = Shape::Cells(cells.finish());
    Ok(draft)
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    check_listed(pattern.shape.population(), "live cells")?;
    let cells = pattern.shape.cells()?;
    let origin = golly_origin(pattern.topology);
    writeln!(out, "#Life 1.06")?;
    for Point { x, y } in cells.iter().map(|(cell, _)| cell + origin) {
        writeln!(out, "{x} {y}")?;
    }
    Ok(())
}
