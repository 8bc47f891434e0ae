//! Stepping on vectors, for rules that count one kind of neighbour.
//!
//! In such a rule, a cell in a given state has at most two possible next states. The number of its
//! eight neighbours that are in one *counted* state decides between them. WireWorld and most
//! Generations rules are like this. With at most 16 states, each table below fits one vector
//! instruction, a *shuffle*, which looks up every byte of a vector at once.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};
use rustc_hash::FxHashSet;

use crate::life::{Diagram, Family, NEIGHBOURS, Neighbourhood, Point, Rule};

const STATES: usize = 16;
/// A rule table of this kind never has a diagram with more entries than this.
const MAX_ENTRIES: usize = 1 << 14;

/// The rule as tables, each indexed by a state.
#[derive(Debug)]
pub struct Counting {
    /// 1 for the state that is counted.
    counted: [u8; STATES],
    /// The next state when the count is 0.
    usual: [u8; STATES],
    /// The other possible next state.
    other: [u8; STATES],
    /// Bit `n - 1` is set if a count of `n` gives the other state.
    counts: [u8; STATES],
}

impl Counting {
    /// The tables for `rule` at this generation. `None` if the rule is not of this kind.
    pub fn of(rule: &Rule, generation: u64) -> Option<Self> {
        let states = usize::from(rule.top_state()) + 1;
        if states > STATES {
            return None;
        }
        let counted = counted_state(rule, generation)?;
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
                let is_third_state =
                    tables.counts[state] != 0 && tables.other[state] != next(state, count);
                if is_third_state {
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
        // Each generation has one right row less at the top, and one less at the bottom.
        for lost in 1..=generations {
            let rows = rows.start + lost..rows.end - lost;
            // A vector must not be wider than a row.
            if STRIDE == 32 && S::u8s::LEN >= 32 {
                self.step::<S, u8x32<S>, STRIDE>(simd, now, next, width, rows);
            } else {
                self.step::<S, S::u8s, STRIDE>(simd, now, next, width, rows);
            }
            std::mem::swap(&mut now, &mut next);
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
        // Turns a count into its bit of `self.counts`.
        const BITS: [u8; STATES] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let counted = table::<S, V>(simd, &self.counted);
        let bits = table::<S, V>(simd, &BITS);
        let usual = table::<S, V>(simd, &self.usual);
        let other = table::<S, V>(simd, &self.other);
        let counts = table::<S, V>(simd, &self.counts);
        for x in (0..width).step_by(V::LEN) {
            let first = STRIDE * (rows.start + 1) + x;
            let mut above = line(simd, counted, &now[first - STRIDE - 1..]).all;
            let mut middle = line(simd, counted, &now[first - 1..]);
            for at in (first..).step_by(STRIDE).take(rows.len()) {
                let below = line(simd, counted, &now[at + STRIDE - 1..]);
                let count_bit = bits.swizzle_dyn_within_blocks(above + middle.beside + below.all);
                let other_counts = counts.swizzle_dyn_within_blocks(middle.cells);
                let is_usual = (count_bit & other_counts).simd_eq(0);
                let usual_state = usual.swizzle_dyn_within_blocks(middle.cells);
                let other_state = other.swizzle_dyn_within_blocks(middle.cells);
                is_usual.select(usual_state, other_state).store_slice(&mut next[at..][..V::LEN]);
                above = middle.all;
                middle = below;
            }
        }
    }
}

/// A vector that has the table in each of its blocks of 16 bytes, ready for a shuffle.
#[inline(always)]
fn table<S: Simd, V: SimdInt<S, Block = u8x16<S>>>(simd: S, entries: &[u8; STATES]) -> V {
    V::block_splat(u8x16::from_slice(simd, entries))
}

/// Some cells, each with the line of three cells that it is the middle of.
struct Line<V> {
    cells: V,
    /// How many of the western and the eastern neighbour are in the counted state.
    beside: V,
    /// How many of all three cells are in the counted state.
    all: V,
}

/// The line whose cells start at the second of `bytes`.
#[inline(always)]
fn line<S: Simd, V: SimdInt<S, Element = u8, ByteVector = V>>(
    simd: S,
    counted: V,
    bytes: &[u8],
) -> Line<V> {
    let bytes = &bytes[..V::LEN + 2];
    let west = V::from_slice(simd, &bytes[..V::LEN]);
    let east = V::from_slice(simd, &bytes[2..]);
    let cells = V::from_slice(simd, &bytes[1..=V::LEN]);
    let beside = counted.swizzle_dyn_within_blocks(west) + counted.swizzle_dyn_within_blocks(east);
    Line { cells, beside, all: beside + counted.swizzle_dyn_within_blocks(cells) }
}

/// The one state that `rule` counts among the eight neighbours, if it sees nothing else.
fn counted_state(rule: &Rule, generation: u64) -> Option<u8> {
    if let Some(rule) = rule.life_like_at(generation) {
        let counts_live_cells =
            rule.counts().is_some() && rule.neighbourhood() == Neighbourhood::Moore;
        return counts_live_cells.then_some(1);
    }
    let Family::Table(table) = rule.family() else { return None };
    let diagram = table.diagram()?;
    if table.inputs().len() != 1 + NEIGHBOURS.len() || diagram.entries.len() > MAX_ENTRIES {
        return None;
    }
    let states = rule.top_state() + 1;
    (1..states).find(|&counted| only_counts(diagram, table.inputs(), states, counted))
}

/// Whether a cell's state, and the number of its neighbours in `counted`, always decide its next
/// state.
fn only_counts(diagram: &Diagram, inputs: &[Point], states: u8, counted: u8) -> bool {
    // Every way through the diagram is followed. A way is known by the node that it has reached,
    // the cell's state, and the count so far.
    let mut ways = FxHashSet::from_iter([(diagram.root, 0, 0)]);
    for &input in inputs {
        let mut longer_ways = FxHashSet::default();
        for &(node, cell, count) in &ways {
            for state in 0..states {
                let node = diagram.entries[node as usize + usize::from(state)];
                if input == Point::ZERO {
                    longer_ways.insert((node, state, count));
                } else {
                    longer_ways.insert((node, cell, count + u8::from(state == counted)));
                }
            }
        }
        ways = longer_ways;
    }
    // Each state and count must have led to exactly one result.
    let possible_counts = NEIGHBOURS.len() + 1;
    ways.len() == usize::from(states) * possible_counts
}
