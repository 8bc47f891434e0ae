//! The line between long work and whoever waits for it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::Error;

/// A cancel flag and a progress counter, shared by its clones.
#[derive(Clone, Debug, Default)]
pub struct Watch(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    reached: AtomicU64,
}

impl Watch {
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Long loops call this every few milliseconds.
    pub fn check(&self) -> Result<(), Error> {
        if self.0.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Records the generation that the work has reached.
    pub fn report(&self, generation: u64) {
        self.0.reached.store(generation, Relaxed);
    }

    pub fn reached(&self) -> u64 {
        self.0.reached.load(Relaxed)
    }
}
