//! Writes a pattern as RLE, after making sure that the file could be read again.

use std::io::{self, Write};

use super::wander_line;
use crate::{
    formats::{
        WriteError,
        limits::{Length, most_strips, unreadable},
        notes::{self, HASH_PREFIXES},
        rule_field::{RuleField, golly_origin},
        rule_file, runs,
    },
    life::{Cells, MAX_STRIPS, Pattern, Point, Rect, Topology},
};

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<(), WriteError> {
    let cells = pattern.shape.cells()?;
    let bounds = cells.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    let is_multistate = has_more_states(pattern) || cells.top_state() > 1;
    let header = |out: &mut dyn Write| write_header(pattern, bounds, out);
    let body = |out: &mut dyn Write| runs::encode([&*cells], bounds.top_left(), is_multistate, out);
    let rule = |out: &mut dyn Write| rule_file::write(pattern, "", out);

    let refusal = || unreadable("try macrocell (.mc)");
    let without_body = Length::default().plus(header).and_then(|length| length.plus(rule));
    let without_body = without_body.ok_or_else(refusal)?;
    let strips = cells.strips().len();
    // The body's lines are long, so it runs out of bytes before it runs out of lines.
    let surely_fits =
        strips < MAX_STRIPS && without_body.plus_lines(1, runs::most_bytes(&cells)).is_readable();
    if !surely_fits {
        let whole = without_body.plus(body).ok_or_else(refusal)?;
        let body_bytes = (whole.bytes - without_body.bytes) as usize;
        if strips >= most_strips(body_bytes) {
            return Err(refusal());
        }
    }
    header(out)?;
    body(out)?;
    Ok(rule(out)?)
}

/// Writes RLE for cells that are too many to hold at once. `heading` has everything but the cells,
/// which come in `bands` from the top down.
pub fn write_rle_in_bands(
    heading: &Pattern,
    bounds: Rect,
    bands: &mut dyn Iterator<Item = Cells>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_header(heading, bounds, out)?;
    runs::encode(bands, bounds.top_left(), has_more_states(heading), out)?;
    rule_file::write(heading, "", out)
}

/// Whether the pattern's cells can be more than alive or dead.
fn has_more_states(pattern: &Pattern) -> bool {
    pattern.wander.is_some() || pattern.rule.as_ref().is_some_and(|rule| rule.states() > 2)
}

fn write_header(pattern: &Pattern, bounds: Rect, out: &mut dyn Write) -> io::Result<()> {
    let Point { x, y } = bounds.top_left() + golly_origin(pattern.topology);
    let is_bounded = pattern.topology.is_some_and(|topology| topology != Topology::Open);
    // Golly honours this line only if it comes first.
    if pattern.generation > 0 {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation)?;
    } else if is_bounded || x != 0 || y != 0 {
        writeln!(out, "#CXRLE Pos={x},{y}")?;
    }
    if let Some(state) = pattern.wander {
        wander_line::write(state, out)?;
    }
    notes::write(pattern, &HASH_PREFIXES, out)?;
    write!(out, "x = {}, y = {}", bounds.width, bounds.height)?;
    if let Some(rule) = RuleField::spell(pattern) {
        write!(out, ", rule = {rule}")?;
    }
    writeln!(out)
}
