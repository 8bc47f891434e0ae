//! The smallest squares, and the base case that steps four of them. The faster a rule is to step,
//! the larger its leaves, since a node costs more than many generations on vectors.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Level;

use super::bits::{self, BitStepper};
use crate::life::{
    Rule,
    engine::nearest::{Counting, Nearest},
};

pub use bits::{Leaf, WORDS};

/// A leaf of more than two states, a byte a cell, in rows of 16.
pub type States = [u8; 16 * 16];

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub enum Stepper {
    /// 32x32 cells of a bit each.
    Bits(BitStepper),
    /// 16x16 cells: the top eight rows in the low halves of the bytes, and the rest in the high.
    Nibbles(Counting, Level),
    /// 8x8 cells of a byte each, a row to a word.
    Bytes(Nearest),
}

impl Stepper {
    pub fn new(rule: &Rule, level: Level) -> Self {
        match (rule.life_like(), Counting::of(rule, 0)) {
            (Some(rule), _) if rule.states() == 2 => Self::Bits(BitStepper::new(rule, level)),
            (_, Some(counting)) => Self::Nibbles(counting, level),
            _ => Self::Bytes(Nearest::new(rule, 0, level)),
        }
    }

    pub fn leaf_level(&self) -> u8 {
        match self {
            Self::Bits(_) => bits::LEVEL,
            Self::Nibbles(..) => 4,
            Self::Bytes(_) => 3,
        }
    }

    /// The level whose futures come from stepping cells.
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

    /// For leaves that are not bits.
    pub fn pack(&self, states: &States) -> Leaf {
        let words: [u64; 32] = bytemuck::cast(*states);
        std::array::from_fn(|i| match self {
            Self::Nibbles(..) => words[i] | words[i + WORDS] << 4,
            _ => {
                if i < 8 {
                    words[2 * i]
                } else {
                    0
                }
            }
        })
    }

    pub fn unpack(&self, leaf: &Leaf) -> States {
        bytemuck::cast::<[u64; 32], _>(std::array::from_fn(|i| match self {
            Self::Nibbles(..) => nibbles(leaf, i),
            _ => {
                if i % 2 == 0 {
                    leaf[i / 2]
                } else {
                    0
                }
            }
        }))
    }
}

/// Eight cells as bytes. There are two such words to a row.
#[inline(always)]
fn nibbles(leaf: &Leaf, word: usize) -> u64 {
    leaf[word % WORDS] >> (word / WORDS * 4) & 0x0f0f_0f0f_0f0f_0f0f
}

fn centre_of_nibbles(
    counting: &Counting,
    level: Level,
    leaves: &[Leaf; 4],
    generations: usize,
) -> Leaf {
    // Rows of four words, between two spare ones.
    let mut buffers = [[[0u64; 4]; 34]; 2];
    for (y, row) in buffers[0][1..33].iter_mut().enumerate() {
        *row = [0, 1, 2, 3].map(|x| nibbles(&leaves[y / 16 * 2 + x / 2], y % 16 * 2 + x % 2));
    }
    // Fewer generations need less of the square.
    let rows = 8 - generations..24 + generations;
    counting.run::<32>(
        level,
        buffers.each_mut().map(|rows| cast_slice_mut(rows)),
        32,
        rows,
        generations,
    );
    let word = |i: usize| buffers[generations % 2][9 + i / 2][1 + i % 2];
    std::array::from_fn(|i| word(i) | word(i + WORDS) << 4)
}

fn centre_of_bytes(stepper: &Nearest, leaves: &[Leaf; 4], generations: usize) -> Leaf {
    let mut buffers = [[[0u64; 2]; 18]; 2];
    for (y, row) in buffers[0][1..17].iter_mut().enumerate() {
        *row = [0, 1].map(|x| leaves[y / 8 * 2 + x][y % 8]);
    }
    let side = 4 - generations..12 + generations;
    stepper.run::<16>(
        buffers.each_mut().map(|rows| cast_slice_mut(rows)),
        [side.clone(), side],
        generations,
    );
    let mut centre = [0; WORDS];
    for (to, row) in cast_slice_mut::<_, [u8; 8]>(&mut centre[..8])
        .iter_mut()
        .zip(&buffers[generations % 2][5..])
    {
        to.copy_from_slice(&cast_slice(row)[4..12]);
    }
    centre
}
