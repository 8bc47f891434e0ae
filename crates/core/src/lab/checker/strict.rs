//! The homework's exact format: `o` and `+`, one space between cells, and no headings.
//!
//! The homework does not say what stands between boards, so empty lines are free. So are the titles
//! between several sections, which come from `main`.

use std::{fmt, ops::RangeInclusive};

use crate::formats::printable;

/// The characters of a long line that are shown on each side of the culprit.
const CONTEXT: usize = 36;

/// The first character that is not in the format. Its `Display` is a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misprint {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    pub expected: &'static str,
    pub found: char,
    /// The part of the line round the character, safe to print.
    pub excerpt: String,
    /// How many characters of the excerpt come before it.
    pub excerpt_offset: usize,
}

/// `sections` are the lines from the first row of each section to its last.
pub fn misprint(text: &str, sections: &[RangeInclusive<usize>]) -> Option<Misprint> {
    for (number, line) in (1..).zip(text.lines()) {
        let next_section = sections.partition_point(|section| *section.end() < number);
        let is_inside = sections.get(next_section).is_some_and(|lines| lines.contains(&number));
        let is_title = sections.len() > 1 && !is_inside;
        if !is_title && let Some((at, expected)) = first_difference(line) {
            let shown = line.chars().skip(at.saturating_sub(CONTEXT)).take(2 * CONTEXT);
            return Some(Misprint {
                line: number,
                column: at + 1,
                expected,
                found: line.chars().nth(at)?,
                excerpt: shown.map(safe_to_print).collect(),
                excerpt_offset: at.min(CONTEXT),
            });
        }
    }
    None
}

/// Always one character, so that a mark under the excerpt stays in its place.
fn safe_to_print(character: char) -> char {
    printable(&character.to_string()).pop().unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Where a line stops being a row, and what a row would have there.
fn first_difference(line: &str) -> Option<(usize, &'static str)> {
    // All that is before a difference is ASCII, so bytes count as characters.
    let length = line.trim_end().len();
    for (at, byte) in line.bytes().enumerate() {
        let is_cell = at % 2 == 0;
        if is_cell && byte != b'o' && byte != b'+' {
            return Some((at, "o or +"));
        } else if !is_cell && at >= length {
            return Some((at, "the end of the line"));
        } else if !is_cell && byte != b' ' {
            return Some((at, "a space"));
        }
    }
    None
}

impl fmt::Display for Misprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, expected, .. } = self;
        let found = match self.found {
            ' ' => "a space".into(),
            '\t' => "a tab".into(),
            other => format!("{other:?}"),
        };
        write!(
            f,
            "The format is wrong at line {line}, column {column}: expected {expected}, not {found}."
        )
    }
}
