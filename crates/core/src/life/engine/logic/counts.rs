//! Rules that depend only on the number of live neighbours, in 64 operations and no branches.
//!
//! Adders count the neighbours into four bits. Any function of those bits and the cell can be
//! written as an XOR of *terms*, each of which is an AND of some of the five. (It is a polynomial
//! over GF(2).) The rule only decides which terms are present: each has a coefficient, which is a
//! word of all 0s or all 1s. Horner's method shares the ANDs between the terms.

use std::array;

use super::{Sum, Word};
use crate::life::Neighbourhood;

/// A rule's constants: as bits, or [spread](Counts::spread) across words and ready to use.
#[derive(Clone, Copy, Debug)]
pub struct Counts<W = bool> {
    /// Whether the north-west and south-east neighbours count, and whether the other two corners
    /// do.
    diagonals: [W; 2],
    /// The coefficients. In a term's index, bit 0 says whether the term includes the cell, and the
    /// other bits say which bits of the count it includes.
    terms: [W; 18],
}

impl Counts {
    /// Bit `n` of `birth` and `survival` stands for `n` live neighbours.
    pub fn new(birth: u16, survival: u16, neighbourhood: Neighbourhood) -> Self {
        // A case is numbered like a term: the cell in bit 0, and the count above it.
        let lives = |case: usize| {
            let counts = if case & 1 == 1 { survival } else { birth };
            (counts >> (case >> 1)) & 1 == 1
        };
        // The Möbius transform: a term is present if an odd number of its subsets live.
        let coefficient = |term: usize| {
            let subsets = (0..=term).filter(|&case| case & !term == 0);
            subsets.filter(|&case| lives(case)).count() % 2 == 1
        };
        let [north_west, north_east] = [0, 2];
        Self {
            diagonals: [north_west, north_east]
                .map(|corner| (neighbourhood.mask() >> corner) & 1 == 1),
            terms: array::from_fn(coefficient),
        }
    }

    /// Whether all eight neighbours count.
    pub fn is_moore(&self) -> bool {
        self.diagonals == [true; 2]
    }

    /// Turns each constant into a word of all 0s or all 1s. Call this outside the loop that uses
    /// it.
    #[inline(always)]
    pub fn spread<W: Word>(&self, zero: W) -> Counts<W> {
        let words = [zero, !zero];
        Counts {
            diagonals: self.diagonals.map(|bit| words[usize::from(bit)]),
            terms: self.terms.map(|bit| words[usize::from(bit)]),
        }
    }
}

impl<W: Word> Counts<W> {
    /// The cells that are born or survive.
    #[inline(always)]
    pub fn next(&self, cell: W, [nw, n, ne, w, e, sw, s, se]: [W; 8]) -> W {
        let [falling, rising] = self.diagonals;
        let above = Sum::of_three(nw & falling, n, ne & rising);
        let below = Sum::of_three(sw & rising, s, se & falling);
        self.decide(cell, Sum::of_two(w, e), [above, below])
    }

    /// Like [`Self::next`], given the counts of the neighbours beside the cell, above it and below
    /// it.
    #[inline(always)]
    pub fn decide(&self, cell: W, beside: Sum<W>, [above, below]: [Sum<W>; 2]) -> W {
        let low = Sum::of_three(above.ones, beside.ones, below.ones);
        let high = Sum::of_three(above.twos, beside.twos, below.twos);
        let middle = Sum::of_two(low.twos, high.ones);
        let Sum { ones: fours, twos: eights } = Sum::of_two(middle.twos, high.twos);
        let ones = low.ones;
        let twos = middle.ones;

        let under_four = self.pair(0, cell, ones) ^ (twos & self.pair(4, cell, ones));
        let from_four = self.pair(8, cell, ones) ^ (twos & self.pair(12, cell, ones));
        under_four ^ (fours & from_four) ^ (eights & self.single(16, cell))
    }

    /// The four terms from index `first`, which differ in the cell and in the count's lowest bit.
    #[inline(always)]
    fn pair(&self, first: usize, cell: W, ones: W) -> W {
        self.single(first, cell) ^ (ones & self.single(first + 2, cell))
    }

    /// The two terms from index `first`, which differ in the cell.
    #[inline(always)]
    fn single(&self, first: usize, cell: W) -> W {
        self.terms[first] ^ (cell & self.terms[first + 1])
    }
}
