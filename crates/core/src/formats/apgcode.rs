//! Apgcodes such as `xq4_153`: a prefix, then columns of five cells as base-32 digits.

use super::{
    Draft, Fault,
    text::{after, filled_lines, is_comment},
};
use crate::life::{Cells, CellsBuilder, Point, Strip};

const STRIP_HEIGHT: i64 = 5;
/// Live cells, dying cells, and eight bits for how far those have got.
const MAX_LAYERS: usize = 10;
/// The base-36 digits that stand for empty columns: two, three, or four and more.
const W: u32 = 32;
const X: u32 = 33;
const Y: u32 = 34;

/// Whether `text` is meant as an apgcode, even as one that is wrong or holds no cells.
pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    let is_numbered =
        ["xs", "xp", "xq", "yl"].iter().any(|kind| after(prefix, kind).is_some_and(is_number));
    let is_file_name = text.contains(['.', '/', '\\', ' ']);
    (is_numbered || prefix == "zz" || prefix == "ov") && !is_file_name
}

pub(super) fn read(text: &str) -> Option<Result<Draft, Fault>> {
    let mut codes = filled_lines(text).filter(|line| !is_comment(line) && is_apgcode(line));
    let mut draft = decode(codes.next()?);
    if let Ok(draft) = &mut draft
        && codes.next().is_some()
    {
        draft.warn("there are several apgcodes, and only the first was read");
    }
    Some(draft)
}

fn decode(code: &str) -> Result<Draft, Fault> {
    let (prefix, columns) = code.split_once('_').unwrap_or_default();
    if !prefix.starts_with(['x', 'X']) {
        return Err(Fault::at(code, "only apgcodes that start xs, xp or xq hold cells"));
    }
    if columns.split('_').count() > MAX_LAYERS {
        return Err(Fault::at(code, "this apgcode has more layers than any rule has states for"));
    }
    let layers = columns.split('_').map(|layer| decode_layer(code, layer));
    let cells = stacked(layers.collect::<Result<_, _>>()?);
    let population = cells.population();
    // A still life's number is its population, which shows up most slips of the hand.
    if let Some(claimed) = after(prefix, "xs")
        && claimed.parse() != Ok(population)
    {
        let message = format!("this is not the number of cells in the code, which is {population}");
        return Err(Fault::at(claimed, message));
    }
    if columns.is_empty() {
        return Err(Fault::at(columns, "the apgcode's cells are missing"));
    }
    let mut draft = Draft::from(cells);
    draft.name = draft.label(&code.to_ascii_lowercase());
    Ok(draft)
}

/// A Generations object has a layer of live cells, one of dying cells, and then one for each bit of
/// how far those have got.
fn stacked(mut layers: Vec<Cells>) -> Cells {
    let live = layers.remove(0);
    let Some((dying, bits)) = layers.split_first() else { return live };
    let state_of_dying = |cell| {
        // The first layer of bits is the lowest.
        let stage = bits.iter().rev().fold(0, |stage, bit| 2 * stage + bit.state(cell));
        stage.saturating_add(2)
    };
    let dying: Cells = dying.iter().map(|(cell, _)| (cell, state_of_dying(cell))).collect();
    live.over(&dying)
}

fn decode_layer(code: &str, columns: &str) -> Result<Cells, Fault> {
    let mut cells = CellsBuilder::default();
    let mut at = Point::ZERO;
    let mut digits = columns.char_indices().map(|(index, c)| {
        c.to_digit(36).ok_or_else(|| Fault::stray(&columns[index..], "in an apgcode"))
    });
    while let Some(digit) = digits.next() {
        match digit? {
            column @ 0..W => {
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    let cell = Strip::single(at + Point::new(0, row), 1);
                    cells.push(cell).map_err(|error| Fault::limit(code, error))?;
                }
                at.x += 1;
            }
            W => at.x += 2,
            X => at.x += 3,
            // The next digit says how many more than four.
            Y => {
                let cut_short = || Err(Fault::at(code, "an apgcode cannot end in y"));
                at.x += 4 + i64::from(digits.next().unwrap_or_else(cut_short)?);
            }
            // `z` starts the next strip.
            _ => at = Point::new(0, at.y + STRIP_HEIGHT),
        }
    }
    Ok(cells.finish())
}
