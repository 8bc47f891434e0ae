//! Large blocks of zeroed memory that threads share, straight from the system.

use std::{ops::Deref, sync::atomic::AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

use super::cap::{count, room};

/// A block of words that count towards the memory cap from the start, touched or not. Some systems
/// charge for them in the same way.
#[derive(Debug)]
pub struct Words(MmapRaw);

impl Words {
    /// A block of `length` zeros. `None` if the system or the memory cap has no room for it.
    pub fn zeroed(length: usize) -> Option<Self> {
        let bytes = length.checked_mul(size_of::<u64>())?;
        if bytes > room() {
            return None;
        }
        let map = MmapRaw::from(MmapOptions::new().len(bytes).map_anon().ok()?);
        count(bytes.cast_signed());
        // Metacatacryst takes 1.3 times as long without huge pages. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map))
    }

    /// Appends zeros up to a larger `length`, if that can be done without copying the words.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "moving pages is far quicker than copying them")]
    pub fn try_extend(&mut self, length: usize) -> bool {
        let Some(bytes) = length.checked_mul(size_of::<u64>()) else { return false };
        let growth = bytes - self.0.len();
        if growth > room() {
            return false;
        }
        let options = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: no file lies behind the mapping, so all of its new length can be used, and
        // `&mut self` shows that nothing points into it.
        let is_extended = unsafe { self.0.remap(bytes, options) }.is_ok();
        if is_extended {
            count(growth.cast_signed());
        }
        is_extended
    }

    /// Appends zeros up to a larger `length`, if that can be done without copying the words.
    #[cfg(not(target_os = "linux"))]
    pub fn try_extend(&mut self, _length: usize) -> bool {
        false
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        count(-self.0.len().cast_signed());
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    #[expect(unsafe_code, reason = "huge pages need a mapping of our own")]
    fn deref(&self) -> &[AtomicU64] {
        let length = self.0.len() / size_of::<u64>();
        // SAFETY: the mapping is page-aligned, writable and private, and lives as long as `self`.
        // The pointer is the system's own, not one taken from a reference, so it may be written
        // through. Any bytes are a valid `AtomicU64`, and they are reached in no other way.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), length) }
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
        let length = if words.try_extend(1 << 20) { 1 << 20 } else { 1000 };
        assert_eq!(words.len(), length);
        assert_eq!(words[999].load(Relaxed), 7);
        assert_eq!(words.iter().map(|word| word.load(Relaxed)).sum::<u64>(), 7);
    }

    #[test]
    fn more_than_the_system_has_is_refused() {
        assert!(Words::zeroed(usize::MAX / 8).is_none());
        assert!(!Words::zeroed(1).unwrap().try_extend(usize::MAX / 8));
    }
}
