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
    /// Both from 1.
    pub line: usize,
    pub column: usize,
    pub expected: &'static str,
    pub found: char,
    /// The part of the line round it, safe to print, and its column in that part, from 0.
    pub excerpt: (String, usize),
}

/// `sections` are the lines from the first row of each to its last.
pub fn misprint(text: &str, sections: &[RangeInclusive<usize>]) -> Option<Misprint> {
    let mut ahead = sections.iter().peekable();
    (1..).zip(text.lines()).find_map(|(number, line)| {
        while ahead.next_if(|section| *section.end() < number).is_some() {}
        let is_inside = ahead.peek().is_some_and(|section| section.contains(&number));
        let is_title = sections.len() > 1 && !is_inside;
        let (at, expected) = first_difference(line).filter(|_| !line.is_empty() && !is_title)?;
        let shown = line.chars().skip(at.saturating_sub(CONTEXT)).take(2 * CONTEXT);
        let shown = shown.map(|c| printable(&c.to_string()).pop().unwrap_or('\u{fffd}')).collect();
        let (found, excerpt) = (line.chars().nth(at)?, (shown, at.min(CONTEXT)));
        Some(Misprint { line: number, column: at + 1, expected, found, excerpt })
    })
}

/// Where a line stops being a row, and what a row would have there.
fn first_difference(line: &str) -> Option<(usize, &'static str)> {
    // All that is before a difference is ASCII, so bytes count as characters.
    let length = line.trim_end().len();
    line.bytes().enumerate().find_map(|(at, byte)| match at % 2 {
        0 if byte != b'o' && byte != b'+' => Some((at, "o or +")),
        1 if at >= length => Some((at, "the end of the line")),
        1 if byte != b' ' => Some((at, "a space")),
        _ => None,
    })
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
