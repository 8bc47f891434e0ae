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

use std::mem;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::logic::{Logic, Sum, life};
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
/// The pairs of rows that a window keeps.
const KEPT_PAIRS: usize = 3 * BAND / 2;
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
/// An outlier is set apart from everything else by this many empty cells.
const OUTLIER_GAP: usize = 48;

/// The bands that a change wakes, counted from the band above a window. The index is the set of the
/// window's kept pairs of rows that changed.
static WAKES: [u8; 1 << KEPT_PAIRS] = {
    let mut wakes = [0; 1 << KEPT_PAIRS];
    let mut pairs: usize = 1;
    while pairs < wakes.len() {
        // The top half of a band also wakes the band above, and its bottom half the band below.
        let lowest_pair = pairs.trailing_zeros();
        let woken_by_lowest = 0b11 << ((lowest_pair + 2) / 4);
        wakes[pairs] = wakes[pairs & (pairs - 1)] | woken_by_lowest;
        pairs += 1;
    }
    wakes
};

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

/// A set of bands in each column.
#[derive(Clone)]
struct Patch {
    /// The columns whose sets are not empty.
    columns: u64,
    bands: [u128; COLUMNS],
}

/// A part of the field: the same set of bands in each of a set of columns.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    columns: u64,
    bands: u128,
}

impl Area {
    pub const ALL: Self = Self { columns: !0, bands: !0 };
}

impl Patch {
    const EMPTY: Self = Self { columns: 0, bands: [0; COLUMNS] };

    #[inline(always)]
    fn add(&mut self, column: usize, bands: u128) {
        self.bands[column % COLUMNS] |= bands;
        self.columns |= u64::from(bands != 0) << (column % COLUMNS);
    }

    fn remove(&mut self, column: usize, bands: u128) {
        self.bands[column] &= !bands;
        if self.bands[column] == 0 {
            self.columns &= !(1 << column);
        }
    }

    /// The smallest area that holds the patch.
    fn area(&self) -> Area {
        let bands = members(self.columns.into()).fold(0, |all, column| all | self.bands[column]);
        Area { columns: self.columns, bands }
    }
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

    /// The areas that may hold only escaping spaceships. Such an area lies well beyond everything
    /// else on one side, is all awake, and has at most `most` cells. With each area comes a step of
    /// one cell towards its side.
    pub fn outliers(&self, most: u64) -> impl Iterator<Item = (Area, Point)> {
        const COLUMN_GAP: u32 = (OUTLIER_GAP / WIDTH) as u32;
        const BAND_GAP: u32 = (OUTLIER_GAP / BAND) as u32;

        let Area { columns, bands } = self.occupied.area();
        let of_columns = |columns: u128| Area { columns: columns as u64, ..Area::ALL };
        let of_bands = |bands| Area { bands, ..Area::ALL };
        let sides = [
            (lowest_apart(columns.into(), COLUMN_GAP).map(of_columns), Point::new(-1, 0)),
            (highest_apart(columns.into(), COLUMN_GAP).map(of_columns), Point::new(1, 0)),
            (lowest_apart(bands, BAND_GAP).map(of_bands), Point::new(0, -1)),
            (highest_apart(bands, BAND_GAP).map(of_bands), Point::new(0, 1)),
        ];
        sides.into_iter().filter_map(move |(area, side)| {
            let area = area?;
            self.is_small_and_awake(area, most).then_some((area, side))
        })
    }

    /// Whether `area` has at most `most` cells, and all of them are awake.
    fn is_small_and_awake(&self, area: Area, most: u64) -> bool {
        let mut population = 0;
        for column in members((self.occupied.columns & area.columns).into()) {
            let bands = self.occupied.bands[column] & area.bands;
            if bands & !self.awake.bands[column] != 0 {
                return false;
            }
            for band in members(bands) {
                population += u64::from(self.counts[column][band]);
            }
            if population > most {
                return false;
            }
        }
        true
    }

