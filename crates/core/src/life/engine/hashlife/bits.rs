//! Leaves of 32x32 cells, for a Life-like rule with two states, and the stepping of four of them.
//!
//! Sixteen generations of 64x64 cells take about as long as the recursion takes for one node, so
//! smaller leaves would only add levels to wait for. The cells at the square's border go wrong, one
//! cell further in with each generation, but the errors never reach the centre.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use crate::life::{
    LifeLike,
    engine::logic::{self, Logic, Sum},
};

pub const LEVEL: u8 = 5;
pub const SIDE: usize = 1 << LEVEL;
/// The level of a square of four leaves.
pub const BASE_LEVEL: u8 = LEVEL + 1;
pub const WORDS: usize = SIDE * SIDE / 64;

/// Word `i` holds row `i` in its low half and row `i + 16` in its high half.
pub type Leaf = [u64; WORDS];
/// A leaf row by row. Bit `x` is column `x`.
pub type Rows = [u32; SIDE];

/// Four leaves row by row. Bit `x` is column `x`.
pub type Square = [u64; 2 * SIDE];

pub fn union(one: Leaf, other: Leaf) -> Leaf {
    std::array::from_fn(|i| one[i] | other[i])
}

pub fn joined(leaves: &[Leaf; 4]) -> Square {
    let [nw, ne, sw, se] = leaves.each_ref().map(rows);
    let mut square = [0; _];
    for y in 0..SIDE {
        square[y] = u64::from(nw[y]) | u64::from(ne[y]) << SIDE;
        square[SIDE + y] = u64::from(sw[y]) | u64::from(se[y]) << SIDE;
    }
    square
}

pub fn centre(square: &Square) -> Leaf {
    from_rows(&std::array::from_fn(|y| (square[SIDE / 2 + y] >> (SIDE / 2)) as u32))
}

pub fn from_rows(rows: &Rows) -> Leaf {
    std::array::from_fn(|i| u64::from(rows[i]) | u64::from(rows[i + WORDS]) << 32)
}

pub fn rows(leaf: &Leaf) -> Rows {
    std::array::from_fn(|y| (leaf[y % WORDS] >> (y / WORDS * 32)) as u32)
}

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub struct BitStepper {
    logic: Logic,
    level: Level,
}

/// A square of 64x64 cells. Lane `l` of vector `i` is row `16 * l + i`, so that the rows above and
/// below are whole vectors too.
type Vectors<S> = [u64x4<S>; WORDS];

impl BitStepper {
    pub fn new(rule: &LifeLike, level: Level) -> Self {
        Self { logic: Logic::new(rule), level }
    }

    /// The centre of a square of four leaves after at most 16 generations.
    pub fn centre_after(&self, leaves: &[Leaf; 4], generations: u64) -> Leaf {
        dispatch!(self.level, simd => self.run(simd, leaves, generations))
    }

    /// A whole square after some generations. Its cells are exact as many cells in from its border.
    pub fn after(&self, square: &Square, generations: u64) -> Square {
        dispatch!(self.level, simd => {
            let mut vectors = [u64x4::splat(simd, 0); WORDS];
            for (i, vector) in vectors.iter_mut().enumerate() {
                let rows = [0, 1, 2, 3].map(|lane| square[WORDS * lane + i]);
                *vector = u64x4::load_array(simd, rows);
            }
            self.step(simd, &mut vectors, generations);
            let mut stepped = [0; _];
            for (y, row) in stepped.iter_mut().enumerate() {
                *row = vectors[y % WORDS][y / WORDS];
            }
            stepped
        })
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, [nw, ne, sw, se]: &[Leaf; 4], generations: u64) -> Leaf {
        // The low half of a word.
        const LOW: u64 = u32::MAX as u64;
        let zero = u64x4::splat(simd, 0);
        let mut square = [zero; WORDS];
        for i in 0..WORDS {
            let rows = [
                nw[i] & LOW | ne[i] << 32,
                nw[i] >> 32 | ne[i] & !LOW,
                sw[i] & LOW | se[i] << 32,
                sw[i] >> 32 | se[i] & !LOW,
            ];
            square[i] = u64x4::load_array(simd, rows);
        }
        self.step(simd, &mut square, generations);
        // The centre is columns 16 to 47 of rows 16 to 47, which are in lanes 1 and 2.
        let mut centre = [0; WORDS];
        for i in 0..WORDS {
            let upper_row = (square[i][1] >> 16) & LOW;
            let lower_row = square[i][2] >> 16;
            centre[i] = upper_row | (lower_row << 32);
        }
        centre
    }

    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, square: &mut Vectors<S>, generations: u64) {
        let zero = u64x4::splat(simd, 0);
        match &self.logic {
            Logic::Life => {
                for _ in 0..generations {
                    step_life(square)
                }
            }
            Logic::Counts(counts) => {
                let counts = counts.spread(zero);
                for _ in 0..generations {
                    let rows = bordered(square);
                    for (i, cells) in square.iter_mut().enumerate() {
                        *cells = counts.next(*cells, neighbours(&rows, i));
                    }
                }
            }
            Logic::Circuit(circuit) => {
                let mut wires = circuit.wires(zero);
                for _ in 0..generations {
                    let rows = bordered(square);
                    for (i, &cells) in square.iter().enumerate() {
                        wires.set(i, cells, neighbours(&rows, i));
                    }
                    *square = *wires.run();
                }
            }
        }
    }
}

/// The square's vectors, with one more at each end: the rows above those of its first vector, and
/// the rows below those of its last.
#[inline(always)]
fn bordered<S: Simd>(square: &Vectors<S>) -> [u64x4<S>; WORDS + 2] {
    let first = square[0];
    let last = square[WORDS - 1];
    let mut rows = [last.slide::<3>(last); WORDS + 2];
    rows[1..=WORDS].copy_from_slice(square);
    rows[WORDS + 1] = first.slide::<1>(first);
    rows
}

/// The eight neighbours of vector `i` of a square, given its [`bordered`] rows.
#[inline(always)]
fn neighbours<S: Simd>(rows: &[u64x4<S>; WORDS + 2], i: usize) -> [u64x4<S>; 8] {
    let above = rows[i];
    let row = rows[i + 1];
    let below = rows[i + 2];
    [above << 1, above, above >> 1, row << 1, row >> 1, below << 1, below, below >> 1]
}

/// Counts each cell's western and eastern neighbours.
#[inline(always)]
fn beside<S: Simd>(row: u64x4<S>) -> Sum<u64x4<S>> {
    Sum::of_two(row << 1, row >> 1)
}

/// One generation of Life. Each line of three cells is counted once, and that count stays in
/// registers for the three rows that need it.
#[inline(always)]
fn step_life<S: Simd>(square: &mut Vectors<S>) {
    let first = square[0];
    let last = square[WORDS - 1];
    let top = last.slide::<3>(last);
    let bottom = first.slide::<1>(first);
    let mut above = beside(top).plus(top);
    let mut sides = beside(first);
    let mut line = sides.plus(first);
    for i in 0..WORDS {
        let next = if i + 1 < WORDS { square[i + 1] } else { bottom };
        let next_sides = beside(next);
        let below = next_sides.plus(next);
        square[i] = logic::life(square[i], sides, [above, line, below]);
        above = line;
        sides = next_sides;
        line = below;
    }
}
