//! Run-length encoded cells, as RLE and MCell files hold them: `3o2b$` and `2.3A$`.

use std::io::{self, Write};

use super::{Fault, ReadOptions, limits::most_strips, rule_field::RuleField};
use crate::life::{self, COORDINATE_LIMIT, Cells, CellsBuilder, MAX_STRIPS, Point, Size, Strip};

/// `A` to `X` are the states 1 to 24, and each step of a prefix letter adds as many.
const LETTERS: u32 = 24;
const LINE_WIDTH: usize = 70;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rle,
    /// Two-state RLE that has been put in capitals.
    UpperCaseRle,
    MCell,
}

/// Turns runs into cells, a line at a time.
pub(super) struct Decoder {
    dialect: Dialect,
    field: RuleField,
    cells: CellsBuilder,
    left: i64,
    /// The next cell.
    at: Point,
    /// The digits read so far, which a line break or a space does not end.
    count: Option<u64>,
    /// Whether it stopped at too many cells.
    is_full: bool,
}

impl Decoder {
    /// The cells of a text of `length` bytes, whose lines `feed` gives to a decoder, and what else
    /// `feed` finds. It may be called several times: where there are very many cells they are
    /// counted before they are kept, so that a refusal takes little memory.
    pub fn decode<T>(
        (dialect, field, corner): (Dialect, &RuleField, Point),
        length: usize,
        options: ReadOptions,
        mut feed: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<(Cells, T), Fault> {
        let mut pass = |cells| {
            let mut decoder = Self {
                dialect,
                field: field.clone(),
                cells,
                left: corner.x,
                at: corner,
                count: None,
                is_full: false,
            };
            (feed(&mut decoder), decoder)
        };
        let holding = |most| CellsBuilder::under_cap(most, options.cap_mib());
        let (mut found, mut decoder) = pass(holding(MAX_STRIPS));
        if decoder.is_full {
            drop(decoder);
            pass(holding(most_strips(length)).only_counting()).0?;
            (found, decoder) = pass(holding(most_strips(length)));
        }
        found.map(|found| (decoder.cells.finish(), found))
    }

    /// Reads up to the end of `line`, or up to a `!`, in which case it returns what follows.
    pub fn line<'a>(&mut self, line: &'a str) -> Result<Option<&'a str>, Fault> {
        let mut rest = line;
        loop {
            if self.dialect == Dialect::Rle && self.count.is_none() {
                let read = self.short_runs(rest.as_bytes()).map_err(|e| self.limit(rest, e))?;
                rest = &rest[read..];
            }
            match rest.as_bytes().first() {
                None => return Ok(None),
                Some(b'!') => return Ok(Some(&rest[1..])),
                Some(_) => rest = &rest[self.item(rest)?..],
            }
        }
    }

    fn limit(&mut self, culprit: &str, error: life::Error) -> Fault {
        self.is_full = error == life::Error::TooManyCells;
        Fault::limit(culprit, error)
    }

    /// Reads as many `b` and `o` runs as fit one strip, and returns their length in bytes.
    ///
    /// This is nearly all of a soup's file. Digits, `b` and `o` follow each other at random there,
    /// so the loop tells them apart by arithmetic instead of by branches.
    fn short_runs(&mut self, bytes: &[u8]) -> Result<usize, life::Error> {
        const fn class(byte: u8) -> u8 {
            match byte {
                b'1'..=b'9' => byte - b'0',
                b'b' => SYMBOL,
                b'o' => SYMBOL | ALIVE,
                _ => OTHER,
            }
        }
        const SYMBOL: u8 = 16;
        const ALIVE: u8 = 32;
        const OTHER: u8 = 64;
        const CLASSES: [u8; 256] = {
            let (mut classes, mut byte) = ([0; 256], 0);
            while byte < 256 {
                classes[byte] = class(byte as u8);
                byte += 1;
            }
            classes
        };
        let (mut bits, mut filled, mut count, mut read) = (0u64, 0u64, 0u64, 0);
        for (index, &byte) in bytes.iter().enumerate() {
            let class = CLASSES[usize::from(byte)];
            if class == OTHER || filled + count >= 63 {
                break;
            }
            let is_symbol = class & SYMBOL != 0;
            let run = count.max(1) * u64::from(is_symbol);
            bits |= (((1 << run) - 1) * u64::from(class & ALIVE != 0)) << filled;
            filled += run;
            count = (count * 10 + u64::from(class)) * u64::from(!is_symbol);
            read = std::hint::select_unpredictable(is_symbol, index + 1, read);
        }
        if bits != 0 {
            self.cells.push(Strip { y: self.at.y, x: self.at.x, state: 1, bits })?;
        }
        self.at.x = moved(self.at.x, filled)?;
        Ok(read)
    }

    /// Reads one digit, space or symbol, and returns its length in bytes.
    fn item(&mut self, text: &str) -> Result<usize, Fault> {
        let limit = |error| Fault::limit(text, error);
        let first = text.chars().next().unwrap_or(' ');
        if let Some(digit) = first.to_digit(10) {
            let tens = self.count.unwrap_or(0).saturating_mul(10);
            self.count = Some(tens.saturating_add(digit.into()));
            return Ok(1);
        } else if first.is_whitespace() {
            return Ok(first.len_utf8());
        }
        let count = self.count.take().unwrap_or(1);
        if count == 0 {
            return Err(Fault::at(
                text,
                "a count of 0 means different things to different programs",
            ));
        } else if first == '$' {
            self.at = Point::new(self.left, moved(self.at.y, count).map_err(limit)?);
            return Ok(1);
        }
        let (state, length) =
            self.state(text).ok_or_else(|| Fault::stray(text, "among the cells"))?;
        let state = match u8::try_from(state) {
            Ok(state) if state <= self.field.top_state() => state,
            _ if self.dialect == Dialect::MCell => 1,
            _ => return Err(Fault::at(text, self.field.lacks(state))),
        };
        let end = moved(self.at.x, count).map_err(limit)?;
        if state != 0
            && count > Size::MAX_SIDE
            && self.field.topology.is_some_and(|grid| grid.size().is_some())
        {
            return Err(Fault::at(text, format!("a run of {count} cells is wider than any board")));
        } else if state != 0 {
            self.cells.push_run(self.at, count, state).map_err(|error| self.limit(text, error))?;
        }
        self.at.x = end;
        Ok(length)
    }

    /// The state whose symbol starts `text`, and the symbol's length.
    fn state(&self, text: &str) -> Option<(u32, usize)> {
        let letter = |byte: u8| u32::from(byte - b'A') + 1;
        let prefixed = |prefix: u8, byte| (LETTERS * (u32::from(prefix) + 1) + letter(byte), 2);
        Some(match (self.dialect, text.as_bytes()) {
            (Dialect::MCell, &[prefix @ b'a'..=b'j', byte @ b'A'..=b'X', ..]) => {
                prefixed(prefix - b'a', byte)
            }
            (Dialect::Rle, &[prefix @ b'p'..=b'y', byte @ b'A'..=b'X', ..]) => {
                prefixed(prefix - b'p', byte)
            }
            (_, [b'.' | b'b', ..]) | (Dialect::UpperCaseRle, [b'B', ..]) => (0, 1),
            (_, [b'o'..=b'y' | b'*', ..]) | (Dialect::UpperCaseRle, [b'O' | b'X' | b'Y', ..]) => {
                (1, 1)
            }
            (_, &[byte @ b'A'..=b'X', ..]) => (letter(byte), 1),
            _ => return None,
        })
    }
}

