//! The engine for soup searches: one small pattern after another, in a fixed piece of the plane.
//!
//! # Layout
//!
//! The field is 64 *columns* of 24 cells, by 128 *bands* of 8 rows. So a `u64` can hold a set of
//! columns, and a `u128` a set of one column's bands. A row of a column is the middle of a `u32`,
//! with room to borrow four cells from the column on either side.
//!
//! The unit of stepping is a *window* of 32x32 cells: three bands of one column, and a margin. It
//! goes through four generations in registers, and then its middle 24x24 cells are kept.
//!
//! ```text
//!       4      24      4
//!     +---+----------+---+
//!     |      margin      |  4
//!     |   +----------+   |
//!     |   |   kept   |   |  24: three bands
//!     |   +----------+   |
//!     |                  |  4
//!     +------------------+
//! ```
//!
//! Even and odd rows are stored apart. A window is then two vectors of 16 rows, and each row finds
//! one of its neighbouring rows in the same lane of the other vector.
//!
//! There is no directory and nothing is allocated. A pass reads one buffer and writes the other.
//!
//! # Invariants
//!
//! - A band is awake if a cell within four of it changed in the last pass. Still lifes, and
//!   oscillators of periods 2 and 4, therefore sleep.
//! - The two buffers agree in every band that is asleep.

mod outliers;
mod sets;
mod stride;
#[cfg(test)]
mod tests;

use std::mem;

use fearless_simd::Level;

pub use self::sets::Area;
use self::sets::{Patch, has_member, members};
use super::logic::Logic;
use crate::life::{Cells, Point, Rect, Rule, Strip};

const COLUMNS: usize = 64;
const BANDS: usize = 128;
/// The cells that a window borrows on each side, and so the generations in a pass.
const MARGIN: usize = 4;
/// The cells in a row of a column.
const WIDTH: usize = 32 - 2 * MARGIN;
/// The rows in a band.
const BAND: usize = 8;
/// The bits of a row that are the column's own.
const OWN: u32 = ((1 << WIDTH) - 1) << MARGIN;
/// The bits of a row that can affect the column to the west, the column itself, and the one to the
/// east.
const EDGES: [u32; 3] = [0xf << MARGIN, OWN, 0xf << WIDTH];
/// A set of three bands in a row.
const THREE_BANDS: u128 = 0b111;
/// The spare pairs of rows above the first band.
const PAD: usize = MARGIN / 2;
/// The spare pairs of rows in a whole column. They keep its length from being a power of two, which
/// would make the columns compete for the same lines of the processor's cache.
const SPARE_PAIRS: usize = 24;
const PAIRS: usize = BANDS * BAND / 2 + SPARE_PAIRS;

/// The top-left cell. A 16x16 soup at (0, 0) starts in the middle of one window.
const CORNER: Point = Point::new(-(COLUMNS as i64 / 2) * WIDTH as i64 - 4, -62 * BAND as i64 - 4);
/// A stride cannot lead out of the field from these columns and bands.
const SAFE_COLUMNS: u64 = (1 << (COLUMNS - 3)) - (1 << 3);
const SAFE_BANDS: u128 = (1 << (BANDS - 8)) - (1 << 6);

/// A column's even rows, and then its odd rows.
type Column = [[u32; PAIRS]; 2];

pub struct Field {
    logic: Logic,
    level: Level,
    /// The cells now, and the cells four generations ago.
    buffers: [Box<[Column; COLUMNS]>; 2],
    awake: Patch,
    occupied: Patch,
    /// The population of each band of each column.
    counts: Box<[[u8; BANDS]; COLUMNS]>,
    population: u64,
}

impl Field {
    /// The generations in a stride: a multiple of the commonest periods.
    pub const STRIDE: u64 = 24;

