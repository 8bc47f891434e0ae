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
        let mut words = Self(Vec::new());
        words.try_extend(count).then_some(words)
    }

    /// Appends zeros up to a larger `count`, if the tab has room.
    pub fn try_extend(&mut self, count: usize) -> bool {
        let has_room = self.0.try_reserve_exact(count - self.0.len()).is_ok();
        if has_room {
            self.0.resize_with(count, AtomicU64::default);
        }
        has_room
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        &self.0
    }
}
