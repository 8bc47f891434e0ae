//! Rules of up to 16 states in which a cell has two futures, and the number of its eight neighbours
//! in one state picks between them. WireWorld and most Generations rules are such.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};
use rustc_hash::FxHashSet;

use crate::life::{Diagram, Family, NEIGHBOURS, Neighbourhood, Point, Rule};

const STATES: usize = 16;
/// No table of this kind has a larger diagram.
const MAX_ENTRIES: usize = 1 << 14;

/// Tables for a vector's shuffle, by state.
#[derive(Debug)]
pub struct Counting {
    /// 1 for the state that is counted.
    counted: [u8; STATES],
    /// The future with a count of 0, and the other one.
    usual: [u8; STATES],
    other: [u8; STATES],
    /// Bit `n - 1` is set if a count of `n` gives the other future.
    counts: [u8; STATES],
}

impl Counting {
    pub fn of(rule: &Rule, generation: u64) -> Option<Self> {
        let states = Some(rule.top_state() as usize + 1).filter(|&states| states <= STATES)?;
        let counted = match (rule.life_like_at(generation), rule.family()) {
            (Some(rule), _) => {
                rule.counts().filter(|_| rule.neighbourhood() == Neighbourhood::Moore).map(|_| 1)?
            }
            (_, Family::Table(table)) if table.inputs().len() == 9 => {
                let diagram =
                    table.diagram().filter(|diagram| diagram.entries.len() <= MAX_ENTRIES)?;
                (1..states as u8)
                    .find(|&counted| only_counts(diagram, table.inputs(), states as u8, counted))?
            }
            _ => return None,
        };
        let next = |state: usize, count: usize| {
            rule.next_state(generation, Point::ZERO, |offset| match offset {
                Point::ZERO => state as u8,
                _ => counted * u8::from(NEIGHBOURS[..count].contains(&offset)),
            })
        };
        let mut tables = Self {
            counted: [0; STATES],
            usual: [0; STATES],
            other: [0; STATES],
            counts: [0; STATES],
        };
        tables.counted[usize::from(counted)] = 1;
        for state in 0..states {
            tables.usual[state] = next(state, 0);
            for count in (1..=8).filter(|&count| next(state, count) != next(state, 0)) {
                if tables.counts[state] != 0 && tables.other[state] != next(state, count) {
                    return None;
                }
                tables.other[state] = next(state, count);
                tables.counts[state] |= 1 << (count - 1);
            }
        }
        Some(tables)
    }

    /// Like `Nearest::run`, for the columns up to `width`.
    pub fn run<const STRIDE: usize>(
        &self,
        level: Level,
        buffers: [&mut [u8]; 2],
        width: usize,
        rows: Range<usize>,
        generations: usize,
    ) {
        dispatch!(level, simd => self.run_on::<_, STRIDE>(simd, buffers, width, rows, generations));
    }

    #[inline(always)]
    fn run_on<S: Simd, const STRIDE: usize>(
        &self,
        simd: S,
        [mut now, mut next]: [&mut [u8]; 2],
        width: usize,
        rows: Range<usize>,
        generations: usize,
    ) {
        for lost in 1..=generations {
            let rows = rows.start + lost..rows.end - lost;
            if STRIDE == 32 && S::u8s::LEN >= 32 {
                self.step::<S, u8x32<S>, STRIDE>(simd, now, next, width, rows);
            } else {
                self.step::<S, S::u8s, STRIDE>(simd, now, next, width, rows);
            }
            (now, next) = (next, now);
        }
    }

    /// Walks down each column of vectors, so that a line of three is counted once for three rows.
    #[inline(always)]
    fn step<S: Simd, V, const STRIDE: usize>(
        &self,
        simd: S,
        now: &[u8],
        next: &mut [u8],
        width: usize,
        rows: Range<usize>,
    ) where
        V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>,
    {
        const BITS: [u8; STATES] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let (counted, bits) = (table::<S, V>(simd, &self.counted), table::<S, V>(simd, &BITS));
        let (usual, other) = (table::<S, V>(simd, &self.usual), table::<S, V>(simd, &self.other));
        let counts = table::<S, V>(simd, &self.counts);
        for x in (0..width).step_by(V::LEN) {
            let first = STRIDE * (rows.start + 1) + x;
            let (_, _, mut above) = line(simd, counted, &now[first - STRIDE - 1..]);
            let (mut cells, mut beside, mut whole) = line(simd, counted, &now[first - 1..]);
            for at in (first..).step_by(STRIDE).take(rows.len()) {
                let below = line(simd, counted, &now[at + STRIDE - 1..]);
                let count = bits.swizzle_dyn_within_blocks(above + beside + below.2);
                let is_usual = (count & counts.swizzle_dyn_within_blocks(cells)).simd_eq(0);
                let futures = (
                    usual.swizzle_dyn_within_blocks(cells),
                    other.swizzle_dyn_within_blocks(cells),
                );
                is_usual.select(futures.0, futures.1).store_slice(&mut next[at..][..V::LEN]);
                above = whole;
                (cells, beside, whole) = below;
            }
        }
    }
}

#[inline(always)]
fn table<S: Simd, V: SimdInt<S, Block = u8x16<S>>>(simd: S, entries: &[u8; STATES]) -> V {
    V::block_splat(u8x16::from_slice(simd, entries))
}

/// The cells from the second byte on, the count of the two beside each, and that of all three.
#[inline(always)]
fn line<S: Simd, V: SimdInt<S, Element = u8, ByteVector = V>>(
    simd: S,
    counted: V,
    bytes: &[u8],
) -> (V, V, V) {
    let bytes = &bytes[..V::LEN + 2];
    let (west, east) = (V::from_slice(simd, &bytes[..V::LEN]), V::from_slice(simd, &bytes[2..]));
    let cells = V::from_slice(simd, &bytes[1..=V::LEN]);
    let beside = counted.swizzle_dyn_within_blocks(west) + counted.swizzle_dyn_within_blocks(east);
    (cells, beside, beside + counted.swizzle_dyn_within_blocks(cells))
}

/// Whether the cell's state and the number of its neighbours in `counted` always settle its future.
fn only_counts(diagram: &Diagram, inputs: &[Point], states: u8, counted: u8) -> bool {
    // A node, with the cell's state and the count on some way to it.
    let mut reached = FxHashSet::from_iter([(diagram.root, 0, 0)]);
    for &input in inputs {
        let steps = reached.iter().flat_map(|&way| (0..states).map(move |state| (way, state)));
        reached = steps
            .map(|((node, cell, count), state)| {
                let node = diagram.entries[node as usize + usize::from(state)];
                if input == Point::ZERO {
                    (node, state, count)
                } else {
                    (node, cell, count + u8::from(state == counted))
                }
            })
            .collect();
    }
    reached.len() == usize::from(states) * 9
}
