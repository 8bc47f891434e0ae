//! The inner loop of a board: one generation of the live plane, for some rows.

use std::ops::Range;

use bytemuck::cast_slice;
use fearless_simd::{dispatch, prelude::*, u64x4};

use crate::life::engine::{
    kernel::{Kernel, Neighbours, run_circuit, run_counts},
    logic::{Counts, Logic, Sum, Word, life},
    planes::Vector,
};

/// The rows that the inner loop takes at a time. A vector then takes 1.6 ns, against 1.8 ns with
/// one.
pub const UNROLL: usize = 4;

/// Steps the vectors in `span`, which are whole rows. It writes into `to` the cells of `from` that
/// are born or survive.
pub fn step_live(
    kernel: &Kernel,
    stride: usize,
    from: &[Vector],
    to: &mut [Vector],
    span: Range<usize>,
) {
    let source = Rows { bytes: cast_slice(&from[span.start - stride - 1..]), stride };
    let out = &mut to[span];
    match &kernel.logic {
        Logic::Life => dispatch!(kernel.level, simd => walk(simd, &Life, source, out)),
        Logic::Counts(counts) if counts.is_moore() => dispatch!(kernel.level, simd => {
            walk(simd, &counts.spread(Vector::ZERO.load(simd)), source, out);
        }),
        Logic::Counts(counts) => run_counts(kernel.level, counts, source, out),
        Logic::Circuit(circuit) => run_circuit(kernel.level, circuit, source, out),
    }
}

/// Walks down each column of vectors. The counts of the last two rows stay in registers.
#[inline(always)]
fn walk<S: Simd>(simd: S, rule: &impl ByLines<u64x4<S>>, source: Rows, out: &mut [Vector]) {
    let stride = source.stride;
    let rows = out.len().div_ceil(stride);
    for column in 0..stride - 1 {
        let mut lines = [source.line(simd, column), source.line(simd, column + stride)];
        let mut at = column;
        for _ in 0..rows / UNROLL {
            step_down::<S, UNROLL>(simd, rule, &mut lines, source, out, &mut at);
        }
        for _ in 0..rows % UNROLL {
            step_down::<S, 1>(simd, rule, &mut lines, source, out, &mut at);
        }
    }
}

/// Steps `N` rows of a column from the vector `at`, and moves `at` down past them. `lines` are the
/// row above `at` and the row of `at`, and they move down too.
#[inline(always)]
fn step_down<S: Simd, const N: usize>(
    simd: S,
    rule: &impl ByLines<u64x4<S>>,
    lines: &mut [Line<u64x4<S>>; 2],
    source: Rows,
    out: &mut [Vector],
    at: &mut usize,
) {
    // Slices of a fixed length let the compiler take the bounds checks out of the loop.
    let stride = source.stride;
    let length = (N - 1) * stride + 1;
    let bytes = &source.bytes[(*at + 2 * stride) * Vector::BYTES..][..(length + 2) * Vector::BYTES];
    let out = &mut out[*at..][..length];
    for row in 0..N {
        let [above, line] = *lines;
        let below = Rows { bytes, stride }.line(simd, row * stride);
        out[row * stride].store(rule.next(above.all, line, below.all));
        *lines = [line, below];
    }
    *at += N * stride;
}

/// Some cells, each with the line of three cells that it is the middle of.
#[derive(Clone, Copy)]
struct Line<W> {
    cell: W,
    /// The count of the western and the eastern neighbour.
    beside: Sum<W>,
    /// The count of all three cells.
    all: Sum<W>,
}

/// Logic that needs only the counts of the lines of three above and below.
trait ByLines<W> {
    fn next(&self, above: Sum<W>, line: Line<W>, below: Sum<W>) -> W;
}

struct Life;

impl<W: Word> ByLines<W> for Life {
    #[inline(always)]
    fn next(&self, above: Sum<W>, line: Line<W>, below: Sum<W>) -> W {
        life(line.cell, line.beside, [above, line.all, below])
    }
}

impl<W: Word> ByLines<W> for Counts<W> {
    #[inline(always)]
    fn next(&self, above: Sum<W>, line: Line<W>, below: Sum<W>) -> W {
        self.decide(line.cell, line.beside, [above, below])
    }
}

/// The live plane, from the start of the row above the first to be stepped.
#[derive(Clone, Copy)]
struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl Rows<'_> {
    #[inline(always)]
    fn line<S: Simd>(self, simd: S, index: usize) -> Line<u64x4<S>> {
        let [west, cell, east] = self.across(simd, index);
        let beside = Sum::of_two(west, east);
        Line { cell, beside, all: beside.plus(cell) }
    }

    /// A vector of cells between its western and eastern neighbours.
    #[inline(always)]
    fn across<S: Simd>(self, simd: S, index: usize) -> [u64x4<S>; 3] {
        let bytes = &self.bytes[(index + 1) * Vector::BYTES - 1..][..Vector::BYTES + 2];
        [
            Vector::load_unaligned(simd, bytes, 0),
            Vector::load_unaligned(simd, bytes, 1),
            Vector::load_unaligned(simd, bytes, 2),
        ]
    }
}

impl Neighbours for Rows<'_> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, index: usize) -> (u64x4<S>, [u64x4<S>; 8]) {
        let [nw, n, ne] = self.across(simd, index);
        let [w, cell, e] = self.across(simd, index + self.stride);
        let [sw, s, se] = self.across(simd, index + 2 * self.stride);
        (cell, [nw, n, ne, w, e, sw, s, se])
    }
}
