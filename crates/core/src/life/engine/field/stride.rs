//! Stepping the field, a window at a time.

use std::mem;

use fearless_simd::{dispatch, prelude::*, u32x16};

use super::{
    Area, BAND, BANDS, COLUMNS, Column, EDGES, Field, MARGIN, OWN, PAD, SAFE_BANDS, SAFE_COLUMNS,
    THREE_BANDS, WIDTH,
    sets::{Patch, members},
};
use crate::life::engine::logic::{Logic, Sum, life};

/// The pairs of rows that a window keeps.
const KEPT_PAIRS: usize = 3 * BAND / 2;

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

impl Field {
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
