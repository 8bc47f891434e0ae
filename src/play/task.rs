//! Work on a thread of its own.

use std::{
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use crate::life::Progress;

/// A result on its way. Dropping the task cancels the work.
pub struct Task<T> {
    progress: Progress,
    started: Instant,
    /// The lock is only there to make the task `Sync`.
    result: Mutex<Receiver<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, (sender, receiver)) = (Progress::default(), mpsc::channel());
        let its_progress = progress.clone();
        // Sending fails only when the task was dropped, and then nobody wants the result.
        std::thread::spawn(move || sender.send(work(&its_progress)).is_ok());
        Self { progress, started: Instant::now(), result: Mutex::new(receiver) }
    }

    /// The result, if it comes within `patience`. It is given once.
    pub fn wait(&self, patience: Duration) -> Option<T> {
        match self.result.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("background work ended without a result"),
        }
    }

    pub fn poll(&self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
