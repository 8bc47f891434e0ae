//! The smallest squares, and the base case of the recursion, which steps four of them.
//!
//! One node costs more time than many generations on vectors. So the faster a rule is to step, the
//! larger its leaves are.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Level;

use super::bits::{self, BitStepper};
use crate::life::{
    Rule,
    engine::nearest::{Counting, Lookup, Nearest},
};

pub use bits::{Leaf, WORDS};

/// The bytes from one row of [`States`] to the next.
pub const STATES_STRIDE: usize = 16;

/// The cells of a leaf that has more than two states, a byte each. A leaf of 8x8 takes the top-left
/// quarter.
pub type States = [u8; STATES_STRIDE * STATES_STRIDE];

/// [`States`] as words, two to a row.
type StateWords = [u64; 2 * STATES_STRIDE];

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub enum Stepper {
    /// 32x32 cells of a bit each.
    Bits(BitStepper),
    /// 16x16 cells: the top eight rows in the low halves of the bytes, and the rest in the high.
    Nibbles(Counting, Level),
    /// 8x8 cells of a byte each, a row to a word.
    Bytes(ByteStepper),
}

/// The ways to step cells of a byte each, the faster first.
#[derive(Debug)]
pub enum ByteStepper {
    Lookup(Lookup, Level),
    Nearest(Nearest),
}

impl Stepper {
    pub fn new(rule: &Rule, level: Level) -> Self {
        match (rule.life_like(), Counting::of(rule, 0)) {
            (Some(rule), _) if rule.states() == 2 => Self::Bits(BitStepper::new(rule, level)),
            (_, Some(counting)) => Self::Nibbles(counting, level),
            _ => Self::Bytes(match Lookup::of(rule) {
                Some(lookup) => ByteStepper::Lookup(lookup, level),
                None => ByteStepper::Nearest(Nearest::new(rule, 0, level)),
            }),
        }
    }

    pub fn leaf_level(&self) -> u8 {
        match self {
            Self::Bits(_) => bits::LEVEL,
            Self::Nibbles(..) => 4,
            Self::Bytes(_) => 3,
        }
    }

    /// The level of a square of four leaves. Its future comes from stepping its cells.
    pub fn base_level(&self) -> u8 {
        self.leaf_level() + 1
    }

    /// The centre of a square of four leaves, after at most half a leaf's side of generations.
    #[inline(always)]
    pub fn centre_after(&self, leaves: &[Leaf; 4], generations: u64) -> Leaf {
        match self {
            Self::Bits(stepper) => stepper.centre_after(leaves, generations),
            Self::Nibbles(counting, level) => {
                centre_of_nibbles(counting, *level, leaves, generations as usize)
            }
            Self::Bytes(stepper) => centre_of_bytes(stepper, leaves, generations as usize),
        }
    }

    /// Makes a leaf of nibbles or bytes from its states.
    pub fn pack(&self, states: &States) -> Leaf {
        let words: StateWords = bytemuck::cast(*states);
        std::array::from_fn(|i| match self {
            Self::Nibbles(..) => words[i] | words[i + WORDS] << 4,
            // The first word of each of the top eight rows.
            _ if i < 8 => words[2 * i],
            _ => 0,
        })
    }

    /// The states in a leaf of nibbles or bytes.
    pub fn unpack(&self, leaf: &Leaf) -> States {
        let words: StateWords = std::array::from_fn(|i| match self {
            Self::Nibbles(..) => nibbles(leaf, i),
            _ if i % 2 == 0 => leaf[i / 2],
            _ => 0,
        });
        bytemuck::cast(words)
    }
}

/// Eight cells of a leaf of nibbles, as bytes. `word` is their index in [`StateWords`].
#[inline(always)]
fn nibbles(leaf: &Leaf, word: usize) -> u64 {
    leaf[word % WORDS] >> (word / WORDS * 4) & LOW_NIBBLES
}

/// Unpacks four leaves of 16x16 into a square of 32x32 bytes, steps that, and packs its centre.
fn centre_of_nibbles(
    counting: &Counting,
    level: Level,
    leaves: &[Leaf; 4],
    generations: usize,
) -> Leaf {
    const SIDE: usize = 32;
    const MARGIN: usize = SIDE / 4;

    // Each buffer has a spare row above the square and one below it.
    let mut buffers = [[[0u64; SIDE / 8]; SIDE + 2]; 2];
    for (y, row) in buffers[0][1..=SIDE].iter_mut().enumerate() {
        *row = [0, 1, 2, 3].map(|x| {
            let quadrant = y / 16 * 2 + x / 2;
            nibbles(&leaves[quadrant], y % 16 * 2 + x % 2)
        });
    }
    // Only the rows that can affect the centre are stepped.
    let rows = MARGIN - generations..SIDE - MARGIN + generations;
    let bytes = buffers.each_mut().map(|rows| cast_slice_mut(rows));
    counting.run::<SIDE>(level, bytes, SIDE, rows, generations);

    // The centre is the two middle words of each middle row.
    let word = |i: usize| buffers[generations % 2][1 + MARGIN + i / 2][1 + i % 2];
    std::array::from_fn(|i| word(i) | word(i + WORDS) << 4)
}

/// Joins four leaves of 8x8 into a square of 16x16 bytes, steps that, and takes its centre.
fn centre_of_bytes(stepper: &ByteStepper, leaves: &[Leaf; 4], generations: usize) -> Leaf {
    const SIDE: usize = 16;
    const MARGIN: usize = SIDE / 4;

    // Each buffer has a spare row above the square and one below it.
    let mut buffers = [[[0u64; SIDE / 8]; SIDE + 2]; 2];
    for (y, row) in buffers[0][1..=SIDE].iter_mut().enumerate() {
        *row = [0, 1].map(|x| leaves[y / 8 * 2 + x][y % 8]);
    }
    // Only the rows and columns that can affect the centre are stepped.
    let span = MARGIN - generations..SIDE - MARGIN + generations;
    let bytes = buffers.each_mut().map(|rows| cast_slice_mut(rows));
    match stepper {
        ByteStepper::Lookup(lookup, level) => lookup.run(*level, bytes, span, generations),
        ByteStepper::Nearest(nearest) => {
            nearest.run::<SIDE>(bytes, [span.clone(), span], generations);
        }
    }

    let mut centre = [0; WORDS];
    let centre_rows = cast_slice_mut::<_, [u8; 8]>(&mut centre[..8]);
    let stepped_rows = &buffers[generations % 2][1 + MARGIN..];
    for (to, row) in centre_rows.iter_mut().zip(stepped_rows) {
        to.copy_from_slice(&cast_slice(row)[MARGIN..SIDE - MARGIN]);
    }
    centre
}
