//! Run-length encoded cells, as RLE and MCell files hold them: `3o2b$` and `2.3A$`.

use std::{
    borrow::Borrow,
    io::{self, Write},
};

use super::{
    Fault, ReadOptions,
    limits::most_strips,
    rule_field::{RuleField, States},
};
use crate::life::{self, COORDINATE_LIMIT, Cells, CellsBuilder, MAX_STRIPS, Point, Size, Strip};

/// `A` to `X` are the states 1 to 24, and each step of a prefix letter adds as many.
const LETTERS: u32 = 24;
const LINE_WIDTH: usize = 70;

/// The class of each byte: for a digit from 1 to 9 its value, and otherwise the flags below.
const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut digit = 1;
    while digit <= 9 {
        classes[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    classes[b'b' as usize] = SYMBOL;
    classes[b'o' as usize] = SYMBOL | ALIVE;
    classes
};
const SYMBOL: u8 = 16;
const ALIVE: u8 = 32;
const OTHER: u8 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Rle,
    /// Two-state RLE that has been put in capitals.
    UpperCaseRle,
    MCell,
}

/// What is known about some runs before they are read.
#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    pub dialect: Dialect,
    pub field: &'a RuleField,
    /// Where the first cell goes.
    pub corner: Point,
    /// The length of the text, which sets how many cells it may hold.
    pub bytes: usize,
}

/// Turns runs into cells, a line at a time.
pub(super) struct Decoder {
    dialect: Dialect,
    states: States,
    is_on_board: bool,
    cells: CellsBuilder,
    /// The column in which each row starts.
    left: i64,
    /// The next cell.
    at: Point,
    /// The digits read so far, which a line break or a space does not end.
    count: Option<u64>,
    /// Whether it stopped at too many cells.
    is_full: bool,
}

impl Decoder {
    /// The cells of the lines that `feed` gives to a decoder, and whatever `feed` returns.
    ///
    /// `feed` may be called several times: where there are very many cells they are counted before
    /// they are kept, so that a refusal takes little memory.
    pub fn decode<T>(
        runs: Runs,
        options: ReadOptions,
        mut feed: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<(Cells, T), Fault> {
        let decoder_into = |cells| Self {
            dialect: runs.dialect,
            states: runs.field.states(options),
            is_on_board: runs.field.topology.is_some_and(|grid| grid.size().is_some()),
            cells,
            left: runs.corner.x,
            at: runs.corner,
            count: None,
            is_full: false,
        };
        let room_for = |strips| CellsBuilder::under_cap(strips, options.cap_mib());

        let mut decoder = decoder_into(room_for(MAX_STRIPS));
        let mut found = feed(&mut decoder);
        if decoder.is_full {
            let most = most_strips(runs.bytes);
            decoder = decoder_into(room_for(most).only_counting());
            feed(&mut decoder)?;
            decoder = decoder_into(room_for(most));
            found = feed(&mut decoder);
        }
        let found = found?;
        Ok((decoder.cells.finish(), found))
    }

    /// Reads up to the end of `line`, or up to a `!`, in which case it returns what follows.
    pub fn line<'a>(&mut self, line: &'a str) -> Result<Option<&'a str>, Fault> {
        let mut rest = line;
        loop {
            if self.dialect == Dialect::Rle && self.count.is_none() {
                let bytes_read = self.short_runs(rest.as_bytes());
                rest = &rest[bytes_read.map_err(|error| self.limit(rest, error))?..];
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
        // The live cells so far, and how many columns they span.
        let mut bits = 0u64;
        let mut filled = 0u64;
        let mut count = 0u64;
        let mut bytes_read = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            let class = CLASSES[usize::from(byte)];
            if class == OTHER || filled + count >= 63 {
                break;
            }
            // Multiplying by a `bool` chooses between a value and 0. A digit makes a run of 0 cells.
            let is_symbol = class & SYMBOL != 0;
            let run = count.max(1) * u64::from(is_symbol);
            let run_bits = (1 << run) - 1;
            bits |= (run_bits * u64::from(class & ALIVE != 0)) << filled;
            filled += run;
            count = (count * 10 + u64::from(class)) * u64::from(!is_symbol);
            bytes_read = std::hint::select_unpredictable(is_symbol, index + 1, bytes_read);
        }
        if bits != 0 {
            self.cells.push(Strip { y: self.at.y, x: self.at.x, state: 1, bits })?;
        }
        self.at.x = moved(self.at.x, filled)?;
        Ok(bytes_read)
    }

