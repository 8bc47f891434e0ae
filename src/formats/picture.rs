//! Cells drawn one character each, as boards and plaintext files have them.
//!
//! People draw with many symbols and put titles above and remarks below. The rows are found here,
//! and a line that could be a row with a slip in it is an error, never a title.

use std::io::{self, Write};

use super::{
    Fault,
    text::{filled_lines, offset},
};
use crate::life::{self, Cells, CellsBuilder, Point, Rect, Strip};

const ALIVE: Symbols = Symbols::of("oO*#1xX@");
const DEAD: Symbols = Symbols::of("+.0-_");
/// What a spreadsheet or a table puts between cells.
pub(super) const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const PADDING: Symbols = Symbols::of(" \"',;|\t");

/// A set of ASCII characters. All others count as NUL.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Symbols(u128);

impl Symbols {
    pub const fn of(text: &str) -> Self {
        let (bytes, mut set, mut index) = (text.as_bytes(), 0, 0);
        while index < bytes.len() {
            set |= 1 << if bytes[index].is_ascii() { bytes[index] } else { 0 };
            index += 1;
        }
        Self(set)
    }

    pub fn has(self, c: char) -> bool {
        c.is_ascii() && self.0 >> c as u32 & 1 == 1
    }

    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether a line of these is a row.
    fn is_row(self) -> bool {
        self.0 & !(ALIVE.0 | DEAD.0 | PADDING.0) == 0 && self.0 & !PADDING.0 != 0
    }
}

pub(super) struct Picture<'a> {
    text: &'a str,
    /// The characters of the rows.
    pub symbols: Symbols,
}

impl<'a> Picture<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut symbols, mut doubtful) = (0, 0);
        for line in filled_lines(text) {
            let own = Symbols::of(line);
            if own.is_row() {
                let is_doubtful = could_be_furniture(line) || could_be_numbers(line);
                *(if is_doubtful { &mut doubtful } else { &mut symbols }) |= own.0;
            }
        }
        // Comments, underlines and sizes are rows only if no other symbol has their meaning.
        let unmet = [ALIVE, DEAD].into_iter().filter(|meaning| symbols & meaning.0 == 0);
        let mut adopted = unmet.fold(0, |adopted, meaning| adopted | doubtful & meaning.0);
        if adopted & Symbols::of("1").0 != 0 {
            adopted &= !Symbols::of("#-x").0;
        }
        if adopted != 0 {
            symbols |= adopted | doubtful & PADDING.0;
        }
        Self { text, symbols: Symbols(symbols) }
    }

    pub fn has_dead_symbol(&self) -> bool {
        self.symbols.has_any(DEAD)
    }

    fn is_row(&self, line: &str) -> bool {
        let own = Symbols::of(line);
        own.is_row() && own.0 & !(self.symbols.0 | PADDING.0) == 0
    }

    /// Whether `line` is a comment or an underline.
    pub fn is_furniture(&self, line: &str) -> bool {
        let line = line.trim();
        line.starts_with('!')
            || (line.starts_with('#') && !self.symbols.has('#'))
            || (could_be_furniture(line) && !self.is_row(line) && !line.starts_with('#'))
    }

    /// The whole lines from the first row to the last, all of them rows, furniture or blank.
    pub fn rows(&self) -> Option<Result<&'a str, Fault>> {
        let mut rows = self.text.lines().filter(|line| self.is_row(line.trim()));
        let Some(first) = rows.next() else { return self.spoilt_row().map(Err) };
        let last = rows.next_back().unwrap_or(first);
        let (start, end) = (offset(self.text, first), offset(self.text, last) + last.len());
        let width = cells(first).count();
        let others = filled_lines(self.text).filter(|l| !l.starts_with('!') && !self.is_row(l));
        for line in others.filter(|line| cells(line).next().is_some()) {
            if self.is_rowlike(line, width) {
                return Some(Err(stray_in(line, self.symbols)));
            } else if (start..end).contains(&offset(self.text, line)) && !self.is_furniture(line) {
                let message = "there is text between the rows: a file can hold only one board";
                return Some(Err(Fault::at(line, message)));
            }
        }
        Some(Ok(&self.text[start..end]))
    }

    /// Whether a line that is not a row is too like one to be passed over.
    fn is_rowlike(&self, line: &str, width: usize) -> bool {
        let is_cells = |word: &&str| word.chars().all(|c| self.symbols.has(c));
        let all = cells(line).count();
        if words(line).filter(is_cells).map(str::len).sum::<usize>() >= (width - 1).max(2) {
            return true;
        } else if self.is_furniture(line) || line.bytes().all(|byte| byte == b'=') {
            return width > 1 && all == width && words(line).count() == width;
        }
        let known = cells(line).filter(|&(_, c)| self.symbols.has(c)).count();
        2 * known > all
            || (all == width && (2 * known == all || !line.contains(char::is_alphanumeric)))
    }

    /// Where no line is a row, the first that would be but for something else on it.
    fn spoilt_row(&self) -> Option<Fault> {
        let symbols = Symbols(ALIVE.0 | DEAD.0);
        let is_cell = |word: &&str| word.len() == 1 && word.starts_with(|c| symbols.has(c));
        let mut lines = filled_lines(self.text).filter(|line| !self.is_furniture(line));
        lines.find(|line| words(line).filter(is_cell).count() > 2).map(|l| stray_in(l, symbols))
    }

    /// Refuses a picture such as one of `X` and `O`, in which either could be the live cell.
    pub fn check_symbols(&self, rows: &str, synonyms: &str) -> Result<(), Fault> {
        for (meaning, word) in [(ALIVE, "a live"), (DEAD, "a dead")] {
            let lines = filled_lines(rows).filter(|line| !self.is_furniture(line));
            let used = (0..128).map(char::from).filter(|&c| meaning.has(c) && self.symbols.has(c));
            let same = |a: char, b: char| {
                a.eq_ignore_ascii_case(&b) || (synonyms.contains(a) && synonyms.contains(b))
            };
            if used.clone().all(|a| used.clone().all(|b| same(a, b))) {
                continue;
            }
            let mut found = lines.flat_map(|line| line.matches(|c| meaning.has(c)));
            let symbol = |text: &str| text.chars().next().unwrap_or(' ');
            let first = found.next().map_or(' ', symbol);
            if let Some(other) = found.find(|other| !same(first, symbol(other))) {
                let both = format!("{first:?} and {:?}", symbol(other));
                let advice = "use o for every live cell and + for every dead one";
                return Err(Fault::at(
                    other,
                    format!("{both} could each be {word} cell: {advice}"),
                ));
            }
        }
        Ok(())
    }
}

