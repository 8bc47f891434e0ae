//! Zeroed memory that threads share, taken from the system page by page as it is touched.
//!
//! Both uses of `unsafe` are measured: metacatacryst takes 1.3 times as long without huge pages,
//! and 1.5 times as long without prefetching.

use std::{ops::Deref, sync::atomic::AtomicU64};

use memmap2::MmapMut;

#[derive(Debug)]
pub struct Words(MmapMut);

impl Words {
    /// `None` if the system has no room.
    pub fn zeroed(count: usize) -> Option<Self> {
        let map = MmapMut::map_anon(count.checked_mul(size_of::<u64>())?).ok()?;
        // A refusal costs only speed. Mappings under a huge page's 2 MiB are left as they are.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map))
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    #[expect(unsafe_code, reason = "huge pages need a mapping of our own")]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, writable and private, and lives as long as `self`.
        // Any bytes are a valid `AtomicU64`, and they are reached in no other way.
        unsafe {
            std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<u64>())
        }
    }
}

/// Starts loading `word` into the cache, so that several misses can overlap.
#[inline(always)]
pub fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the standard library has no stable prefetch")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(word.load(std::sync::atomic::Ordering::Relaxed));
}
