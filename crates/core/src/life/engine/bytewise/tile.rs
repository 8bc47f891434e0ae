//! A square of cells, a byte each.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::life::{MAX_AGE, Point, Rect, engine::Summary};
use crate::wire;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tile {
    pub square: Rect,
    #[serde(with = "wire::raw")]
    pub states: Vec<u8>,
    /// The ages when the clock read `aged_at`. Empty if they were all 1 then.
    #[serde(with = "wire::raw")]
    ages: Vec<u8>,
    aged_at: u64,
    #[serde(skip)]
    summary: OnceLock<Summary>,
}

impl Tile {
    pub fn new(square: Rect, clock: u64) -> Self {
        let states = vec![0; square.area() as usize];
        Self { square, states, ages: Vec::new(), aged_at: clock, summary: OnceLock::new() }
    }

    /// A tile with these rows of states, and without ages.
    pub fn of_rows<'a>(square: Rect, rows: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut states = Vec::with_capacity(square.area() as usize);
        for row in rows {
            states.extend_from_slice(row);
        }
        Self { square, states, ages: Vec::new(), aged_at: 0, summary: OnceLock::new() }
    }

    pub fn index(&self, cell: Point) -> usize {
        ((cell.y - self.square.y) * self.square.width + cell.x - self.square.x) as usize
    }

    /// The states of each row of `part`, which lies in this tile.
    pub fn rows(&self, part: Rect) -> impl Iterator<Item = &[u8]> {
        let rows = self.states[self.index(part.top_left())..].chunks(self.square.width as usize);
        rows.take(part.height as usize).map(move |row| &row[..part.width as usize])
    }

    pub fn rows_mut(&mut self, part: Rect) -> impl Iterator<Item = &mut [u8]> {
        self.summary.take();
        let first = self.index(part.top_left());
        let rows = self.states[first..].chunks_mut(self.square.width as usize);
        rows.take(part.height as usize).map(move |row| &mut row[..part.width as usize])
    }

    pub fn set(&mut self, index: usize, state: u8, age: u8) {
        self.summary.take();
        self.states[index] = state;
        if let Some(stored) = self.ages.get_mut(index) {
            *stored = age;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.states.chunks(64).all(is_blank)
    }

    /// The age of a live cell.
    pub fn age(&self, index: usize, clock: u64) -> u8 {
        self.ages.get(index).unwrap_or(&1).saturating_add(self.lag(clock))
    }

    /// The generations since the ages were stored.
    fn lag(&self, clock: u64) -> u8 {
        clock.wrapping_sub(self.aged_at).min(MAX_AGE.into()) as u8
    }

    /// Stores the ages as they are at `clock`, with 0 for cells that are not alive. A cell that
    /// is born in the next generation then has the right age.
    pub fn settle_ages(&mut self, clock: u64) {
        let lag = self.lag(clock);
        if lag > 0 || self.ages.is_empty() {
            self.ages.resize(self.states.len(), 1);
            for (age, &state) in self.ages.iter_mut().zip(&self.states) {
                *age = if state == 1 { age.saturating_add(lag) } else { 0 };
            }
            self.aged_at = clock;
        }
    }

    /// Makes every live cell's age 1.
    pub fn restart_ages(&mut self, clock: u64) {
        self.ages = Vec::new();
        self.aged_at = clock;
    }

    pub fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| self.summarise().unwrap_or_default())
    }

    /// Counts the cells and finds their bounds. `None` if there are none.
    fn summarise(&self) -> Option<Summary> {
        let mut population = 0;
        let mut top = None;
        let mut bottom = 0;
        // A column that has any cell ends up with a byte other than 0.
        let mut columns = vec![0; self.square.width as usize];
        for (y, row) in (self.square.y..).zip(self.rows(self.square)) {
            let count: u16 = row.iter().map(|&state| u16::from(state != 0)).sum();
            for (column, state) in columns.iter_mut().zip(row) {
                *column |= state;
            }
            population += u64::from(count);
            if count > 0 {
                top.get_or_insert(y);
                bottom = y;
            }
        }
        let left = self.square.x + columns.iter().position(|&column| column != 0)? as i64;
        let right = self.square.x + columns.iter().rposition(|&column| column != 0)? as i64;
        let bounds = Rect::spanning(Point::new(left, top?), Point::new(right, bottom));
        Some(Summary { population, bounds: Some(bounds) })
    }
}

/// Whether all the states are 0. It does not stop early, so that it can run on vectors.
#[inline]
pub fn is_blank(states: &[u8]) -> bool {
    states.iter().fold(0, |any, state| any | state) == 0
}
