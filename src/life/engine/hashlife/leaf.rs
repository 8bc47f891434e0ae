//! The smallest squares, and the base case that steps four of them. They hold bits where the rule
//! allows, and otherwise 8x8 bytes in their first words.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Level;

use super::bits::{self, BitStepper};
use crate::life::{Block, Rule, Tree, engine::nearest::Nearest};

pub use bits::{Leaf, WORDS};

/// A rule made ready to run on this processor.
#[derive(Debug)]
pub enum Stepper {
    Bits(BitStepper),
    Bytes(Nearest),
}

impl Stepper {
    pub fn new(rule: &Rule, level: Level) -> Self {
        match rule.life_like() {
            Some(rule) if rule.states() == 2 => Self::Bits(BitStepper::new(rule, level)),
            _ => Self::Bytes(Nearest::new(rule, 0, level)),
        }
    }

    pub fn leaf_level(&self) -> u8 {
        match self {
            Self::Bits(_) => bits::LEVEL,
            Self::Bytes(_) => Tree::LEAF_LEVEL,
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
            Self::Bytes(stepper) => centre_of_bytes(stepper, leaves, generations as usize),
        }
    }
}

fn centre_of_bytes(stepper: &Nearest, leaves: &[Leaf; 4], generations: usize) -> Leaf {
    // Sixteen rows of two words, between spare ones.
    let (mut now, mut other) = ([0u64; 36], [0u64; 36]);
    for (i, word) in now[2..34].iter_mut().enumerate() {
        *word = leaves[i / 16 * 2 + i % 2][i / 2 % 8];
    }
    // Fewer generations than four need less of the square.
    let margin = 4 - generations;
    let buffers = [cast_slice_mut(&mut now), cast_slice_mut(&mut other)];
    stepper.run::<16>(buffers, [margin..16 - margin, margin..16 - margin], generations);
    let rows: &[u8] = cast_slice(if generations.is_multiple_of(2) { &now } else { &other });
    let mut centre = [0; WORDS];
    for (y, row) in cast_slice_mut::<_, [u8; 8]>(&mut centre[..8]).iter_mut().enumerate() {
        row.copy_from_slice(&rows[16 * (y + 5) + 4..][..8]);
    }
    centre
}

pub fn from_block(block: &Block) -> Leaf {
    let mut leaf = [0; WORDS];
    cast_slice_mut(&mut leaf[..8]).copy_from_slice(block);
    leaf
}

pub fn block(leaf: &Leaf) -> Block {
    std::array::from_fn(|i| cast_slice::<_, u8>(leaf)[i])
}
