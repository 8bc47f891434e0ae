//! Runs each job on a thread of its own.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use crate::shell::Next;

/// No frame waits for a slice to end, so slices can be long, and pausing between them is cheap.
const SLICE: Duration = Duration::from_millis(100);

/// Has `begin` set a job up, and calls that with a deadline for each slice until it is done.
pub fn spawn<S: FnMut(Instant) -> Next + 'static>(begin: impl FnOnce() -> S + Send + 'static) {
    thread::spawn(|| {
        let mut slice = begin();
        loop {
            match slice(Instant::now() + SLICE) {
                Next::Done => return,
                Next::Continue => {}
                Next::RestUntil(then) => thread::sleep(then - Instant::now()),
            }
        }
    });
}

/// Lets the jobs work until one sends to `receiver`, for at most `timeout`.
pub fn wait<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    receiver.recv_timeout(timeout)
}
