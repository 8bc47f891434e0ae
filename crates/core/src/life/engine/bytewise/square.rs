//! Counting a square neighbourhood: sums along the rows, and a window that slides down them.

use fearless_simd::{mask16x32, prelude::*, u8x64, u16x32};

use super::{
    lane::{Lane, add_each},
    window::LINE,
};

/// The cells that are summed along the rows at a time, in several vectors.
pub const WIDE: usize = 4 * LINE;

/// Gives `take` each place from which to go on, with the sums of the `side` values that start there
/// and at the places after. The values are taken as one long row, since the sums that cross a row's
/// end are never used, and the last `3 * WIDE` of them are padding.
#[inline(always)]
pub fn along_rows<R: Lane>(
    values: &[u8],
    [side, width, stride]: [usize; 3],
    short: &mut [R],
    mut take: impl FnMut(usize, &[R; WIDE]),
) {
    // A long line is summed as some short sums and the cells left over.
    let loads = |&piece: &usize| piece + side / piece + side % piece;
    let piece = (2..side.min(64))
        .min_by_key(loads)
        .filter(|piece| loads(piece) + 3 < side)
        .unwrap_or(side + 1);
    let (pieces, end) = (side / piece, values.len() - 3 * WIDE);
    if pieces > 0 {
        for at in (0..end + LINE - piece).step_by(WIDE) {
            let mut sums = [R::of(0); WIDE];
            add_each(&mut sums, values, at..at + piece);
            short[at..][..WIDE].copy_from_slice(&sums);
        }
    }
    // Where whole rows fill the vectors, their margins need no sums.
    let skipped = if side > 1 && width.is_multiple_of(WIDE) { stride - width } else { 0 };
    let (mut at, mut column) = (0, 0);
    while at + side < end + LINE {
        let mut sums = [R::of(0); WIDE];
        add_each::<R, R, _>(&mut sums, short, (0..pieces).map(|i| at + i * piece));
        add_each(&mut sums, values, at + pieces * piece..at + side);
        take(at, &sums);
        (at, column) = if column + WIDE == width {
            (at + WIDE + skipped, 0)
        } else {
            (at + WIDE, column + WIDE)
        };
    }
}

/// The counts of a line of cells: of those in the low bytes of each pair, and of those in the high.
/// Held like this they are widened and narrowed without moving between lanes.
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

    /// A byte for each cell: 1 if its count is in an interval, given by its start and its length
    /// less one, and otherwise 0.
    #[inline(always)]
    pub fn are_in(self, simd: S, intervals: &[(u16, u16)]) -> u8x64<S> {
        let [mut low, mut high] = [mask16x32::splat(simd, false); 2];
        for &(start, length) in intervals {
            low |= (self.0[0] - start).simd_le(length);
            high |= (self.0[1] - start).simd_le(length);
        }
        let (none, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
        (low.select(one, none) | high.select(one << 8, none)).bitcast()
    }
}
