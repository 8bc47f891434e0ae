//! The memory cap on the whole process.
//!
//! The program counts every byte that it allocates, and every block of [`Words`](super::Words).
//! Once [`set_cap`] has been called, that count meets two limits:
//!
//! ```text
//!   0                         cap    + ALLOWANCE           + LAST_RESORT
//!   |--------------------------|----------|---------------------|
//!                                  the engines stop here,   any allocation
//!                                  at a whole generation    stops the program
//! ```
//!
//! The engines ask for [`room`] before they grow, so HashLife can forget old results and go on.
//! No other code has to think about memory.
//!
//! The window and the library never call [`set_cap`]. For them there is always room, and only the
//! limit in `EngineOptions` holds.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

/// The memory cap, unless the user sets another.
pub const DEFAULT_CAP_MIB: usize = if usize::BITS > 32 { 4096 } else { 1024 };

const MIB: usize = 1 << 20;
/// The program's own tables and buffers come on top of the cap, so that a tiny cap still leaves
/// room for a tiny job.
const ALLOWANCE: usize = 2 * MIB;
/// The engines leave this fraction of the cap free, because their estimates of their own growth are
/// not exact.
const ENGINES_LEAVE_ONE_IN: usize = 32;
/// How far past the cap the count may go. The process must stay within 40 MB of the cap, and most
/// of that is taken by what is not counted: in a build with the window, the program's own code.
const LAST_RESORT: usize = 6 * MIB;
/// The system's allocator takes about this many more bytes for each block.
const BLOCK_OVERHEAD: usize = 16;
/// A thread adds to the shared count only when it has this many bytes to report. Threads that wrote
/// to it at every allocation would slow each other down.
const REPORT_BYTES: usize = 32 << 10;

static CAP: OnceLock<Cap> = OnceLock::new();
/// The bytes in use, as far as the threads have reported them.
static IN_USE: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// The bytes that this thread has taken, less those it has freed, since it last reported.
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
    static IS_STOPPING_THE_PROGRAM: Cell<bool> = const { Cell::new(false) };
}

struct Cap {
    mib: usize,
    stop: fn() -> !,
}

impl Cap {
    fn bytes(&self) -> usize {
        self.mib.saturating_mul(MIB)
    }

    fn limit_for_engines(&self) -> usize {
        let left_free = self.bytes() / ENGINES_LEAVE_ONE_IN;
        (self.bytes() - left_free).saturating_add(ALLOWANCE)
    }

    fn limit_for_allocations(&self) -> usize {
        self.bytes().saturating_add(LAST_RESORT)
    }
}

/// Caps the process for the rest of its life. `stop` ends the program when an allocation would go
/// too far. It may allocate, but it runs in the middle of other code, which may hold locks.
pub fn set_cap(mib: usize, stop: fn() -> !) {
    assert!(CAP.set(Cap { mib, stop }).is_ok(), "the memory cap is set only once");
}

/// The cap on the process, or the default cap if it has none.
pub fn cap_mib() -> usize {
    CAP.get().map_or(DEFAULT_CAP_MIB, |cap| cap.mib)
}

/// The lower of `mib` and the cap on the process, if it has one.
pub fn tighter_cap_mib(mib: usize) -> usize {
    CAP.get().map_or(mib, |cap| cap.mib.min(mib))
}

/// The bytes that are still free under the cap on the process.
pub fn room() -> usize {
    room_with(0)
}

/// The size to which something that now holds `held` bytes may grow. That is less than `held` if
/// the process is already past its cap.
pub fn room_with(held: usize) -> usize {
    match CAP.get() {
        Some(cap) => cap.limit_for_engines().saturating_add(held).saturating_sub(in_use()),
        None => usize::MAX,
    }
}

/// Reports this thread's count now. The program then cannot be stopped by the next few small
/// allocations, so it is safe to take a lock that the stop needs.
pub fn settle() {
    report(UNREPORTED.take());
}

fn in_use() -> usize {
    // One thread may report freeing a block before another has reported taking it.
    IN_USE.load(Relaxed).max(0).cast_unsigned()
}

/// Counts bytes that are about to be taken, or with a negative `change`, that have been freed.
pub(super) fn count(change: isize) {
    let unreported = UNREPORTED.get().saturating_add(change);
    if unreported.unsigned_abs() < REPORT_BYTES {
        UNREPORTED.set(unreported);
    } else {
        UNREPORTED.set(0);
        report(unreported);
    }
}

#[cold]
fn report(change: isize) {
    let total = IN_USE.fetch_add(change, Relaxed).saturating_add(change);
    if let Some(cap) = CAP.get()
        && change > 0
        && total.max(0).cast_unsigned() > cap.limit_for_allocations()
    {
        stop_the_program(cap);
    }
}

fn stop_the_program(cap: &Cap) {
    static IS_STOPPING: AtomicBool = AtomicBool::new(false);

    if !IS_STOPPING.swap(true, Relaxed) {
        IS_STOPPING_THE_PROGRAM.set(true);
        (cap.stop)();
    }
    // Other threads wait for the end. They do not wait for ever, in case they hold a lock that the
    // stop needs.
    if !IS_STOPPING_THE_PROGRAM.get() {
        thread::sleep(Duration::from_secs(1));
    }
}

/// The system's allocator, with a count of the bytes in use. The `lifelab` program installs it.
pub struct CountingAllocator;

/// The bytes that a block takes from the system.
fn cost(layout: Layout) -> isize {
    layout.size().cast_signed().saturating_add_unsigned(BLOCK_OVERHEAD)
}

/// Takes `change` out of the count again if the system has refused the block.
fn uncount_if_null(block: *mut u8, change: isize) -> *mut u8 {
    if block.is_null() {
        count(-change);
    }
    block
}

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each method hands its arguments to `System` unchanged and returns what that returns.
// Counting does not unwind.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(cost(layout));
        // SAFETY: the caller keeps the same contract.
        let block = unsafe { System.alloc(layout) };
        uncount_if_null(block, cost(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(cost(layout));
        // SAFETY: the caller keeps the same contract.
        let block = unsafe { System.alloc_zeroed(layout) };
        uncount_if_null(block, cost(layout))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let growth = new_size.cast_signed() - layout.size().cast_signed();
        count(growth);
        // SAFETY: the caller keeps the same contract.
        let block = unsafe { System.realloc(block, layout, new_size) };
        uncount_if_null(block, growth)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) };
        count(-cost(layout));
    }
}
