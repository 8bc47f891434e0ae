//! Rules as Boolean logic, which decides every bit of a word at once.
//!
//! Nothing here knows how cells are laid out. An engine supplies nine words. The first holds some
//! cells. The others hold their neighbours in the same bit positions, in the order of `NEIGHBOURS`.
//! The engine gets back one word, with the cells that are born or survive.
//!
//! Everything that takes a [`Word`] is inlined, so that it is compiled with the caller's vector
//! instructions.

mod circuit;
mod counts;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub use circuit::Circuit;
pub use counts::Counts;

use crate::life::LifeLike;

/// An integer or a vector, with a cell in each bit.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Word for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// The cheapest logic for a rule's births and survivals. The engine deals with dying states.
#[derive(Clone, Debug)]
pub enum Logic {
    /// B3/S23: see [`life`].
    Life,
    /// A rule that depends only on the number of live neighbours.
    Counts(Counts),
    /// Any other rule.
    Circuit(Circuit),
}

impl Logic {
    pub fn new(rule: &LifeLike) -> Self {
        let neighbourhood = rule.neighbourhood();
        let is_moore = neighbourhood == LifeLike::LIFE.neighbourhood();
        match rule.counts() {
            counts if is_moore && counts == LifeLike::LIFE.counts() => Self::Life,
            Some((birth, survival)) => Self::Counts(Counts::new(birth, survival, neighbourhood)),
            None => Self::Circuit(Circuit::new(rule)),
        }
    }

    /// Roughly the time that a word takes, where Life takes 1. Three gates take about as long as
    /// Life.
    pub fn cost(&self) -> usize {
        match self {
            Self::Life => 1,
            Self::Counts(_) => 4,
            Self::Circuit(circuit) => 4 + circuit.gates() / 3,
        }
    }
}

/// A count from 0 to 3 in each bit position.
#[derive(Clone, Copy, Debug)]
pub struct Sum<W> {
    pub ones: W,
    pub twos: W,
}

impl<W: Word> Sum<W> {
    /// A half adder.
    #[inline(always)]
    pub fn of_two(a: W, b: W) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    /// A full adder.
    #[inline(always)]
    pub fn of_three(a: W, b: W, c: W) -> Self {
        Self::of_two(a, b).plus(c)
    }

    /// Adds a third bit to a sum of two.
    #[inline(always)]
    pub fn plus(self, bit: W) -> Self {
        Self { ones: self.ones ^ bit, twos: self.twos | (self.ones & bit) }
    }
}

/// Life in 13 operations.
///
/// A cell and its neighbours are three parallel lines of three cells. This takes the counts of
/// those lines, and the count of the two cells `beside` the cell in the middle line. Counting a
/// line takes 5 more operations, but each count serves three cells.
///
/// The circuit was found by a random search, and the test below checks every case. A cell lives if
/// the number of live cells among the nine is 3 or 0 modulo 4. There are two exceptions: a dead
/// cell with an even number of neighbours, and a cell with two neighbours in each of two lines.
#[inline(always)]
pub fn life<W: Word>(cell: W, beside: Sum<W>, [before, middle, after]: [Sum<W>; 3]) -> W {
    let ones = before.ones ^ after.ones;
    let twos = before.twos ^ after.twos;
    let alive_or_odd = cell | (ones ^ beside.ones);
    let one_or_two = twos ^ middle.twos ^ (ones | (middle.ones ^ after.ones));
    let crowded = beside.twos ^ ((beside.twos ^ after.twos) & !twos);
    alive_or_odd & !one_or_two & !crowded
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    #[test]
    fn every_kind_of_logic_agrees_with_its_rule_on_every_neighbourhood() {
        let rules = "B3/S23 B3/S23H B3/S23V B1357/S02468 B8/S0 B24/S046H B3/S2-i34q B2ce4w7c/S01e8";
        for notation in rules.split(' ') {
            let rule: crate::life::Rule = notation.parse().unwrap();
            let steps = rule.life_like().unwrap();
            let logic = Logic::new(steps);
            let cases = (0..=255).flat_map(|arrangement| [(0, arrangement), (1, arrangement)]);
            for (state, arrangement) in cases {
                let cell = state == 1;
                let n: [bool; 8] = array::from_fn(|i| arrangement >> i & 1 == 1);
                let next = match &logic {
                    Logic::Life => {
                        let rows = [[n[0], n[1], n[2]], [n[3], cell, n[4]], [n[5], n[6], n[7]]];
                        let lines = rows.map(|[a, b, c]| Sum::of_three(a, b, c));
                        life(cell, Sum::of_two(n[3], n[4]), lines)
                    }
                    Logic::Counts(counts) => counts.spread(false).next(cell, n),
                    Logic::Circuit(circuit) => {
                        let mut wires = circuit.wires::<_, 1>(false);
                        wires.set(0, cell, n);
                        wires.run()[0]
                    }
                };
                assert_eq!(next, steps.next(state, arrangement) == 1, "{rule} {arrangement:08b}");
            }
        }
    }
}
