//! A printout's boards, at one bit a cell.

use crate::life::{self, Cells, Progress, Size};

/// Rows of cells, with nothing between them.
#[derive(Default)]
pub struct Bits {
    words: Vec<u64>,
    pub length: usize,
}

impl Bits {
    pub fn extend(&mut self, row: &[bool]) {
        self.words.resize((self.length + row.len()).div_ceil(64), 0);
        for (at, &alive) in (self.length..).zip(row) {
            self.words[at / 64] |= u64::from(alive) << (at % 64);
        }
        self.length += row.len();
    }

    fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 == 1
    }
}

/// Boards of one size that follow each other.
#[derive(Clone, Copy)]
pub struct Boards<'a> {
    pub bits: &'a Bits,
    /// Where the first starts in `bits`.
    pub start: usize,
    pub size: Size,
    pub count: usize,
    /// Whether they leave a cycle after going round it twice, which no step can make them do.
    pub is_erratic: bool,
}

impl Boards<'_> {
    pub fn area(self) -> usize {
        self.size.width() * self.size.height()
    }

    /// Whether each cell of a board is alive, in row-major order.
    pub fn board(self, index: usize) -> impl Iterator<Item = bool> {
        let start = self.start + index * self.area();
        (start..start + self.area()).map(move |at| self.bits.get(at))
    }

    pub fn cells(self, index: usize) -> Cells {
        let cells = self.size.rect().points().zip(self.board(index));
        cells.filter_map(|(cell, alive)| alive.then_some(cell)).collect()
    }

    pub fn are_same(self, first: usize, second: usize) -> bool {
        self.board(first).eq(self.board(second))
    }

    /// The boards that say anything new. Where the rest only repeat a cycle, a program that has
    /// printed the cycle twice will print them too.
    pub async fn without_repeats(self, progress: &Progress) -> Result<Self, life::Error> {
        // Brent's search, which goes on past a cycle that does not last.
        let (mut anchor, mut period) = (0, None);
        for index in 1..self.count {
            match period {
                Some(length) if self.are_same(index, index - length) => {}
                Some(length) if index >= anchor + 2 * length + 2 => {
                    return Ok(Self { count: index + 1, is_erratic: true, ..self });
                }
                Some(_) => (anchor, period) = (index, None),
                None if self.are_same(index, anchor) => period = Some(index - anchor),
                None if index > 2 * anchor => anchor = index,
                None => {}
            }
            if index.is_multiple_of(1 + 100_000 / self.area()) {
                progress.yield_if_due().await?;
            }
        }
        // The first board may be the start, which no step made.
        let count = period.map_or(self.count, |period| self.count.min(anchor + 2 * period + 2));
        Ok(Self { count, ..self })
    }
}