    /// Advances by [`Self::STRIDE`]. Fails, and does nothing, if cells are near the edge.
    pub fn stride(&mut self) -> Option<()> {
        let Area { columns, bands } = self.awake.area();
        if columns & !SAFE_COLUMNS != 0 || bands & !SAFE_BANDS != 0 {
            return None;
        }
        // Each kind of logic gets a copy of the loop, with the rule inlined. The logic is taken out
        // of `self` for a while, because the loop borrows all of `self`.
        let logic = mem::replace(&mut self.logic, Logic::Life);
        match &logic {
            Logic::Life => dispatch!(self.level, simd => self.passes(simd, step_life)),
            Logic::Counts(counts) => dispatch!(self.level, simd => {
                let counts = counts.spread(u32x16::splat(simd, 0));
                self.passes(simd, #[inline(always)] |rows| {
                    let [even, odd] = neighbours(rows);
                    [counts.next(rows[0], even), counts.next(rows[1], odd)]
                })
            }),
            Logic::Circuit(circuit) => dispatch!(self.level, simd => {
                let mut wires = circuit.wires::<_, 2>(u32x16::splat(simd, 0));
                self.passes(simd, #[inline(always)] |rows| {
                    let [even, odd] = neighbours(rows);
                    wires.set(0, rows[0], even);
                    wires.set(1, rows[1], odd);
                    *wires.run()
                })
            }),
        }
        self.logic = logic;
        Some(())
    }

    /// Takes the passes of one stride. `step` gives a window's next generation.
    #[inline(always)]
    fn passes<S: Simd>(&mut self, simd: S, mut step: impl FnMut(Rows<S>) -> Rows<S>) {
        let zero = u32x16::splat(simd, 0);
        let mut changed = Patch::EMPTY;
        for _ in 0..Self::STRIDE / MARGIN as u64 {
            let [from, to] = &mut self.buffers;
            // The bands that a column wakes to its east are for the next pass. So they are held
            // back until that column's bands for this pass have been taken.
            let mut east_column = 0;
            let mut east_bands = 0;
            let columns = mem::take(&mut self.awake.columns);
            for column in members(columns.into()) {
                // The two clamps change nothing, but let the compiler drop the bounds checks.
                let column = column.clamp(1, COLUMNS - 2);
                let mut bands = mem::take(&mut self.awake.bands[column]);
                self.awake.add(east_column, east_bands);
                let mut woken = [0u128; 3];
                while bands != 0 {
                    let band = (bands.trailing_zeros() as usize).clamp(1, BANDS - 3);
                    bands &= !(THREE_BANDS << band);
                    let top = band * BAND / 2;
                    let before =
                        [window(simd, from, column, 0, top), window(simd, from, column, 1, top)];
                    let mut after = before;
                    for _ in 0..MARGIN {
                        after = step(after);
                    }
                    for (rows, after) in to[column].iter_mut().zip(after) {
                        let own: [u32; 16] = (after & OWN).into();
                        rows[top + PAD..][..KEPT_PAIRS]
                            .copy_from_slice(&own[PAD..PAD + KEPT_PAIRS]);
                    }
                    let difference = (before[0] ^ after[0]) | (before[1] ^ after[1]);
                    for (woken, edge) in woken.iter_mut().zip(EDGES) {
                        let pairs = (difference & edge).simd_ne(zero).to_bitmask() as usize;
                        let kept_pairs = (pairs >> PAD) % WAKES.len();
                        *woken |= u128::from(WAKES[kept_pairs]) << (band - 1);
                    }
                }
                let [west, own, east] = woken;
                self.awake.add(column - 1, west);
                self.awake.add(column, own);
                changed.add(column, own);
                east_column = column + 1;
                east_bands = east;
            }
            self.awake.add(east_column, east_bands);
            mem::swap(from, to);
        }
        self.count(&changed);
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

/// A window's even rows and its odd rows.
type Rows<S> = [u32x16<S>; 2];

/// A column's even or odd rows from `top`, with margins from the columns beside it.
///
/// This must not be a closure. That would not be inlined, and the search would take twice as long
/// on AVX2.
#[inline(always)]
fn window<S: Simd>(
    simd: S,
    from: &[Column; COLUMNS],
    column: usize,
    odd: usize,
    top: usize,
) -> u32x16<S> {
    let west = u32x16::from_slice(simd, &from[column - 1][odd][top..top + 16]);
    let own = u32x16::from_slice(simd, &from[column][odd][top..top + 16]);
    let east = u32x16::from_slice(simd, &from[column + 1][odd][top..top + 16]);
    west >> WIDTH as u32 | own | east << WIDTH as u32
}

/// The rows above the even ones, and those below the odd ones. The first and the last wrap round,
/// which spoils only the margin.
#[inline(always)]
fn outer<S: Simd>([even, odd]: Rows<S>) -> Rows<S> {
    [odd.rotate_elements_right::<1>(), even.rotate_elements_left::<1>()]
}

#[inline(always)]
fn step_life<S: Simd>(rows: Rows<S>) -> Rows<S> {
    let [even, odd] = rows;
    let [above, below] = outer(rows);
    [next_in_life(even, above, odd), next_in_life(odd, even, below)]
}

#[inline(always)]
fn next_in_life<S: Simd>(cell: u32x16<S>, north: u32x16<S>, south: u32x16<S>) -> u32x16<S> {
    let beside = Sum::of_two(north, south);
    let line = beside.plus(cell);
    let west = Sum { ones: line.ones << 1, twos: line.twos << 1 };
    let east = Sum { ones: line.ones >> 1, twos: line.twos >> 1 };
    life(cell, beside, [west, line, east])
}

/// The eight neighbours of the even rows' cells, and those of the odd rows' cells.
#[inline(always)]
fn neighbours<S: Simd>(rows: Rows<S>) -> [[u32x16<S>; 8]; 2] {
    let [even, odd] = rows;
    let [above, below] = outer(rows);
    [
        [above << 1, above, above >> 1, even << 1, even >> 1, odd << 1, odd, odd >> 1],
        [even << 1, even, even >> 1, odd << 1, odd >> 1, below << 1, below, below >> 1],
    ]
}

/// The top-left cell of one band of a column.
fn corner(column: usize, band: usize) -> Point {
    CORNER + Point::new((column * WIDTH) as i64, (band * BAND) as i64)
}

/// Finds the first gap of at least `gap` between the members of a set, and gives all the numbers
/// below the middle of it. `None` if there is no such gap.
fn lowest_apart(set: u128, gap: u32) -> Option<u128> {
    // Smaller gaps are filled in. Adding the lowest member then carries through the first run of
    // ones.
    let bridged = (1..gap).fold(set, |all, hop| all | set << hop);
    let lowest_member = set & set.wrapping_neg();
    let end_of_run = bridged.wrapping_add(lowest_member).trailing_zeros();
    let has_members_beyond = set.checked_shr(end_of_run)? != 0;
    has_members_beyond.then(|| (1 << (end_of_run - gap / 2 + 1)) - 1)
}

/// Like [`lowest_apart`], from the other end.
fn highest_apart(set: u128, gap: u32) -> Option<u128> {
    lowest_apart(set.reverse_bits(), gap).map(u128::reverse_bits)
}

fn has_member(set: u128, number: usize) -> bool {
    number < u128::BITS as usize && (set >> number) & 1 == 1
}

/// The members of a set, lowest first.
#[inline(always)]
fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let member = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Coverage, Topology, reference, soup};

    #[test]
    fn it_agrees_with_the_reference_whatever_ran_before() {
        for rule in ["B3/S23", "B36/S23", "B2/S", "B2/S34H", "B3/S2-i34q"] {
            let rule: Rule = rule.parse().unwrap();
            let mut field = Field::new(&rule).unwrap();
            for seed in 0..3 {
                let region = Rect::new(-30 * seed, 7 * seed, 25, 20);
                let mut cells: Cells = soup(region, Coverage::new(0.4), 1, seed as u64).collect();
                field.clear();
                field.paint(cells.strips().iter().copied()).unwrap();
                for _ in 0..3 {
                    field.stride().unwrap();
                    cells = reference::run(&cells, rule.clone(), Topology::Open, Field::STRIDE);
                    assert_eq!(field.cells(Area::ALL), cells, "{rule}");
                    assert_eq!(field.population(), cells.population());
                }
            }
        }
    }

    #[test]
    fn it_stops_before_anything_reaches_the_edge() {
        let rule: Rule = "B2/S".parse().unwrap();
        let mut field = Field::new(&rule).unwrap();
        // This spaceship, called the moon, flies at the speed of light.
        let mut moon = Cells::drawn("o./.o/.o/o.");
        for _ in 0..4 {
            field.clear();
            field.paint(moon.strips().iter().copied()).unwrap();
            let strides = std::iter::from_fn(|| field.stride()).count() as u64;
            let flown =
                reference::run(&moon, rule.clone(), Topology::Open, strides * Field::STRIDE);
            assert!(strides > 15 && field.cells(Area::ALL) == flown);
            moon = moon.transformed(crate::life::Symmetry::Clockwise);
        }
        assert_eq!(field.paint([Strip::single(Point::new(5000, 0), 1)]), None);
    }
}