fn moved(coordinate: i64, distance: u64) -> Result<i64, life::Error> {
    let moved = coordinate.checked_add_unsigned(distance);
    moved.filter(|&moved| moved <= COORDINATE_LIMIT).ok_or(life::Error::Coordinates)
}

/// At least the bytes that [`encode`] writes.
pub(super) fn most_bytes(cells: &Cells) -> u64 {
    let symbol = if u32::from(cells.top_state()) > LETTERS { 2 } else { 1 };
    let places = cells.strips().chunk_by(|a, b| (a.y, a.x) == (b.y, b.x)).count() as u64;
    // Each place may follow two counts of 19 digits, and a line that ends early is still 50 long.
    (places * (64 * symbol + 42) + 2) * 51 / 50 + 1
}

/// Writes `cells` as an RLE body whose top-left cell is `corner`.
pub(super) fn encode(
    cells: &Cells,
    corner: Point,
    multistate: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = Encoder { out, multistate, line: Vec::new(), run: (0, 0) };
    let mut at = corner;
    for strips in cells.strips().chunk_by(|a, b| (a.y, a.x) == (b.y, b.x)) {
        let Strip { x, y, .. } = strips[0];
        if y > at.y {
            encoder.end_run()?;
            encoder.item((y - at.y) as u64, b"$")?;
            at = Point::new(corner.x, y);
        }
        let mut left = strips.iter().fold(0, |bits, strip| bits | strip.bits);
        while left != 0 {
            let start = left.trailing_zeros();
            let strip =
                strips.iter().find(|strip| strip.bits >> start & 1 == 1).unwrap_or(&strips[0]);
            let length = (strip.bits >> start).trailing_ones();
            left &= u64::MAX.unbounded_shl(start + length);
            encoder.extend(0, (x + i64::from(start) - at.x) as u64)?;
            encoder.extend(strip.state, length.into())?;
            at.x = x + i64::from(start + length);
        }
    }
    encoder.end_run()?;
    encoder.item(1, b"!")?;
    encoder.line.push(b'\n');
    encoder.out.write_all(&encoder.line)
}

struct Encoder<'a> {
    out: &'a mut dyn Write,
    multistate: bool,
    line: Vec<u8>,
    /// The state and length of a run that the next strip may continue.
    run: (u8, u64),
}

impl Encoder<'_> {
    fn extend(&mut self, state: u8, length: u64) -> io::Result<()> {
        if length > 0 && state != self.run.0 {
            self.end_run()?;
            self.run.0 = state;
        }
        self.run.1 += length;
        Ok(())
    }

    fn end_run(&mut self) -> io::Result<()> {
        let (state, length) = std::mem::take(&mut self.run);
        let letter = |state: u8| b'A' + (state - 1) % LETTERS as u8;
        match (state, self.multistate) {
            _ if length == 0 => Ok(()),
            (0, false) => self.item(length, b"b"),
            (_, false) => self.item(length, b"o"),
            (0, true) => self.item(length, b"."),
            (1..=24, true) => self.item(length, &[letter(state)]),
            (_, true) => self.item(length, &[b'o' + (state - 1) / LETTERS as u8, letter(state)]),
        }
    }

    #[inline]
    fn item(&mut self, count: u64, symbol: &[u8]) -> io::Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend_from_slice(symbol);
        if self.line.len() > LINE_WIDTH {
            self.line.insert(start, b'\n');
            self.out.write_all(&self.line[..=start])?;
            self.line.drain(..=start);
        }
        Ok(())
    }
}
