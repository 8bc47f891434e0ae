//! Large blocks of zeroed memory. A tab has only the heap, and never gives any of it back.

use std::{ops::Deref, sync::atomic::AtomicU64};

/// The memory cap, unless the user sets another. `web/build` allows the tab four times as much, for
/// the undo history, the timeline and the gaps between blocks.
pub const DEFAULT_CAP_MIB: usize = 512;

#[derive(Debug)]
pub struct Words(Vec<AtomicU64>);

impl Words {
    /// `None` if the tab has no room.
    pub fn zeroed(count: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(count).ok()?;
        words.resize_with(count, AtomicU64::default);
        Some(Self(words))
    }

    /// The heap cannot promise to extend a block without copying it.
    pub fn try_extend(&mut self, _count: usize) -> bool {
        false
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        &self.0
    }
}
