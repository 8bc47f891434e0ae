//! The unsigned integers in which neighbours are counted. Their sums wrap round on overflow.

use bytemuck::Pod;
use fearless_simd::{SimdIntElement, prelude::*, u8x64, u16x32, u32x16};

pub trait Lane: Pod + From<u8> + SimdIntElement {
    /// A vector of these integers that is 64 bytes long.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn of(number: i32) -> Self;
    fn plus(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty: $vector:ident),*) => {$(
        impl Lane for $lane {
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn of(number: i32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

lanes!(u8: u8x64, u16: u16x32, u32: u32x16);

/// The `N` items from index `at`. As an array, they need no more bounds checks.
#[inline(always)]
pub fn chunk<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].as_array().expect("the slice has this length")
}

/// For each of `places`, adds to `sums` the chunk of `terms` that starts there.
#[inline(always)]
pub fn add_each<T: Lane + From<U>, U: Copy, const N: usize>(
    sums: &mut [T; N],
    terms: &[U],
    places: impl Iterator<Item = usize>,
) {
    for at in places {
        let terms = chunk::<U, N>(terms, at);
        for i in 0..N {
            sums[i] = sums[i].plus(terms[i].into());
        }
    }
}