fn could_be_furniture(line: &str) -> bool {
    line.starts_with('#') && !Symbols::of(line).has_any(DEAD)
        || line.chars().all(|c| c == '-' || PADDING.has(c)) && line.contains('-')
}

/// `10`, `10 10` or `10x10`.
fn could_be_numbers(line: &str) -> bool {
    let is_number = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
    line.len() < 10 && line.split([' ', 'x', ',']).all(is_number)
}

fn stray_in(line: &str, symbols: Symbols) -> Fault {
    let (at, _) = cells(line).find(|&(_, c)| !symbols.has(c)).unwrap_or_default();
    Fault::stray(&line[at..], "in a row of cells")
}

/// What stands between the padding of a line.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| PADDING.has(c) || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// The characters of a line that are not padding, with their offsets.
pub(super) fn cells(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.char_indices().filter(|&(_, c)| !PADDING.has(c) && !c.is_whitespace())
}

pub(super) fn is_alive(symbol: char) -> bool {
    ALIVE.has(symbol)
}

/// Adds a row of cells, each alive or not, from `start` rightwards. Returns its length.
pub(super) fn push_row(
    cells: &mut CellsBuilder,
    start: Point,
    mut row: impl Iterator<Item = bool>,
) -> Result<usize, life::Error> {
    let mut length = 0;
    loop {
        let (x, mut bits) = (start.x + length as i64, 0);
        for (bit, alive) in (0..64).zip(row.by_ref()) {
            bits |= u64::from(alive) << bit;
            length += 1;
        }
        if bits != 0 {
            cells.push(Strip { y: start.y, x, state: 1, bits })?;
        }
        if start.x + (length as i64) < x + 64 {
            return Ok(length);
        }
    }
}

/// Writes each row of `frame` as `draw` makes it from one flag for each cell.
pub(super) fn write_rows(
    cells: &Cells,
    frame: Rect,
    out: &mut dyn Write,
    draw: impl Fn(&[bool], &mut Vec<u8>),
) -> io::Result<()> {
    let mut strips = cells.strips().iter().peekable();
    let (mut row, mut line) = (vec![false; frame.width as usize], Vec::new());
    for y in frame.y..frame.bottom() {
        row.fill(false);
        while let Some(strip) = strips.next_if(|strip| strip.y <= y) {
            strip.clipped(frame).points().for_each(|cell| row[(cell.x - frame.x) as usize] = true);
        }
        line.clear();
        draw(&row, &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
