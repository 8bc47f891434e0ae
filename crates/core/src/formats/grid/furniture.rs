//! What is drawn round a grid: frames, rulings, and the numbers of rows and columns.

use super::symbols::{Look, cells, is_bar, is_padding, look, words};
use crate::formats::text::after;

/// What stands beside the cells in every row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margins {
    pub is_numbered: bool,
    /// The symbol of a frame that is not drawn with bars.
    pub side: Option<char>,
}

impl Margins {
    pub fn of(lines: &[&str]) -> Self {
        let rows = || lines.iter().filter(|line| !is_ruling(line) && !line.trim().is_empty());
        let labels: Vec<_> = rows().map(|line| label(line)).collect();
        let counts_up = |run: &[Option<(u32, &str)>]| {
            let has_cells = |rest: &str| words(rest).all(|w| w.len() < 3 || !is_prose(w));
            run.windows(2).all(|pair| match *pair {
                [Some((first, _)), Some((next, rest))] => next == first + 1 && has_cells(rest),
                _ => false,
            })
        };
        // Two rows of digits may well start with 0 and 1.
        let has_no_digits = |run: &[Option<(u32, &str)>]| {
            run.iter().flatten().all(|&(number, rest)| {
                number < 2 && cells(rest).nth(1).is_some() && !rest.contains(['0', '1'])
            })
        };
        let is_numbered = labels.windows(3).any(counts_up)
            || labels.windows(2).any(|run| counts_up(run) && has_no_digits(run));
        Self { is_numbered, side: side(lines) }
    }

    /// What is between the margins, and whether that is inside a frame.
    pub fn inside(self, mut line: &str) -> (&str, bool) {
        if let Some((_, rest)) = self.is_numbered.then(|| label(line)).flatten() {
            let own = words(line).next().unwrap_or_default();
            let again = rest.trim_end().strip_suffix(own).filter(|rest| {
                rest.ends_with(is_padding) && !matches!(own, "0" | "1" if rest.contains(['0', '1']))
            });
            line = again.unwrap_or(rest);
        }
        let is_side = |c| is_bar(c) || Some(c) == self.side;
        match line.trim().strip_prefix(is_side).and_then(|rest| rest.strip_suffix(is_side)) {
            Some(inside) => (inside, true),
            None => (line, false),
        }
    }
}

fn is_prose(word: &str) -> bool {
    let mut letters: Vec<_> = cells(word).take(40).map(|(_, c)| c).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() > 2
}

/// The number or letter that starts a line, as in `3 `, `Row 3:` and `C |`, and what follows it.
fn label(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start().trim_start_matches(['|', '[']).trim_start();
    let line = after(line, "row").map_or(line, str::trim_start);
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric())?);
    let number = match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => letter.into(),
        digits if digits.len() <= 5 => word.parse().ok()?,
        _ => return None,
    };
    let unmarked = rest.strip_prefix([':', ')', ']']);
    Some((number, unmarked.unwrap_or(rest)))
}

/// The symbol of a frame such as one of `#`, which must be told from a board's own dead border.
fn side(lines: &[&str]) -> Option<char> {
    let only = |line: &str| {
        let first = cells(line).next()?.1;
        (cells(line).all(|(_, c)| c == first) && cells(line).nth(2).is_some()).then_some(first)
    };
    let (top, side) = lines.iter().enumerate().find_map(|(at, line)| {
        let side = only(line)?;
        lines.get(at + 1)?.trim().starts_with(side).then_some((at, side))
    })?;
    let height = lines[top + 1..]
        .iter()
        .position(|line| only(line) == Some(side) && !line.contains("  "))?;
    let (mut symbols, mut has_blanks) = (Vec::new(), false);
    for line in &lines[top + 1..][..height] {
        let inside = line.trim().strip_prefix(side)?.strip_suffix(side)?;
        has_blanks |= inside.contains("   ") && !lines[top].trim().contains("  ");
        for (_, symbol) in cells(inside).take(1000) {
            if !symbols.contains(&symbol) {
                symbols.push(symbol);
            }
        }
    }
    let has_both = symbols.len() == 2 && symbols.iter().any(|&c| look(c) <= Look::Hollow);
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
    let value = |word: &str| match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(letter.into()),
        _ => word.parse::<u32>().ok(),
    };
    let counts_up = |mut values: &mut dyn Iterator<Item = Option<u32>>| {
        let first = values.next().flatten();
        let count = Iterator::try_fold(&mut values, (first?, 1), |(last, count), value| {
            let value = value.filter(|&value| value % 10 == (last + 1) % 10)?;
            Some((value.min(u32::MAX - 1), count + 1))
        });
        count.filter(|&(_, count)| count > 2)
    };
    counts_up(&mut words(line).map(|word| value(word).filter(|&n| n < u32::MAX))).is_some()
        || counts_up(&mut line.trim_matches(is_padding).chars().map(|c| c.to_digit(10))).is_some()
}

/// `10`, `10 10` or `10x10`, which may be a size or a count as well as a row of digits.
pub fn is_numbers(line: &str) -> bool {
    let is_number = |word: &str| !word.starts_with('0') && word.parse::<u16>().is_ok();
    let mut parts = words(line).flat_map(|word| word.split(['x', 'X'])).filter(|w| !w.is_empty());
    line.trim().len() < 14 && parts.clone().all(is_number) && parts.any(|word| word.len() > 1)
}
