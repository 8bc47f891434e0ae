//! The engine for soup searches: one small pattern after another, in a fixed piece of the plane.
//!
//! # Layout
//!
//! The field is 64 *columns* of 24 cells by 128 *bands* of 8 rows, and a `u128` is a set of a
//! column's bands. A row of a column is the middle of a `u32`, with room for four cells from either
//! side. Even and odd rows are stored apart, so two vectors hold 32 rows and each has most of the
//! other's neighbours in the same lane. Such a *window* takes four generations in registers, and
//! its middle 24x24 cells are kept.
//!
//! There is no directory and nothing is allocated. A pass reads one buffer and writes the other.
//!
//! # Invariants
//!
//! - A band is awake if a cell within four of it changed in the last pass. Still lifes, and
//!   oscillators of periods 2 and 4, therefore sleep.
//! - The two buffers agree in every band that is asleep.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::logic::{Logic, Sum, life};
use crate::life::{Cells, Point, Rect, Rule, Strip};

const COLUMNS: usize = 64;
const BANDS: usize = 128;
const MARGIN: usize = 4;
const WIDTH: usize = 32 - 2 * MARGIN;
const BAND: usize = 8;
const OWN: u32 = ((1 << WIDTH) - 1) << MARGIN;
const EDGES: [u32; 3] = [0xf << MARGIN, OWN, 0xf << WIDTH];
/// The pairs of rows above the first band. With those below the last, they also keep the columns
/// from competing for the same lines of the cache.
const PAD: usize = MARGIN / 2;
const PAIRS: usize = BANDS * BAND / 2 + 24;

/// The top-left cell. A 16x16 soup at (0, 0) starts in the middle of one window.
const CORNER: Point = Point::new(-(COLUMNS as i64 / 2) * WIDTH as i64 - 4, -62 * BAND as i64 - 4);
/// A stride cannot lead out of the field from these columns and bands.
const SAFE_COLUMNS: u64 = (1 << (COLUMNS - 3)) - (1 << 3);
const SAFE_BANDS: u128 = (1 << (BANDS - 8)) - (1 << 6);
/// The empty columns, and bands, that set outliers apart: 48 cells.
const GAPS: [u32; 2] = [2, 6];

/// For each set of a window's 12 middle pairs of rows, the bands that a change there wakes, from the
/// one above the window.
static WAKES: [u8; 1 << 12] = {
    let (mut wakes, mut pairs) = ([0; 1 << 12], 1usize);
    while pairs < wakes.len() {
        let lowest = pairs.trailing_zeros();
        wakes[pairs] = wakes[pairs & (pairs - 1)] | 0b11 << ((lowest + 2) / 4);
        pairs += 1;
    }
    wakes
};

/// Even rows, and odd rows.
type Column = [[u32; PAIRS]; 2];

pub struct Field {
    logic: Logic,
    level: Level,
    /// The present, and four generations ago.
    buffers: [Box<[Column; COLUMNS]>; 2],
    awake: Patch,
    occupied: Patch,
    counts: Box<[[u8; BANDS]; COLUMNS]>,
    population: u64,
}

/// A set of bands.
#[derive(Clone)]
struct Patch {
    /// Those that have any.
    columns: u64,
    bands: [u128; COLUMNS],
}

