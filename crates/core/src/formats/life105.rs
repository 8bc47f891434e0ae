//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.

use super::{
    Draft, Fault, ReadOptions,
    notes::tagged,
    picture::push_row,
    rule_field::RuleField,
    text::{after_signature, filled_lines, point},
};
use crate::life::{CellsBuilder, Point, Rule, Shape};

pub(super) fn read(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    after_signature(text, &["#Life", "1.05"]).map(|text| read_blocks(text, options))
}

/// Older files have no signature, only their `#P` lines.
pub(super) fn read_unsigned(text: &str, options: ReadOptions) -> Option<Result<Draft, Fault>> {
    let mut notes = filled_lines(text).take_while(|line| line.starts_with('#'));
    let has_block = notes.any(|line| matches!(tagged(line), (Some('P'), _)));
    has_block.then(|| read_blocks(text, options))
}

fn read_blocks(text: &str, options: ReadOptions) -> Result<Draft, Fault> {
    let mut draft = Draft::default();
    let mut cells = CellsBuilder::default();
    let mut at = Point::ZERO;
    for line in filled_lines(text) {
        if !line.starts_with('#') {
            if let Some(stray) = line.find(|c| !".*oO".contains(c)) {
                return Err(Fault::stray(&line[stray..], "in a row of . and *"));
            }
            push_row(&mut cells, at, line.bytes().map(|cell| cell != b'.'))
                .map_err(|error| Fault::limit(line, error))?;
            at.y += 1;
        } else if let (Some('P'), position) = tagged(line) {
            let position = position.trim();
            if !position.is_empty() {
                let gap = position.find(char::is_whitespace).unwrap_or(position.len());
                let (x, y) = position.split_at(gap);
                at = point(x, y)?;
            }
        } else {
            hash_line(line, &mut draft, options)?;
        }
    }
    draft.shape = Shape::Cells(cells.finish());
    Ok(draft)
}

/// Takes in a rule or a note. A bare `#N` means the normal rule.
pub(super) fn hash_line(line: &str, draft: &mut Draft, options: ReadOptions) -> Result<(), Fault> {
    match tagged(line) {
        (Some('N'), "") => {
            draft.field = RuleField { rule: Some(Rule::LIFE), ..RuleField::default() }
        }
        (Some('R'), rule) => draft.set_rule(rule, options)?,
        _ => draft.note(line),
    }
    Ok(())
}
