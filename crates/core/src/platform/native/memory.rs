//! Large blocks of zeroed memory that threads share, straight from the system.

use std::{ops::Deref, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

/// The memory cap, unless the user sets another.
pub const DEFAULT_CAP_MIB: usize = if usize::BITS > 32 { 4096 } else { 1024 };

/// Some systems charge for all of these words at once, whether or not they are ever touched.
#[derive(Debug)]
pub struct Words(MmapRaw);

impl Words {
    /// `None` if the system has no room.
    pub fn zeroed(count: usize) -> Option<Self> {
        let bytes = count.checked_mul(size_of::<u64>())?;
        let map = MmapRaw::from(MmapOptions::new().len(bytes).map_anon().ok()?);
        // Metacatacryst takes 1.3 times as long without huge pages. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map))
    }

    /// Appends zeros up to a larger `count`, if that can be done without copying the words.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "moving pages is far quicker than copying them")]
    pub fn try_extend(&mut self, count: usize) -> bool {
        let options = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: no file lies behind the mapping, so all of its new length can be used, and
        // `&mut self` shows that nothing points into it.
        count
            .checked_mul(size_of::<u64>())
            .is_some_and(|bytes| unsafe { self.0.remap(bytes, options) }.is_ok())
    }

    /// Appends zeros up to a larger `count`, if that can be done without copying the words.
    #[cfg(not(target_os = "linux"))]
    pub fn try_extend(&mut self, _count: usize) -> bool {
        false
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    #[expect(unsafe_code, reason = "huge pages need a mapping of our own")]
    fn deref(&self) -> &[AtomicU64] {
        let count = self.0.len() / size_of::<u64>();
        // SAFETY: the mapping is page-aligned, writable and private, and lives as long as `self`.
        // The pointer is the system's own, not one taken from a reference, so it may be written
        // through. Any bytes are a valid `AtomicU64`, and they are reached in no other way.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn extending_keeps_the_words_and_adds_zeros() {
        let mut words = Words::zeroed(1000).unwrap();
        words[999].store(7, Relaxed);
        let count = if words.try_extend(1 << 20) { 1 << 20 } else { 1000 };
        assert_eq!((words.len(), words[999].load(Relaxed)), (count, 7));
        assert_eq!(words.iter().map(|word| word.load(Relaxed)).sum::<u64>(), 7);
    }

    #[test]
    fn more_than_the_system_has_is_refused() {
        assert!(Words::zeroed(usize::MAX / 8).is_none());
        assert!(!Words::zeroed(1).unwrap().try_extend(usize::MAX / 8));
    }
}