    /// Reads one digit, space or symbol, and returns its length in bytes.
    fn item(&mut self, text: &str) -> Result<usize, Fault> {
        let limit = |error| Fault::limit(text, error);
        let first = text.chars().next().unwrap_or(' ');
        if let Some(digit) = first.to_digit(10) {
            let tens = self.count.unwrap_or(0).saturating_mul(10);
            self.count = Some(tens.saturating_add(digit.into()));
            return Ok(1);
        }
        if first.is_whitespace() {
            return Ok(first.len_utf8());
        }
        let count = self.count.take().unwrap_or(1);
        if count == 0 {
            return Err(Fault::at(
                text,
                "a count of 0 means different things to different programs",
            ));
        }
        if first == '$' {
            self.at = Point::new(self.left, moved(self.at.y, count).map_err(limit)?);
            return Ok(1);
        }
        let (state, length) =
            self.state(text).ok_or_else(|| Fault::stray(text, "among the cells"))?;
        let state = match u8::try_from(state) {
            Ok(state) if state <= self.states.top => state,
            _ if self.dialect == Dialect::MCell => 1,
            _ => return Err(Fault::at(text, self.states.lacks(state))),
        };
        let end = moved(self.at.x, count).map_err(limit)?;
        if state != 0 {
            if self.is_on_board && count > Size::MAX_SIDE {
                let why = format!("a run of {count} cells is wider than any board");
                return Err(Fault::at(text, why));
            }
            self.cells.push_run(self.at, count, state).map_err(|error| self.limit(text, error))?;
        }
        self.at.x = end;
        Ok(length)
    }

    /// The state whose symbol starts `text`, and the symbol's length.
    fn state(&self, text: &str) -> Option<(u32, usize)> {
        let letter = |byte: u8| u32::from(byte - b'A') + 1;
        let prefixed = |steps: u8, byte| (LETTERS * (u32::from(steps) + 1) + letter(byte), 2);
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

/// An upper bound on the bytes that [`encode`] writes.
pub(super) fn most_bytes(cells: &Cells) -> u64 {
    /// Two counts of 19 digits with their symbols: the rows and the columns to skip.
    const SKIP_BYTES: u64 = 42;
    /// A line ends early if the next count does not fit, but is never shorter than this.
    const SHORTEST_LINE: u64 = 50;
    let symbol_bytes = if u32::from(cells.top_state()) > LETTERS { 2 } else { 1 };
    let places = places(cells).count() as u64;
    let bytes = places * (64 * symbol_bytes + SKIP_BYTES) + "!\n".len() as u64;
    let line_breaks = bytes / SHORTEST_LINE + 1;
    bytes + line_breaks
}

/// The strips that cover the same 64 cells, which is one for each state that is there.
fn places(cells: &Cells) -> impl Iterator<Item = &[Strip]> {
    cells.strips().chunk_by(|a, b| a.y == b.y && a.x == b.x)
}

/// Writes an RLE body whose top left cell is `corner`. The cells come in `bands`, from the top down.
pub(super) fn encode(
    bands: impl IntoIterator<Item = impl Borrow<Cells>>,
    corner: Point,
    is_multistate: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = Encoder {
        out,
        is_multistate,
        line: Vec::new(),
        run: Run::default(),
        left: corner.x,
        at: corner,
    };
    for band in bands {
        for strips in places(band.borrow()) {
            encoder.place(strips)?;
        }
    }
    encoder.end_run()?;
    encoder.item(1, b"!")?;
    encoder.line.push(b'\n');
    encoder.out.write_all(&encoder.line)
}

struct Encoder<'a> {
    out: &'a mut dyn Write,
    is_multistate: bool,
    line: Vec<u8>,
    /// The run that the next strip may continue.
    run: Run,
    /// The column in which each row starts.
    left: i64,
    /// The cell after the last one that has been encoded.
    at: Point,
}

#[derive(Default)]
struct Run {
    state: u8,
    length: u64,
}

impl Encoder<'_> {
    /// Encodes the strips that cover the same 64 cells.
    fn place(&mut self, strips: &[Strip]) -> io::Result<()> {
        let Strip { x, y, .. } = strips[0];
        if y > self.at.y {
            self.end_run()?;
            self.item((y - self.at.y) as u64, b"$")?;
            self.at = Point::new(self.left, y);
        }
        let mut unwritten = strips.iter().fold(0, |bits, strip| bits | strip.bits);
        while unwritten != 0 {
            let start = unwritten.trailing_zeros();
            let holds_start = |strip: &&Strip| strip.bits >> start & 1 == 1;
            let strip = strips.iter().find(holds_start).unwrap_or(&strips[0]);
            let length = (strip.bits >> start).trailing_ones();
            unwritten &= u64::MAX.unbounded_shl(start + length);
            let gap = x + i64::from(start) - self.at.x;
            self.extend(0, gap as u64)?;
            self.extend(strip.state, length.into())?;
            self.at.x = x + i64::from(start + length);
        }
        Ok(())
    }

    fn extend(&mut self, state: u8, length: u64) -> io::Result<()> {
        if length > 0 && state != self.run.state {
            self.end_run()?;
            self.run.state = state;
        }
        self.run.length += length;
        Ok(())
    }

    fn end_run(&mut self) -> io::Result<()> {
        let Run { state, length } = std::mem::take(&mut self.run);
        let letter = |state: u8| b'A' + (state - 1) % LETTERS as u8;
        // State 25 is `pA`.
        let prefix = |state: u8| b'p' + (state - 1) / LETTERS as u8 - 1;
        match (state, self.is_multistate) {
            _ if length == 0 => Ok(()),
            (0, false) => self.item(length, b"b"),
            (_, false) => self.item(length, b"o"),
            (0, true) => self.item(length, b"."),
            (1..=24, true) => self.item(length, &[letter(state)]),
            (_, true) => self.item(length, &[prefix(state), letter(state)]),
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
