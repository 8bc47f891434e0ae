//! A printout's boards, at one bit a cell.

use crate::life::{self, Cells, Progress, Size};

/// About a millisecond's work.
const CELLS_A_SLICE: usize = 100_000;

/// Rows of cells, with nothing between them.
#[derive(Clone, Default)]
pub struct Bits {
    words: Vec<u64>,
    pub length: usize,
    /// Whether a set bit is a dead cell.
    pub is_inverted: bool,
}

impl Bits {
    pub fn extend(&mut self, row: &[bool]) {
        self.words.resize((self.length + row.len()).div_ceil(64), 0);
        for (at, &alive) in (self.length..).zip(row) {
            self.words[at / 64] |= u64::from(alive) << (at % 64);
        }
        self.length += row.len();
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.length == other.length && (0..self.length).all(|at| self.get(at) == other.get(at))
    }

    fn get(&self, at: usize) -> bool {
        let is_set = (self.words[at / 64] >> (at % 64)) & 1 == 1;
        is_set != self.is_inverted
    }
}

/// Boards of one size that follow each other.
#[derive(Clone, Copy)]
pub struct Boards<'a> {
    bits: &'a Bits,
    first_bit: usize,
    pub size: Size,
    pub count: usize,
    /// How many printed boards come before the first, and only echo it.
    echoes: usize,
    /// Whether each board after the first is printed twice: as a step's result, and as the next
    /// step's start.
    is_doubled: bool,
    /// Whether they leave a cycle after going round it twice, which no step can make them do.
    pub is_erratic: bool,
}

impl<'a> Boards<'a> {
    pub fn new(bits: &'a Bits, first_bit: usize, size: Size, count: usize) -> Self {
        Self { bits, first_bit, size, count, echoes: 0, is_doubled: false, is_erratic: false }
    }

    pub fn area(self) -> usize {
        self.size.width() * self.size.height()
    }

    /// How many printed boards come before this one, repeats included.
    pub fn position(self, index: usize) -> usize {
        self.echoes + if self.is_doubled { (2 * index).saturating_sub(1) } else { index }
    }

    /// Whether each cell of a board is alive, in row-major order.
    pub fn board(self, index: usize) -> impl Iterator<Item = bool> {
        let start = self.first_bit + self.position(index) * self.area();
        (start..start + self.area()).map(move |at| self.bits.get(at))
    }

    pub fn cells(self, index: usize) -> Cells {
        let cells = self.size.rect().points().zip(self.board(index));
        cells.filter_map(|(cell, alive)| alive.then_some(cell)).collect()
    }

    pub fn are_same(self, first: usize, second: usize) -> bool {
        self.board(first).eq(self.board(second))
    }

    pub fn without_first(self) -> Self {
        Self { echoes: self.echoes + 1, count: self.count - 1, ..self }
    }

    pub fn without_last(self) -> Self {
        Self { count: self.count - 1, ..self }
    }

    /// One of each pair, if each board after the first is printed twice.
    pub fn without_doubles(self) -> Option<Self> {
        let mut copies = (2..self.count).step_by(2);
        let is_doubled = copies.all(|copy| self.are_same(copy - 1, copy));
        is_doubled.then_some(Self { is_doubled, count: self.count / 2 + 1, ..self })
    }

    /// The boards that say anything new. Where the rest only repeat a cycle, a program that has
    /// printed the cycle twice will print them too.
    pub async fn until_cycle(self, progress: &Progress) -> Result<Self, life::Error> {
        // This is Brent's search for a cycle, except that it goes on past one that does not last.
        let mut anchor = 0;
        let mut period = None;
        // Two more, because the first board may be the start, which no step made.
        let after_two_rounds = |anchor: usize, period: usize| anchor + 2 * period + 2;
        for index in 1..self.count {
            match period {
                Some(length) if self.are_same(index, index - length) => {}
                Some(length) if index >= after_two_rounds(anchor, length) => {
                    return Ok(Self { count: index + 1, is_erratic: true, ..self });
                }
                Some(_) => {
                    anchor = index;
                    period = None;
                }
                None if self.are_same(index, anchor) => period = Some(index - anchor),
                None if index > 2 * anchor => anchor = index,
                None => {}
            }
            if index.is_multiple_of(1 + CELLS_A_SLICE / self.area()) {
                progress.yield_if_due().await?;
            }
        }
        let needed = period.map_or(self.count, |period| after_two_rounds(anchor, period));
        Ok(Self { count: self.count.min(needed), ..self })
    }
}
