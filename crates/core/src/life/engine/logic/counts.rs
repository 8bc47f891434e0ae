//! Rules that depend only on the number of live neighbours, in 64 operations and no branches.
//!
//! Adders count the neighbours into four bits. The rule is then a polynomial over GF(2) in those
//! bits and the cell, evaluated by Horner's method, with each coefficient a word of all 0s or 1s.

use std::array;

use super::{Sum, Word};
use crate::life::Neighbourhood;

/// A rule's constants: as bits, or [spread](Counts::spread) across words and ready to use.
#[derive(Clone, Copy, Debug)]
pub struct Counts<W = bool> {
    /// Whether the north-west and south-east neighbours count, and the other two corners.
    diagonals: [W; 2],
    /// Bit 0 of a term's index stands for the cell, and the others for the bits of the count.
    terms: [W; 18],
}

impl Counts {
    /// Bit `n` of `birth` and `survival` stands for `n` live neighbours.
    pub fn new(birth: u16, survival: u16, neighbourhood: Neighbourhood) -> Self {
        let outcome = |case: usize| [birth, survival][case & 1] >> (case >> 1) & 1 == 1;
        // The Möbius transform: a coefficient is the parity of the outcomes of its subsets.
        let coefficient = |term: usize| {
            (0..=term).filter(|&case| case & !term == 0 && outcome(case)).count() % 2 == 1
        };
        Self {
            diagonals: [0, 2].map(|corner| neighbourhood.mask() >> corner & 1 == 1),
            terms: array::from_fn(coefficient),
        }
    }

    /// Whether all eight neighbours count.
    pub fn is_moore(&self) -> bool {
        self.diagonals == [true; 2]
    }

    /// Call this outside the loop that uses it.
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
    #[inline(always)]
    pub fn next(&self, cell: W, [nw, n, ne, w, e, sw, s, se]: [W; 8]) -> W {
        let [falling, rising] = self.diagonals;
        let above = Sum::of_three(nw & falling, n, ne & rising);
        let below = Sum::of_three(sw & rising, s, se & falling);
        self.decide(cell, Sum::of_two(w, e), [above, below])
    }

    /// The same, given the counts of the neighbours beside the cell, above it and below it.
    #[inline(always)]
    pub fn decide(&self, cell: W, beside: Sum<W>, [above, below]: [Sum<W>; 2]) -> W {
        let low = Sum::of_three(above.ones, beside.ones, below.ones);
        let high = Sum::of_three(above.twos, beside.twos, below.twos);
        let middle = Sum::of_two(low.twos, high.ones);
        let Sum { ones: fours, twos: eights } = Sum::of_two(middle.twos, high.twos);
        let (ones, twos) = (low.ones, middle.ones);

        let under_four = self.pair(0, cell, ones) ^ (twos & self.pair(4, cell, ones));
        let from_four = self.pair(8, cell, ones) ^ (twos & self.pair(12, cell, ones));
        under_four ^ (fours & from_four) ^ (eights & self.single(16, cell))
    }

    /// The terms of two successive counts.
    #[inline(always)]
    fn pair(&self, first: usize, cell: W, ones: W) -> W {
        self.single(first, cell) ^ (ones & self.single(first + 2, cell))
    }

    /// The terms of one count.
    #[inline(always)]
    fn single(&self, first: usize, cell: W) -> W {
        self.terms[first] ^ (cell & self.terms[first + 1])
    }
}
