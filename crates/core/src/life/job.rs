//! Slow work that can be done a slice at a time.
//!
//! Such work is an `async fn` that takes a [`Progress`], and awaits [`Progress::yield_if_due`]
//! between its steps. Nothing here waits for I/O. `async` is only a way to have the compiler keep
//! the work's place and variables from one slice to the next.

use std::{
    future,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    task::{Context, Poll, Waker},
};

use parking_lot::Mutex;
use web_time::Instant;

use super::Error;

/// Sliced work in a box.
///
/// The body of an `async fn` is compiled in the crate that awaits it, and the game is built with
/// little optimisation. So a heavy function that the game calls returns one of these, which keeps
/// its body in this crate.
pub type Sliced<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Connects some work with whoever waits for it. The work reports how far it has got, and learns
/// whether it is cancelled. Clones of a `Progress` share all of that.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    reached: AtomicU64,
    /// When the slice under way should end. Work that is run in one go has no deadline.
    deadline: Mutex<Option<Instant>>,
    /// Whether there is a deadline. Taking its lock would be a fifth of a small pattern's step.
    is_sliced: AtomicBool,
    /// When the work wants its next slice, if that is not at once.
    rest: Mutex<Option<Instant>>,
}

impl Progress {
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Fails if the work has been cancelled. Long loops call this every few milliseconds.
    pub fn check(&self) -> Result<(), Error> {
        if self.0.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Like [`Self::check`], but first ends the slice if its deadline has passed.
    pub async fn yield_if_due(&self) -> Result<(), Error> {
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            end_slice().await;
        }
        self.check()
    }

    /// Ends the slice, and asks for no other before `then`.
    pub async fn rest_until(&self, then: Instant) -> Result<(), Error> {
        *self.0.rest.lock() = Some(then);
        end_slice().await;
        self.check()
    }

    /// Takes the time that the last slice gave to [`Self::rest_until`], if it gave one.
    pub fn take_rest(&self) -> Option<Instant> {
        self.0.rest.lock().take()
    }

    /// When the present slice should end. `None` if the work is being done in one go.
    pub fn deadline(&self) -> Option<Instant> {
        if self.0.is_sliced.load(Relaxed) { *self.0.deadline.lock() } else { None }
    }

    /// Records the generation that the work has reached.
    pub fn report(&self, generation: u64) {
        self.0.reached.store(generation, Relaxed);
    }

    pub fn reached(&self) -> u64 {
        self.0.reached.load(Relaxed)
    }
}

/// Sliced work that gives a `T`, paused between two slices.
pub struct Job<'a, T> {
    work: Sliced<'a, T>,
    progress: Progress,
}

impl<'a, T> Job<'a, T> {
    /// `progress` must be the one that `work` was given.
    pub fn new(work: impl Future<Output = T> + 'a, progress: Progress) -> Self {
        Self { work: Box::pin(work), progress }
    }

    /// Works until about `deadline`. Gives the result if that was the last slice.
    pub fn poll(&mut self, deadline: Instant) -> Option<T> {
        *self.progress.0.deadline.lock() = Some(deadline);
        self.progress.0.is_sliced.store(true, Relaxed);
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

/// Does all of `work` here and now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Makes [`Job::poll`] return. The work goes on from here when that is next called.
pub async fn end_slice() {
    let mut has_paused = false;
    future::poll_fn(|_| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        Poll::Pending
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn sum_to(last: u64, progress: &Progress) -> Result<u64, Error> {
        let mut sum = 0;
        for number in 1..=last {
            sum += number;
            progress.report(number);
            progress.yield_if_due().await?;
        }
        Ok(sum)
    }

    #[test]
    fn a_job_goes_on_from_where_its_slice_ended() {
        let progress = Progress::default();
        let mut job = Job::new(sum_to(3, &progress), progress.clone());
        let slices = [(); 4].map(|()| (job.poll(Instant::now()), progress.reached()));
        assert_eq!(slices, [(None, 1), (None, 2), (None, 3), (Some(Ok(6)), 3)]);
    }

    #[test]
    fn a_cancelled_job_ends_in_its_next_slice() {
        let progress = Progress::default();
        let mut job = Job::new(sum_to(u64::MAX, &progress), progress.clone());
        assert_eq!(job.poll(Instant::now()), None);
        progress.cancel();
        assert_eq!(job.poll(Instant::now()), Some(Err(Error::Cancelled)));
    }
}
