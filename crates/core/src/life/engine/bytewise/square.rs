//! Counting a square neighbourhood: sums along the rows, and a window that slides down them.

use fearless_simd::{mask16x32, prelude::*, u8x64, u16x32};

use super::{
    lane::{Lane, add_each},
    window::LINE,
};

/// The cells that are summed along the rows at a time, in several vectors.
pub const WIDE: usize = 4 * LINE;

/// Sums each run of `side` values along the rows. It calls `take` with an index, and with the sums
/// of the runs that start at that index and at the `WIDE - 1` after it.
///
/// Rows are `width` values long and `stride` apart. They are treated as one long row, because a sum
/// that crosses a row's end is never used. The last `3 * WIDE` values are padding. `short` is
/// scratch space.
#[inline(always)]
pub fn along_rows<R: Lane>(
    values: &[u8],
    [side, width, stride]: [usize; 3],
    short: &mut [R],
    mut take: impl FnMut(usize, &[R; WIDE]),
) {
    let piece = best_piece(side);
    let pieces = side / piece;
    let end = values.len() - 3 * WIDE;
    if pieces > 0 {
        for at in (0..end + LINE - piece).step_by(WIDE) {
            let mut sums = [R::of(0); WIDE];
            add_each(&mut sums, values, at..at + piece);
            short[at..][..WIDE].copy_from_slice(&sums);
        }
    }
    // Where whole rows fill the vectors, their margins need no sums.
    let skipped = if side > 1 && width.is_multiple_of(WIDE) { stride - width } else { 0 };
    let mut at = 0;
    let mut column = 0;
    while at + side < end + LINE {
        let mut sums = [R::of(0); WIDE];
        add_each::<R, R, _>(&mut sums, short, (0..pieces).map(|i| at + i * piece));
        add_each(&mut sums, values, at + pieces * piece..at + side);
        take(at, &sums);
        at += WIDE;
        column += WIDE;
        if column == width {
            at += skipped;
            column = 0;
        }
    }
}

/// A long run is summed as some short pieces, whose sums are found once, and the values left over.
/// This gives the length of piece that needs the fewest loads. If pieces would not help, it gives a
/// length above `side`.
#[inline(always)]
fn best_piece(side: usize) -> usize {
    // Storing the pieces' sums and reading them again costs about this many loads.
    const OVERHEAD: usize = 3;

    let loads = |&piece: &usize| piece + side / piece + side % piece;
    match (2..side.min(LINE)).min_by_key(loads) {
        Some(piece) if loads(&piece) + OVERHEAD < side => piece,
        _ => side + 1,
    }
}

/// The counts for a line of 64 cells, in 16 bits each. One vector has those of the even cells, and
/// the other those of the odd cells. So bytes become counts, and back, without changing lanes.
#[derive(Clone, Copy)]
pub struct Counts<S: Simd>([u16x32<S>; 2]);

impl<S: Simd> Counts<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([u16x32::splat(simd, 0); 2])
    }

    #[inline(always)]
    pub fn plus(self, sums: u8x64<S>) -> Self {
        let pairs: u16x32<S> = sums.bitcast();
        Self([self.0[0] + (pairs & 0xff), self.0[1] + (pairs >> 8)])
    }

    #[inline(always)]
    pub fn minus(self, sums: u8x64<S>) -> Self {
        let pairs: u16x32<S> = sums.bitcast();
        Self([self.0[0] - (pairs & 0xff), self.0[1] - (pairs >> 8)])
    }

    /// A byte for each cell, which is 1 if its count is in one of the `intervals`, and otherwise 0.
    /// An interval is its lowest count, and the distance from that to its highest.
    #[inline(always)]
    pub fn are_in(self, simd: S, intervals: &[(u16, u16)]) -> u8x64<S> {
        let [mut low, mut high] = [mask16x32::splat(simd, false); 2];
        for &(start, length) in intervals {
            low |= (self.0[0] - start).simd_le(length);
            high |= (self.0[1] - start).simd_le(length);
        }
        let none = u16x32::splat(simd, 0);
        let one = u16x32::splat(simd, 1);
        (low.select(one, none) | high.select(one << 8, none)).bitcast()
    }
}
