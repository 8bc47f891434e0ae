//! Bit planes: how the dense and the tiled engine hold states and ages.
//!
//! A cell has one bit in each plane, at the same position in all of them.
//!
//! | Planes    | Number                    | Holds                                     |
//! |-----------|---------------------------|-------------------------------------------|
//! | live      | 1                         | whether the state is 1                    |
//! | decay     | 0 to 8, by rule           | the state less 1 if dying, and 0 if not   |
//! | ages      | 8, if ages are kept       | the age                                   |
//!
//! Numbers are binary, with the lowest digit in the first plane. Neighbours see only the live
//! plane. So the other planes can be updated in place, by code that knows nothing of the engine's
//! layout. They are stored interleaved: first the first vector of every decay plane, then the
//! second of each.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u8x32, u64x4};

/// 256 bits of a plane, aligned for the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [u64; 4]);

/// One vector of each age plane.
pub type Ages = [Vector; 8];

/// The lowest bit of each byte.
pub const BYTES: u64 = 0x0101_0101_0101_0101;

impl Vector {
    pub const ZERO: Self = Self([0; 4]);
    pub const BYTES: usize = size_of::<Self>();

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: u64x4<S>) {
        self.0 = value.into();
    }

    /// The vector that starts at byte `at`, which need not be aligned.
    #[inline(always)]
    pub fn load_unaligned<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u64x4<S> {
        u8x32::from_slice(simd, &bytes[at..at + Self::BYTES]).bitcast()
    }

    /// Combines each word with the same word of `other`.
    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    pub fn count_ones(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The cells that are set here or in any of `planes`.
    #[inline(always)]
    pub fn or_any(self, planes: &[Self]) -> Self {
        planes.iter().fold(self, |any, &plane| any.zip(plane, |a, b| a | b))
    }

    /// The ages of cells that have all just been born.
    pub fn newborn(self) -> Ages {
        let mut ages = Ages::default();
        ages[0] = self;
        ages
    }
}

/// One vector of every plane, for reading.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub live: &'a Vector,
    pub decay: &'a [Vector],
    /// Empty if ages are not kept.
    pub ages: &'a [Vector],
}

impl Stack<'_> {
    /// The states of eight cells, a byte each. `pick` finds those cells in a plane's vector, and
    /// moves each one's bit to the bottom of its byte.
    #[inline(always)]
    pub fn states(self, pick: impl Fn(&Vector) -> u64) -> u64 {
        let mut occupied = pick(self.live);
        let mut decay = 0;
        for plane in self.decay.iter().rev() {
            let bits = pick(plane);
            occupied |= bits;
            decay = decay << 1 | bits;
        }
        occupied + decay
    }

    /// The ages of eight cells, a byte each. `pick` is as for [`Self::states`].
    #[inline(always)]
    pub fn ages(self, pick: impl Fn(&Vector) -> u64) -> u64 {
        let live = pick(self.live);
        let Some(planes) = self.ages.as_array::<8>() else { return live };
        let ages = planes.iter().rev().fold(0, |ages, plane| ages << 1 | pick(plane));
        let live_bytes = live * 0xff;
        ages & live_bytes
    }
}

/// What painting puts in a cell.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub state: u8,
    pub age: u8,
}

impl Ink {
    /// Paints the cells that `mask` selects in one lane of every plane.
    #[inline]
    pub fn apply(
        self,
        (lane, mask): (usize, u64),
        live: &mut Vector,
        decay: &mut [Vector],
        ages: &mut [Vector],
    ) {
        let write = |planes: &mut [Vector], number: u8| {
            for (digit, plane) in planes.iter_mut().enumerate() {
                let bit = u64::from((number >> digit) & 1);
                plane.0[lane] = (plane.0[lane] & !mask) | (mask * bit);
            }
        };
        write(std::slice::from_mut(live), (self.state == 1).into());
        write(decay, self.state.saturating_sub(1));
        write(ages, if self.state == 1 { self.age } else { 0 });
    }
}

/// Moves each of eight bits to the lowest bit of a byte.
#[inline(always)]
pub fn spread(bits: u8) -> u64 {
    // The bits are copied into every byte, and byte `i` keeps only bit `i`. Adding 0x7f then
    // carries into the top of each byte that is not 0.
    let one_each = (u64::from(bits) * BYTES) & 0x8040_2010_0804_0201;
    ((one_each + 0x7f * BYTES) >> 7) & BYTES
}

/// The inverse of [`spread`]. The product gathers the lowest bit of each byte in its top byte.
#[inline(always)]
pub fn squeeze(bytes: u64) -> u8 {
    (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The rasters that `Universe::sample` fills.
pub struct Sample<'a> {
    pub states: &'a mut [u8],
    pub ages: Option<&'a mut [u8]>,
}

impl Sample<'_> {
    /// Writes the first `count` of the eight cells that `pick` selects, starting at index `at`.
    #[inline(always)]
    pub fn put(&mut self, at: usize, count: usize, stack: Stack, pick: impl Fn(&Vector) -> u64) {
        write(&mut self.states[at..at + count], stack.states(&pick));
        if let Some(ages) = &mut self.ages {
            write(&mut ages[at..at + count], stack.ages(&pick));
        }
    }
}

/// Fills up to eight bytes from a word, in one store if it can.
#[inline(always)]
fn write(raster: &mut [u8], bytes: u64) {
    match raster.as_mut_array() {
        Some(whole) => *whole = bytes.to_le_bytes(),
        None => {
            for (out, byte) in raster.iter_mut().zip(bytes.to_le_bytes()) {
                *out = byte;
            }
        }
    }
}
