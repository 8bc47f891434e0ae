//! Memory in a browser. A tab has only the heap, and never gives any of it back.
//!
//! There is no cap on the whole tab, so the only limit is the one in `EngineOptions`.

use std::{ops::Deref, sync::atomic::AtomicU64};

/// The memory cap, unless the user sets another. `web/build` allows the tab four times as much, for
/// the undo history, the timeline and the gaps between blocks.
pub const DEFAULT_CAP_MIB: usize = 512;

/// The cap on a board, and on HashLife's cache.
pub fn cap_mib() -> usize {
    DEFAULT_CAP_MIB
}

/// The lower of `mib` and the cap on the process, which a tab does not have.
pub fn tighter_cap_mib(mib: usize) -> usize {
    mib
}

/// The bytes that are still free under the cap on the process, which a tab does not have.
pub fn room() -> usize {
    usize::MAX
}

/// The size to which something may grow under the cap on the process, which a tab does not have.
pub fn room_with(_held: usize) -> usize {
    usize::MAX
}

/// A large block of words.
#[derive(Debug)]
pub struct Words(Vec<AtomicU64>);

impl Words {
    /// A block of `count` zeros. `None` if the tab has no room for it.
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

/// Makes sure that the heap has some room. Left to itself it grows by 64 KiB at a time, and each
/// growth may set off the browser's garbage collector.
pub fn grow_ahead() {
    const HEADROOM_BYTES: usize = 16 << 20;
    let mut block = Vec::<u8>::new();
    // Near the limit, the heap has to make do without.
    block.try_reserve_exact(HEADROOM_BYTES).ok();
    std::hint::black_box(block);
}
