//! Work on a thread of its own.

use std::{
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use crate::life::Watch;

/// A result on its way. Dropping the task cancels the work.
pub struct Task<T> {
    watch: Watch,
    started: Instant,
    /// The lock is only there to make the task `Sync`.
    result: Mutex<Receiver<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Watch) -> T + Send + 'static) -> Self {
        let (watch, (sender, receiver)) = (Watch::default(), mpsc::channel());
        let its_watch = watch.clone();
        // Sending fails only when the task was dropped, and then nobody wants the result.
        std::thread::spawn(move || sender.send(work(&its_watch)).is_ok());
        Self { watch, started: Instant::now(), result: Mutex::new(receiver) }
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

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}
