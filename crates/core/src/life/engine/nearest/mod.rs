//! Stepping cells that take a byte each, under any rule that sees only the nearest cells.
//!
//! A rule that counts one kind of neighbour runs on vectors (see `counting`). Any other rule is
//! asked about one cell at a time, but only about the cells that have just changed and their
//! neighbours.

mod counting;
mod lookup;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use crate::life::{Diagram, Family, LifeLike, Point, Rule};

pub use counting::Counting;
pub use lookup::Lookup;

/// The most rows that are stepped at once.
const MAX_ROWS: usize = 128;

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub struct Nearest {
    rule: Rule,
    generation: u64,
    counting: Option<Counting>,
    sees_corners: bool,
    level: Level,
}

impl Nearest {
    /// If the rule alternates, the stepper serves only generations of the same parity as this one.
    pub fn new(rule: &Rule, generation: u64, level: Level) -> Self {
        let sees_corners =
            rule.neighbours(Point::ZERO).iter().any(|offset| offset.x * offset.y != 0);
        Self {
            counting: Counting::of(rule, generation),
            rule: rule.clone(),
            generation,
            sees_corners,
            level,
        }
    }

    /// Roughly the time that stepping takes.
    pub fn nanos_per_thousand_cells(&self) -> u64 {
        if self.counting.is_some() { 40 } else { 600 }
    }

    /// Steps the `columns` and `rows` of the first buffer. The generations are written to the two
    /// buffers in turn. With each one, the part that is right shrinks by a cell on every side.
    ///
    /// Row `y` starts at byte `STRIDE * (y + 1)`, and there is a spare row after the last.
    pub fn run<const STRIDE: usize>(
        &self,
        buffers: [&mut [u8]; 2],
        [columns, rows]: [Range<usize>; 2],
        generations: usize,
    ) {
        if let Some(counting) = &self.counting {
            counting.run::<STRIDE>(self.level, buffers, columns.end, rows, generations);
            return;
        }
        let area = Area::<STRIDE> {
            columns,
            rows,
            generations,
            sees_corners: self.sees_corners,
            level: self.level,
        };
        // Each family gets a copy of the loop, with its rule inlined.
        match (self.rule.life_like_at(self.generation), self.rule.family()) {
            (Some(rule), _) => area.run(buffers, |near| {
                let neighbours = LifeLike::arrangement(|offset| near.at(offset) == 1);
                rule.next(near.at(Point::ZERO), neighbours)
            }),
            (_, Family::Marked(rule)) => {
                area.run(buffers, |near| rule.next(|offset| near.at(offset)))
            }
            (_, Family::VonNeumann(rule)) => {
                area.run(buffers, |near| rule.next(|offset| near.at(offset)))
            }
            (_, Family::Table(table)) => match (table.diagram(), table.inputs().len()) {
                (Some(diagram), 5) => area.walk::<5>(buffers, diagram, table.inputs()),
                (Some(diagram), 7) => area.walk::<7>(buffers, diagram, table.inputs()),
                (Some(diagram), 9) => area.walk::<9>(buffers, diagram, table.inputs()),
                _ => area.run(buffers, |near| table.next(|offset| near.at(offset))),
            },
            _ => area.run(buffers, |near| {
                self.rule.next_state(self.generation, Point::ZERO, |offset| near.at(offset))
            }),
        }
    }
}

/// The bytes from a cell's north-west neighbour to its south-east one.
#[derive(Clone, Copy)]
struct Near<'a, const STRIDE: usize>(&'a [u8]);

impl<const STRIDE: usize> Near<'_, STRIDE> {
    const LENGTH: usize = 2 * STRIDE + 3;

    #[inline(always)]
    fn index(Point { x, y }: Point) -> usize {
        (y + 1) as usize * STRIDE + (x + 1) as usize
    }

    #[inline(always)]
    fn at(self, offset: Point) -> u8 {
        self.0[Self::index(offset)]
    }
}

/// The part of a buffer that is to be stepped one cell at a time.
struct Area<const STRIDE: usize> {
    columns: Range<usize>,
    rows: Range<usize>,
    generations: usize,
    sees_corners: bool,
    level: Level,
}

impl<const STRIDE: usize> Area<STRIDE> {
    /// Steps a rule table that has `N` inputs, by walking its diagram for each cell.
    fn walk<const N: usize>(&self, buffers: [&mut [u8]; 2], diagram: &Diagram, inputs: &[Point]) {
        // The `min` changes nothing, but lets the compiler drop the bounds checks.
        let places: [usize; N] = std::array::from_fn(|i| {
            Near::<STRIDE>::index(inputs[i]).min(Near::<STRIDE>::LENGTH - 1)
        });
        self.run(buffers, |near| diagram.walk(places.iter().map(|&place| near.0[place])));
    }

    /// Steps the area, asking `rule` only about cells near a change.
    ///
    /// The buffer that is written always holds the generation before, so a cell that is not asked
    /// about is right already. For the first generation, that buffer is cleared, and every cell
    /// that is not 0 counts as changed.
    #[inline(always)]
    fn run(&self, [mut now, mut next]: [&mut [u8]; 2], rule: impl Fn(Near<STRIDE>) -> u8) {
        // One bit for each cell that has just changed. HashLife's small squares come here very
        // often, so they do not clear the large array.
        let mut small = [0u128; 16];
        let mut large = None;
        let changed = if STRIDE == 16 { &mut small[..] } else { large.insert([0u128; MAX_ROWS]) };
        next[STRIDE * (self.rows.start + 1)..STRIDE * (self.rows.end + 1)].fill(0);
        dispatch!(self.level, simd => for y in self.rows.clone() {
            for (i, bytes) in now[STRIDE * (y + 1)..][..STRIDE].chunks_exact(16).enumerate() {
                let empty = u8x16::from_slice(simd, bytes).simd_eq(0).to_bitmask();
                changed[y] |= u128::from(!empty as u16) << (16 * i);
            }
        });
        for lost in 1..=self.generations {
            let columns = (1 << (self.columns.end - lost)) - (1 << (self.columns.start + lost));
            let mut above = changed[self.rows.start + lost - 1];
            for y in self.rows.start + lost..self.rows.end - lost {
                let row = changed[y];
                let three_rows = above | row | changed[y + 1];
                let seen_sideways = if self.sees_corners { three_rows } else { row };
                let due = (three_rows | seen_sideways << 1 | seen_sideways >> 1) & columns;
                above = row;
                changed[y] = 0;
                for half in 0..STRIDE.div_ceil(64) {
                    let mut remaining = (due >> (64 * half)) as u64;
                    let mut changes = 0u64;
                    while remaining != 0 {
                        let bit = remaining.trailing_zeros();
                        let north = STRIDE * y + 64 * half + bit as usize;
                        let near = Near(&now[north - 1..][..Near::<STRIDE>::LENGTH]);
                        let state = rule(near);
                        next[north + STRIDE] = state;
                        changes |= u64::from(state != near.at(Point::ZERO)) << bit;
                        remaining &= remaining - 1;
                    }
                    changed[y] |= u128::from(changes) << (64 * half);
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
    }
}