/// The bands that are in some columns and at some heights.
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
        Some(Self {
            logic: Logic::new(rule.life_like().filter(|rule| rule.states() == 2)?),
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
        let first = corner(columns.trailing_zeros() as usize, bands.trailing_zeros() as usize);
        let end = corner(columns.checked_ilog2()? as usize + 1, bands.ilog2() as usize + 1);
        Some(Rect::new(first.x, first.y, end.x - first.x, end.y - first.y))
    }

    pub fn clear(&mut self) {
        self.erase(Area::ALL);
    }

    /// Nothing outside `area` may be within four cells of what changes inside it.
    pub fn erase(&mut self, area: Area) {
        for column in members(((self.occupied.columns | self.awake.columns) & area.columns).into())
        {
            let bands = (self.occupied.bands[column] | self.awake.bands[column]) & area.bands;
            for band in members(bands) {
                for rows in self.buffers.iter_mut().flat_map(|buffer| &mut buffer[column]) {
                    rows[PAD + band * BAND / 2..][..BAND / 2].fill(0);
                }
                self.population -= u64::from(std::mem::take(&mut self.counts[column][band]));
            }
            for patch in [&mut self.occupied, &mut self.awake] {
                patch.bands[column] &= !bands;
                patch.columns &= !(u64::from(patch.bands[column] == 0) << column);
            }
        }
    }

    /// Brings cells to life. Fails, perhaps part way, if any is near the edge or beyond it.
    pub fn paint(&mut self, strips: impl IntoIterator<Item = Strip>) -> Option<()> {
        let mut painted = Patch::EMPTY;
        let mut paint = |strip: Strip| {
            let place = Point::new(strip.x, strip.y) - CORNER;
            let (x, row) = (usize::try_from(place.x).ok()?, usize::try_from(place.y).ok()?);
            let mut bits = u128::from(strip.bits) << (x % WIDTH);
            for column in x / WIDTH.. {
                let (word, band) = ((bits as u32) << MARGIN & OWN, row / BAND);
                if word != 0 {
                    SAFE_COLUMNS.checked_shr(column as u32).filter(|safe| safe & 1 == 1)?;
                    SAFE_BANDS.checked_shr(band as u32).filter(|safe| safe & 1 == 1)?;
                    self.buffers[0][column][row % 2][PAD + row / 2] |= word;
                    painted.add(column, 1 << band);
                    for (column, edge) in (column - 1..).zip(EDGES) {
                        self.awake
                            .add(column, u128::from(word & edge != 0) * (0b111 << (band - 1)));
                    }
                }
                bits >>= WIDTH;
                if bits == 0 {
                    break;
                }
            }
            Some(())
        };
        let outcome = strips.into_iter().try_for_each(&mut paint);
        self.count(&painted);
        outcome
    }

    pub fn cells(&self, area: Area) -> Cells {
        let bands = members(self.occupied.area().bands & area.bands);
        let rows = bands.flat_map(|band| {
            let columns = members((self.occupied.columns & area.columns).into());
            let columns = columns.fold(0, |all, c| all | (self.occupied.bands[c] >> band & 1) << c);
            (band * BAND..(band + 1) * BAND).map(move |row| (row, columns))
        });
        let strips = rows.flat_map(|(row, columns)| {
            members(columns).map(move |column| Strip {
                y: CORNER.y + row as i64,
                x: corner(column, 0).x,
                state: 1,
                bits: (self.buffers[0][column][row % 2][PAD + row / 2] >> MARGIN).into(),
            })
        });
        strips.filter(|strip| strip.bits != 0).collect()
    }

    /// What lies well beyond everything else on some side and may be all spaceships, being awake and
    /// of at most `most` cells. With each area comes a step towards its side.
    pub fn outliers(&self, most: u64) -> impl Iterator<Item = (Area, Point)> {
        let Area { columns, bands } = self.occupied.area();
        let across = |columns: u128| Area { columns: columns as u64, ..Area::ALL };
        let down = |bands| Area { bands, ..Area::ALL };
        let sides = [
            (lowest_apart(columns.into(), GAPS[0]).map(across), Point::new(-1, 0)),
            (highest_apart(columns.into(), GAPS[0]).map(across), Point::new(1, 0)),
            (lowest_apart(bands, GAPS[1]).map(down), Point::new(0, -1)),
            (highest_apart(bands, GAPS[1]).map(down), Point::new(0, 1)),
        ];
        sides.into_iter().filter_map(move |(area, side)| {
            let (area, mut population) = (area?, 0);
            for column in members((columns & area.columns).into()) {
                let bands = self.occupied.bands[column] & area.bands;
                if bands & !self.awake.bands[column] != 0 || population > most {
                    return None;
                }
                population +=
                    members(bands).map(|b| u64::from(self.counts[column][b])).sum::<u64>();
            }
            (population <= most).then_some((area, side))
        })
    }

    /// Advances by [`Self::STRIDE`]. Fails, and does nothing, if cells are near the edge.
    pub fn stride(&mut self) -> Option<()> {
        let Area { columns, bands } = self.awake.area();
        if columns & !SAFE_COLUMNS != 0 || bands & !SAFE_BANDS != 0 {
            return None;
        }
        // Each kind of logic gets a loop of its own, with the rule inside it.
        let logic = std::mem::replace(&mut self.logic, Logic::Life);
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

    #[inline(always)]
    fn passes<S: Simd>(&mut self, simd: S, mut step: impl FnMut(Rows<S>) -> Rows<S>) {
        let (mut changed, zero) = (Patch::EMPTY, u32x16::splat(simd, 0));
        for _ in 0..Self::STRIDE / MARGIN as u64 {
            let [from, to] = &mut self.buffers;
            // What one column wakes in the next must wait until that has been stepped.
            let mut waiting = (0, 0);
            for column in members(std::mem::take(&mut self.awake.columns).into()) {
                let column = column.clamp(1, COLUMNS - 2);
                let mut bands = std::mem::take(&mut self.awake.bands[column]);
                self.awake.add(waiting.0, waiting.1);
                let mut woken = [0u128; 3];
                while bands != 0 {
                    let band = (bands.trailing_zeros() as usize).clamp(1, BANDS - 3);
                    bands &= !(0b111 << band);
                    let top = band * BAND / 2;
                    let before =
                        [window(simd, from, column, 0, top), window(simd, from, column, 1, top)];
                    let mut after = before;
                    for _ in 0..MARGIN {
                        after = step(after);
                    }
                    for (rows, after) in to[column].iter_mut().zip(after) {
                        let own: [u32; 16] = (after & OWN).into();
                        rows[top + PAD..][..12].copy_from_slice(&own[PAD..PAD + 12]);
                    }
                    let difference = (before[0] ^ after[0]) | (before[1] ^ after[1]);
                    for (woken, edge) in woken.iter_mut().zip(EDGES) {
                        let pairs = (difference & edge).simd_ne(zero).to_bitmask() as usize;
                        *woken |= u128::from(WAKES[pairs >> PAD & 0xfff]) << (band - 1);
                    }
                }
                self.awake.add(column - 1, woken[0]);
                self.awake.add(column, woken[1]);
                changed.add(column, woken[1]);
                waiting = (column + 1, woken[2]);
            }
            self.awake.add(waiting.0, waiting.1);
            std::mem::swap(from, to);
        }
        self.count(&changed);
    }

    #[inline(always)]
    fn count(&mut self, changed: &Patch) {
        for column in members(changed.columns.into()) {
            let mut occupied = self.occupied.bands[column] & !changed.bands[column];
            for band in members(changed.bands[column]) {
                let words = self.buffers[0][column].each_ref().map(|rows| {
                    bytemuck::pod_read_unaligned::<u128>(bytemuck::cast_slice(
                        &rows[PAD + band * BAND / 2..][..BAND / 2],
                    ))
                });
                let count = words[0].count_ones() + words[1].count_ones();
                let before = std::mem::replace(&mut self.counts[column][band], count as u8);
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

/// A column's even or odd rows from `top`, with margins from the columns beside it. As a closure
/// this is not inlined, and then the search takes twice as long on AVX2.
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

/// The rows above the even ones, and those below the odd ones. The ends wrap round, into the margin.
#[inline(always)]
fn outer<S: Simd>([even, odd]: Rows<S>) -> Rows<S> {
    [odd.rotate_elements_right::<1>(), even.rotate_elements_left::<1>()]
}

#[inline(always)]
fn step_life<S: Simd>(rows: Rows<S>) -> Rows<S> {
    let ([even, odd], [above, below]) = (rows, outer(rows));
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

#[inline(always)]
fn neighbours<S: Simd>(rows: Rows<S>) -> [[u32x16<S>; 8]; 2] {
    let ([even, odd], [above, below]) = (rows, outer(rows));
    [
        [above << 1, above, above >> 1, even << 1, even >> 1, odd << 1, odd, odd >> 1],
        [even << 1, even, even >> 1, odd << 1, odd >> 1, below << 1, below, below >> 1],
    ]
}

fn corner(column: usize, band: usize) -> Point {
    CORNER + Point::new((column * WIDTH) as i64, (band * BAND) as i64)
}

/// Everything below the middle of a set's first gap of at least `gap`, if it has one.
fn lowest_apart(set: u128, gap: u32) -> Option<u128> {
    let bridged = (1..gap).fold(set, |all, hop| all | set << hop);
    let end = bridged.wrapping_add(set & set.wrapping_neg()).trailing_zeros();
    (set.checked_shr(end)? != 0).then(|| (1 << (end - gap / 2 + 1)) - 1)
}

fn highest_apart(set: u128, gap: u32) -> Option<u128> {
    lowest_apart(set.reverse_bits(), gap).map(u128::reverse_bits)
}

/// The members of a set, lowest first.
#[inline(always)]
fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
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
        let (mut field, mut moon) = (Field::new(&rule).unwrap(), Cells::drawn("o./.o/.o/o."));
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
