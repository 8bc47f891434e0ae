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
    /// The number in the decay planes of a cell in the last state; 0 for a two-state rule.
    last_decay: u8,
}

impl Kernel {
    pub fn new(rule: &LifeLike, level: Level) -> Self {
        Self { logic: Logic::new(rule), level, last_decay: rule.top_state() - 1 }
    }

    pub fn decay_planes(&self) -> usize {
        (u8::BITS - self.last_decay.leading_zeros()) as usize
    }

    /// Roughly the time that one vector takes to step, that of plain Life being 1.
    pub fn cost(&self, ageing: bool) -> usize {
        self.logic.cost() + self.decay_planes() + 3 * usize::from(ageing)
    }

    /// Completes a step of a Generations rule. `after` holds what the logic made of `before`: dying
    /// cells are taken out of it and move on a state, and cells that did not survive start dying.
    pub fn decay(&self, before: &[Vector], after: &mut [Vector], decay: &mut [Vector]) {
        let last = self.last_decay;
        // The common sizes are spelt out so that their loops over the planes are unrolled.
        match self.decay_planes() {
            0 => {}
            1 => dispatch!(self.level, simd => step_decay(simd, 1, last, before, after, decay)),
            2 => dispatch!(self.level, simd => step_decay(simd, 2, last, before, after, decay)),
            n => dispatch!(self.level, simd => step_decay(simd, n, last, before, after, decay)),
        }
    }

    /// Makes the cells of `live` a generation older, and the others' ages 0.
    pub fn age(&self, live: &[Vector], ages: &mut [Ages]) {
        dispatch!(self.level, simd => for (live, planes) in live.iter().zip(ages) {
            let live = live.load(simd);
            let mut carry = !planes.iter().fold(live, |oldest, plane| oldest & plane.load(simd));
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
        // No number exceeds the last, so only the last has all of its bits.
        let (mut dying, mut expiring) = (zero, !zero);
        for (i, plane) in number.iter().enumerate() {
            dying |= plane.load(simd);
            expiring &= if last >> i & 1 == 1 { plane.load(simd) } else { !zero };
        }
        let live = after.load(simd) & !dying;
        after.store(live);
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

/// Fills `out` with the cells that are born or survive.
pub fn run_counts(level: Level, counts: &Counts, source: impl Neighbours, out: &mut [Vector]) {
    dispatch!(level, simd => {
        let counts = counts.spread(Vector::ZERO.load(simd));
        for (index, out) in out.iter_mut().enumerate() {
            let (cells, neighbours) = source.load(simd, index);
            out.store(counts.next(cells, neighbours));
        }
    });
}

/// Fills `out` with the cells that are born or survive.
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
