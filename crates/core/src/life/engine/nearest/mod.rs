//! Stepping a byte a cell under any rule that sees only the nearest cells.
//!
//! A rule that counts one kind of neighbour is run on vectors (`counting`). Any other is asked cell
//! by cell, but only about cells beside which something has just changed.

mod counting;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use crate::life::{Diagram, Family, LifeLike, Point, Rule};

pub use counting::Counting;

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
    /// For generations of this parity, where that matters.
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

    /// Roughly the nanoseconds that a thousand cells take.
    pub fn cost(&self) -> u64 {
        if self.counting.is_some() { 40 } else { 600 }
    }

    /// Steps the `columns` and `rows` of the first buffer, from one buffer to the other and back.
    /// The part that is right shrinks by a cell on every side with each generation.
    ///
    /// Row `y` starts at byte `STRIDE * (y + 1)`, and there is a spare row after the last.
    pub fn run<const STRIDE: usize>(
        &self,
        buffers: [&mut [u8]; 2],
        [columns, rows]: [Range<usize>; 2],
        generations: usize,
    ) {
        if let Some(counting) = &self.counting {
            return counting.run::<STRIDE>(self.level, buffers, columns.end, rows, generations);
        }
        let area = Area::<STRIDE> {
            columns,
            rows,
            generations,
            sees_corners: self.sees_corners,
            level: self.level,
        };
        match (self.rule.life_like_at(self.generation), self.rule.family()) {
            (Some(rule), _) => area.run(buffers, |near| {
                rule.next(
                    near.at(Point::ZERO),
                    LifeLike::arrangement(|offset| near.at(offset) == 1),
                )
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

struct Area<const STRIDE: usize> {
    columns: Range<usize>,
    rows: Range<usize>,
    generations: usize,
    sees_corners: bool,
    level: Level,
}

impl<const STRIDE: usize> Area<STRIDE> {
    fn walk<const N: usize>(&self, buffers: [&mut [u8]; 2], diagram: &Diagram, inputs: &[Point]) {
        let places: [usize; N] = std::array::from_fn(|i| {
            Near::<STRIDE>::index(inputs[i]).min(Near::<STRIDE>::LENGTH - 1)
        });
        self.run(buffers, |near| diagram.walk(places.iter().map(|&place| near.0[place])));
    }

    /// The second buffer always holds the generation before, so a cell that is not asked about is
    /// right already. Before the first generation comes, in effect, empty space.
    #[inline(always)]
    fn run(&self, [mut now, mut next]: [&mut [u8]; 2], rule: impl Fn(Near<STRIDE>) -> u8) {
        let (mut storage, mut small) = (None, [0u128; 16]);
        let changed = if STRIDE == 16 { &mut small[..] } else { storage.insert([0u128; MAX_ROWS]) };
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
                let (row, column) = (changed[y], above | changed[y] | changed[y + 1]);
                let wide = if self.sees_corners { column } else { row };
                let due = (column | wide << 1 | wide >> 1) & columns;
                (above, changed[y]) = (row, 0);
                for half in 0..STRIDE.div_ceil(64) {
                    let (mut left, mut changes) = ((due >> (64 * half)) as u64, 0u64);
                    while left != 0 {
                        let (bit, at) = (left.trailing_zeros(), STRIDE * y + 64 * half);
                        let near = Near(&now[at + bit as usize - 1..][..Near::<STRIDE>::LENGTH]);
                        let state = rule(near);
                        next[at + STRIDE + bit as usize] = state;
                        changes |= u64::from(state != near.at(Point::ZERO)) << bit;
                        left &= left - 1;
                    }
                    changed[y] |= u128::from(changes) << (64 * half);
                }
            }
            (now, next) = (next, now);
        }
    }
}
