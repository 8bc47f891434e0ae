//! A job that the platform is running: on a thread of its own, or in a browser between frames.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use lifelab_core::life::{Progress, job::Job};
use parking_lot::Mutex;
use web_time::Instant;

use crate::shell::{Next, executor};

/// How many tasks exist.
static TASKS: AtomicUsize = AtomicUsize::new(0);

/// Whether anything is waiting for a job's result. The window stays awake for that.
pub fn has_tasks() -> bool {
    TASKS.load(Relaxed) > 0
}

/// A job's result on its way. Dropping the task cancels the job.
pub struct Task<T> {
    progress: Progress,
    started: Instant,
    /// The lock is only there to make the task `Sync`, which a Bevy resource has to be.
    result: Mutex<Receiver<T>>,
}

/// The job panicked. It had only a copy of the board, so nothing else is harmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("failed because of a bug in Lifelab")]
pub struct Panicked;

impl<T: Send + 'static> Task<T> {
    /// Starts `work` in the background. It learns from its `Progress` when to yield or to stop.
    pub fn spawn(work: impl AsyncFnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Progress::default();
        let (sender, receiver) = mpsc::channel();
        let task = Self {
            progress: progress.clone(),
            started: Instant::now(),
            result: Mutex::new(receiver),
        };
        TASKS.fetch_add(1, Relaxed);

        // The outer closure runs once, where the job will live. It returns the inner one, which the
        // executor calls for each slice of the work.
        executor::spawn(move || {
            let progress_of_work = progress.clone();
            let mut job = Job::new(async move { work(&progress_of_work).await }, progress.clone());
            move |deadline| match job.poll(deadline) {
                Some(result) => {
                    // Sending fails only if the task was dropped, and then nobody wants the result.
                    sender.send(result).ok();
                    Next::Done
                }
                None => progress.take_rest().map_or(Next::Continue, Next::RestUntil),
            }
        });
        task
    }

    /// The result, if it comes within `timeout`. A task gives its result only once.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T, Panicked>> {
        match executor::wait(&self.result.lock(), timeout) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
        }
    }

    /// The result, if it has come.
    pub fn poll(&self) -> Option<Result<T, Panicked>> {
        self.wait(Duration::ZERO)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The time since the job was started.
    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        TASKS.fetch_sub(1, Relaxed);
    }
}
