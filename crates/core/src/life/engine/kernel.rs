//! The inner loops that the stepping engines share, compiled for each kind of vector instruction.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::{
    logic::{Circuit, Counts, Logic},
    planes::{Ages, Vector},
};
use crate::life::LifeLike;

/// How many vectors a circuit's gate handles at a time.
const CIRCUIT_BATCH: usize = 8;

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub struct Kernel {
    pub logic: Logic,
    pub level: Level,
    /// The number that the decay planes hold for a cell in the last state. It is 0 for a rule with
    /// two states.
    last_decay: u8,
}

impl Kernel {
    pub fn new(rule: &LifeLike, level: Level) -> Self {
        Self { logic: Logic::new(rule), level, last_decay: rule.top_state() - 1 }
    }

    /// The bit planes that the dying states need.
    pub fn decay_planes(&self) -> usize {
        (u8::BITS - self.last_decay.leading_zeros()) as usize
    }

    /// Roughly the time that one vector takes to step, where plain Life takes 1.
    pub fn cost(&self, ageing: bool) -> usize {
        const AGEING_COST: usize = 3;
        self.logic.cost() + self.decay_planes() + if ageing { AGEING_COST } else { 0 }
    }

    /// Completes a step of a Generations rule. `after` holds the births and survivals that the
    /// logic found for `before`.
    ///
    /// A dying cell cannot be born, so it is taken out of `after`, and moves on to its next state.
    /// A live cell that did not survive starts dying.
    pub fn decay(&self, before: &[Vector], after: &mut [Vector], decay: &mut [Vector]) {
        let last = self.last_decay;
        // The common sizes are written out, so that the compiler can unroll their loops.
        match self.decay_planes() {
            0 => {}
            1 => dispatch!(self.level, simd => step_decay(simd, 1, last, before, after, decay)),
            2 => dispatch!(self.level, simd => step_decay(simd, 2, last, before, after, decay)),
            n => dispatch!(self.level, simd => step_decay(simd, n, last, before, after, decay)),
        }
    }

    /// Adds 1 to the age of each cell in `live`, and sets every other age to 0.
    pub fn age(&self, live: &[Vector], ages: &mut [Ages]) {
        dispatch!(self.level, simd => for (live, planes) in live.iter().zip(ages) {
            let live = live.load(simd);
            // An age with all its bits set is the maximum, and stays there.
            let oldest = planes.iter().fold(live, |oldest, plane| oldest & plane.load(simd));
            let mut carry = !oldest;
            for plane in planes {
                let bit = plane.load(simd);
                plane.store((bit ^ carry) & live);
                carry &= bit;
            }
        });
    }
}

#[inline(always)]
fn step_decay<S: Simd>(
    simd: S,
    planes: usize,
    last: u8,
    before: &[Vector],
    after: &mut [Vector],
    decay: &mut [Vector],
) {
    let zero = Vector::ZERO.load(simd);
    for ((before, after), number) in before.iter().zip(after).zip(decay.chunks_exact_mut(planes)) {
        // A cell expires if it is in the last state. No number is higher than the last, so it is
        // enough to test the bits that are set in the last.
        let mut dying = zero;
        let mut expiring = !zero;
        for (i, plane) in number.iter().enumerate() {
            dying |= plane.load(simd);
            expiring &= if last >> i & 1 == 1 { plane.load(simd) } else { !zero };
        }
        let live = after.load(simd) & !dying;
        after.store(live);
        // Add 1 to the number of each cell that is dying or has just died.
        let mut carry = dying | (before.load(simd) & !live);
        for plane in number {
            let bit = plane.load(simd);
            plane.store((bit ^ carry) & !expiring);
            carry &= bit;
        }
    }
}

/// An engine's way of finding a vector's cells and their neighbours, in the order of `NEIGHBOURS`.
pub trait Neighbours: Copy {
    fn load<S: Simd>(self, simd: S, index: usize) -> (u64x4<S>, [u64x4<S>; 8]);
}

/// Fills `out` with the cells that are born or survive, under a rule that only counts neighbours.
pub fn run_counts(level: Level, counts: &Counts, source: impl Neighbours, out: &mut [Vector]) {
    dispatch!(level, simd => {
        let counts = counts.spread(Vector::ZERO.load(simd));
        for (index, out) in out.iter_mut().enumerate() {
            let (cells, neighbours) = source.load(simd, index);
            out.store(counts.next(cells, neighbours));
        }
    });
}

/// Fills `out` with the cells that are born or survive, under any rule.
pub fn run_circuit(level: Level, circuit: &Circuit, source: impl Neighbours, out: &mut [Vector]) {
    dispatch!(level, simd => {
        let mut wires = circuit.wires::<_, CIRCUIT_BATCH>(Vector::ZERO.load(simd));
        for (first, out) in (0..).step_by(CIRCUIT_BATCH).zip(out.chunks_mut(CIRCUIT_BATCH)) {
            for word in 0..out.len() {
                let (cells, neighbours) = source.load(simd, first + word);
                wires.set(word, cells, neighbours);
            }
            for (out, &next) in out.iter_mut().zip(wires.run()) {
                out.store(next);
            }
        }
    });
}
