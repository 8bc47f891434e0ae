//! Sharing work between threads.

use std::{
    cell::Cell,
    sync::{Arc, LazyLock},
    thread::available_parallelism,
    time::Duration,
};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use web_time::Instant;

const MAX_THREADS: usize = 256;
/// How long a thread with nothing to do stays awake.
const LINGER: Duration = Duration::from_micros(500);

/// The cores that this process may use. Finding out reads files, so it is done once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `work` inside a pool of `threads`, telling it how many there are. Entering a pool wakes a
/// sleeping thread, but once inside, [`for_each`] takes about a microsecond.
pub fn within<R: Send>(threads: usize, work: impl FnOnce(usize) -> R + Send) -> R {
    if threads <= 1 {
        return work(1);
    }
    let Some(pool) = pool(threads.min(MAX_THREADS)) else { return work(1) };
    pool.install(|| {
        let caller = rayon::current_thread_index();
        pool.spawn_broadcast(move |thread| {
            if Some(thread.index()) != caller {
                stay_awake();
            }
        });
        work(pool.current_num_threads())
    })
}

/// Does the pool's work as it comes, until there has been none for a while. Without this, a thread
/// would fall asleep between two short passes, and waking it takes as long as a pass.
fn stay_awake() {
    thread_local!(static IS_AWAKE: Cell<bool> = const { Cell::new(false) });
    // The loop below may be given another call of this function as its work.
    if IS_AWAKE.get() {
        return;
    }
    IS_AWAKE.set(true);
    let mut last_busy = Instant::now();
    while last_busy.elapsed() < LINGER {
        match rayon::yield_now() {
            Some(rayon::Yield::Executed) => last_busy = Instant::now(),
            _ => std::thread::yield_now(),
        }
    }
    IS_AWAKE.set(false);
}

/// A pool of `threads`, reusing the last one if it has that size. `None` if the system has no
/// threads to give, as in a browser.
fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static LAST: Mutex<Option<Arc<ThreadPool>>> = Mutex::new(None);
    let mut last = LAST.lock();
    if last.as_ref().is_none_or(|pool| pool.current_num_threads() != threads) {
        *last = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
    }
    last.clone()
}

/// Does `work` on every item with its index, in parallel if there are several `threads`.
pub fn for_each<T: Send>(threads: usize, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    if threads > 1 {
        items.par_iter_mut().enumerate().with_max_len(1).for_each(|(i, item)| work(i, item));
    } else {
        for (i, item) in items.iter_mut().enumerate() {
            work(i, item);
        }
    }
}
