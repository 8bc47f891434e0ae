//! How much memory an engine may take.
//!
//! Two caps apply. The engine's own cap, in `EngineOptions`, is on the board or the cache alone.
//! The command line also caps the whole process (see `platform::memory`). The tighter one holds.

use super::Error;
use crate::platform::memory;

/// A memory cap in bytes. It is at most half of the address space, so that adding two sizes that
/// are within it cannot overflow, even with 32 bits.
pub fn bytes_in(mib: usize) -> usize {
    mib.saturating_mul(1 << 20).min(isize::MAX as usize)
}

/// The size to which something may grow, if it holds `held` bytes now and its own cap is `cap_mib`.
pub(super) fn budget(cap_mib: usize, held: usize) -> usize {
    bytes_in(cap_mib).min(memory::room_with(held))
}

/// The error for passing a [`budget`]. It names the tighter of the two caps.
pub(super) fn over_budget(cap_mib: usize) -> Error {
    Error::Memory { mib: memory::tighter_cap_mib(cap_mib) }
}
