//! Values that tell whether something has changed. A job or a cache remembers the one that it was
//! made for, and compares that with the session's. No two sessions ever have the same one.

use std::sync::atomic::{AtomicU64, Ordering};

/// Changes whenever the cells on show do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// Changes whenever the timeline starts afresh, as it does after an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId(u64);

impl Revision {
    pub(super) fn fresh() -> Self {
        Self(unused_number())
    }
}

impl RunId {
    pub(super) fn fresh() -> Self {
        Self(unused_number())
    }
}

fn unused_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