    /// `None` unless the rule has two states and eight neighbours at most.
    pub fn new(rule: &Rule) -> Option<Self> {
        let buffer = || vec![[[0; PAIRS]; 2]; COLUMNS].try_into().ok();
        let rule = rule.life_like().filter(|rule| rule.states() == 2)?;
        Some(Self {
            logic: Logic::new(rule),
            level: Level::new(),
            buffers: [buffer()?, buffer()?],
            awake: Patch::EMPTY,
            occupied: Patch::EMPTY,
            counts: Box::new([[0; BANDS]; COLUMNS]),
            population: 0,
        })
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// Whether every cell is as it was four generations ago.
    pub fn is_asleep(&self) -> bool {
        self.awake.columns == 0
    }

    /// A rectangle of whole bands that holds the cells.
    pub fn extent(&self) -> Option<Rect> {
        let Area { columns, bands } = self.occupied.area();
        if columns == 0 {
            return None;
        }
        let first = corner(columns.trailing_zeros() as usize, bands.trailing_zeros() as usize);
        let end = corner(columns.ilog2() as usize + 1, bands.ilog2() as usize + 1);
        Some(Rect::new(first.x, first.y, end.x - first.x, end.y - first.y))
    }

    pub fn clear(&mut self) {
        self.erase(Area::ALL);
    }

    /// Empties `area`. The cells outside it must be more than four away from those that it held.
    pub fn erase(&mut self, area: Area) {
        let columns = (self.occupied.columns | self.awake.columns) & area.columns;
        for column in members(columns.into()) {
            let bands = (self.occupied.bands[column] | self.awake.bands[column]) & area.bands;
            for band in members(bands) {
                for rows in self.buffers.iter_mut().flat_map(|buffer| &mut buffer[column]) {
                    rows[PAD + band * BAND / 2..][..BAND / 2].fill(0);
                }
                self.population -= u64::from(self.counts[column][band]);
                self.counts[column][band] = 0;
            }
            self.occupied.remove(column, bands);
            self.awake.remove(column, bands);
        }
    }

    /// Brings cells to life. Fails, perhaps part way, if any is near the edge or beyond it.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Option<()> {
        let mut painted = Patch::EMPTY;
        let result = strips.into_iter().try_for_each(|strip| self.paint_strip(strip, &mut painted));
        self.count(&painted);
        result
    }

    /// Brings one strip's cells to life, and adds their bands to `painted`.
    fn paint_strip(&mut self, strip: Strip, painted: &mut Patch) -> Option<()> {
        let place = Point::new(strip.x, strip.y) - CORNER;
        let x = usize::try_from(place.x).ok()?;
        let row = usize::try_from(place.y).ok()?;
        let band = row / BAND;
        let mut column = x / WIDTH;
        let mut bits = u128::from(strip.bits) << (x % WIDTH);
        while bits != 0 {
            let word = ((bits as u32) << MARGIN) & OWN;
            if word != 0 {
                if !has_member(SAFE_COLUMNS.into(), column) || !has_member(SAFE_BANDS, band) {
                    return None;
                }
                self.buffers[0][column][row % 2][PAD + row / 2] |= word;
                painted.add(column, 1 << band);
                for (neighbour, edge) in (column - 1..).zip(EDGES) {
                    if word & edge != 0 {
                        self.awake.add(neighbour, THREE_BANDS << (band - 1));
                    }
                }
            }
            bits >>= WIDTH;
            column += 1;
        }
        Some(())
    }

    /// The cells in `area`.
    pub fn cells(&self, area: Area) -> Cells {
        let mut strips = Vec::new();
        for band in members(self.occupied.area().bands & area.bands) {
            let mut columns = 0;
            for column in members((self.occupied.columns & area.columns).into()) {
                columns |= ((self.occupied.bands[column] >> band) & 1) << column;
            }
            for row in band * BAND..(band + 1) * BAND {
                for column in members(columns) {
                    let bits = self.buffers[0][column][row % 2][PAD + row / 2] >> MARGIN;
                    if bits != 0 {
                        let Point { x, y } = corner(column, 0) + Point::new(0, row as i64);
                        strips.push(Strip { y, x, state: 1, bits: bits.into() });
                    }
                }
            }
        }
        strips.into_iter().collect()
    }

    /// Counts the cells of the `changed` bands again, and notes which of them are occupied.
    #[inline(always)]
    fn count(&mut self, changed: &Patch) {
        for column in members(changed.columns.into()) {
            let mut occupied = self.occupied.bands[column] & !changed.bands[column];
            for band in members(changed.bands[column]) {
                // A band's four even rows make one `u128`, and its four odd rows another.
                let [even, odd] = self.buffers[0][column].each_ref().map(|rows| {
                    let rows = &rows[PAD + band * BAND / 2..][..BAND / 2];
                    bytemuck::pod_read_unaligned::<u128>(bytemuck::cast_slice(rows))
                });
                let count = even.count_ones() + odd.count_ones();
                let before = mem::replace(&mut self.counts[column][band], count as u8);
                self.population = self.population + u64::from(count) - u64::from(before);
                occupied |= u128::from(count != 0) << band;
            }
            self.occupied.columns &= !(1 << column);
            self.occupied.bands[column] = 0;
            self.occupied.add(column, occupied);
        }
    }
}

/// The top-left cell of one band of a column.
fn corner(column: usize, band: usize) -> Point {
    CORNER + Point::new((column * WIDTH) as i64, (band * BAND) as i64)
}
