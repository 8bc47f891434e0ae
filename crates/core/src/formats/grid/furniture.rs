//! What is drawn round a grid: frames, rulings, and the numbers of rows and columns.

use std::collections::BTreeSet;

use super::symbols::{cells, is_bar, is_padding, look, words};
use crate::formats::text::after;

/// A word is tested for being prose, and a row for its symbols, in this many of them.
const SAMPLED_SYMBOLS: usize = 1000;
const MAX_LABEL_DIGITS: usize = 5;
/// The longest line that is taken for a size or a count.
const MAX_NUMBERS_LENGTH: usize = 13;

/// What stands beside the cells in every row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margins {
    pub is_numbered: bool,
    /// The symbol of a frame that is not drawn with bars.
    pub side: Option<char>,
}

/// The part of a line between its margins.
pub struct Inside<'a> {
    pub text: &'a str,
    pub is_framed: bool,
}

impl Margins {
    pub fn of(lines: &[&str]) -> Self {
        let rows = lines.iter().filter(|line| !is_ruling(line) && !line.trim().is_empty());
        let labels: Vec<Option<Label>> = rows.map(|line| Label::of(line)).collect();
        let counts_up = |pair: &[Option<Label>]| match pair {
            [Some(first), Some(next)] => next.number == first.number + 1 && !has_prose(next.rest),
            _ => false,
        };
        // Two rows of digits may well start with 0 and 1, so those count only before other symbols.
        let is_before_other_symbols = |label: &Label| {
            label.number < 2
                && cells(label.rest).nth(1).is_some()
                && !label.rest.contains(['0', '1'])
        };
        let has_three = labels.windows(3).any(|three| three.windows(2).all(counts_up));
        let has_two = labels
            .windows(2)
            .any(|pair| counts_up(pair) && pair.iter().flatten().all(is_before_other_symbols));
        Self { is_numbered: has_three || has_two, side: side(lines) }
    }

    pub fn inside(self, mut line: &str) -> Inside<'_> {
        if self.is_numbered
            && let Some(Label { rest, .. }) = Label::of(line)
        {
            // The label may stand at the right end too, unless that could be a cell.
            let label = words(line).next().unwrap_or_default();
            let may_be_cell = |row: &str| matches!(label, "0" | "1") && row.contains(['0', '1']);
            line = match rest.trim_end().strip_suffix(label) {
                Some(row) if row.ends_with(is_padding) && !may_be_cell(row) => row,
                _ => rest,
            };
        }
        let is_side = |c| is_bar(c) || Some(c) == self.side;
        match line.trim().strip_prefix(is_side).and_then(|rest| rest.strip_suffix(is_side)) {
            Some(text) => Inside { text, is_framed: true },
            None => Inside { text: line, is_framed: false },
        }
    }
}

/// Whether some word has more different symbols than cells can.
fn has_prose(text: &str) -> bool {
    words(text).any(|word| word.len() > 2 && symbols_of(word).len() > 2)
}

fn symbols_of(text: &str) -> BTreeSet<char> {
    cells(text).take(SAMPLED_SYMBOLS).map(|(_, symbol)| symbol).collect()
}

/// The number or letter that starts a line, as in `3 `, `Row 3:` and `C |`.
struct Label<'a> {
    number: u32,
    /// What follows it in the line.
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start().trim_start_matches(['|', '[']).trim_start();
        let line = after(line, "row").map_or(line, str::trim_start);
        let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric())?);
        if word.len() > MAX_LABEL_DIGITS {
            return None;
        }
        Some(Self {
            number: label_value(word)?,
            rest: rest.strip_prefix([':', ')', ']']).unwrap_or(rest),
        })
    }
}

/// A number, or a letter's code, so that either counts up by one.
fn label_value(word: &str) -> Option<u32> {
    match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(letter.into()),
        _ => word.parse().ok(),
    }
}

/// The symbol of a frame such as one of `#`, which must be told from a board's own dead border.
fn side(lines: &[&str]) -> Option<char> {
    let only_symbol = |line: &str| {
        let first = cells(line).next()?.1;
        (cells(line).all(|(_, c)| c == first) && cells(line).nth(2).is_some()).then_some(first)
    };
    let (top, side) = lines.iter().enumerate().find_map(|(at, line)| {
        let side = only_symbol(line)?;
        lines.get(at + 1)?.trim().starts_with(side).then_some((at, side))
    })?;
    let height = lines[top + 1..]
        .iter()
        .position(|line| only_symbol(line) == Some(side) && !line.contains("  "))?;
    let mut symbols = BTreeSet::new();
    let mut has_blanks = false;
    for line in &lines[top + 1..][..height] {
        let inside = line.trim().strip_prefix(side)?.strip_suffix(side)?;
        has_blanks |= inside.contains("   ") && !lines[top].trim().contains("  ");
        symbols.extend(symbols_of(inside));
    }
    let has_both = symbols.len() == 2 && symbols.iter().any(|&c| look(c).is_empty());
    (!symbols.contains(&side) && (has_both || has_blanks)).then_some(side)
}

pub fn is_ruling_symbol(c: char) -> bool {
    matches!(c, '-' | '=' | '_' | '~' | '+' | '—' | '\u{2500}'..='\u{257f}')
}

/// A line such as `-----`, `+---+---+`, `|:--|:--|` or `└───┘`. One of `+` alone is dead cells.
pub fn is_ruling(line: &str) -> bool {
    let is_part = |c| is_ruling_symbol(c) || is_padding(c) || matches!(c, ':' | '/' | '\\');
    line.chars().all(is_part) && line.contains(|c| c != '+' && !is_bar(c) && is_ruling_symbol(c))
}

/// The numbers or letters of the columns: `0 1 2 3`, `8901234` or `A B C`.
pub fn is_column_header(line: &str) -> bool {
    let digits = line.trim_matches(is_padding).chars().map(|c| c.to_digit(10));
    counts_up(words(line).map(label_value)) || counts_up(digits)
}

/// Whether there are at least three values, whose last digits count up.
fn counts_up(values: impl Iterator<Item = Option<u32>>) -> bool {
    let mut last_digit = None;
    let mut count = 0;
    for value in values {
        let Some(value) = value else { return false };
        if last_digit.is_some_and(|last| value % 10 != (last + 1) % 10) {
            return false;
        }
        last_digit = Some(value % 10);
        count += 1;
    }
    count > 2
}

/// `10`, `10 10` or `10x10`, which may be a size or a count as well as a row of digits.
pub fn is_numbers(line: &str) -> bool {
    let is_number = |word: &str| !word.starts_with('0') && word.parse::<u16>().is_ok();
    let mut parts = words(line).flat_map(|word| word.split(['x', 'X'])).filter(|w| !w.is_empty());
    line.trim().len() <= MAX_NUMBERS_LENGTH
        && parts.clone().all(is_number)
        && parts.any(|word| word.len() > 1)
}
