//! Runs the jobs in turn, a slice at a time, whenever the browser has nothing else to do. Slow work
//! is not done here: its job only waits for one of the `workers`.

use std::{
    cell::RefCell,
    collections::VecDeque,
    sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::shell::Next;

/// Input and frames wait for a slice to end.
const SLICE: Duration = Duration::from_millis(10);

#[wasm_bindgen(raw_module = "./scheduler.js")]
extern "C" {
    #[wasm_bindgen(js_name = setWork)]
    fn set_work(work: JsValue);
    #[wasm_bindgen(js_name = workAfter)]
    fn work_after(milliseconds: f64);
}

struct Waiting {
    slice: Box<dyn FnMut(Instant) -> Next>,
    due: Instant,
}

thread_local! {
    /// The waiting jobs. A job is taken out while it runs, because it may spawn another.
    static QUEUE: RefCell<VecDeque<Waiting>> = RefCell::default();
}

pub(super) fn start() {
    let work = || {
        run_one(Instant::now() + SLICE);
        ask_for_time();
    };
    set_work(Closure::<dyn Fn()>::new(work).into_js_value());
}

/// Has `begin` set a job up, and calls that with a deadline for each slice until it is done.
pub fn spawn<S: FnMut(Instant) -> Next + 'static>(begin: impl FnOnce() -> S + Send + 'static) {
    let job = Waiting { slice: Box::new(begin()), due: Instant::now() };
    // A new job goes first, because it is often quick and a frame is waiting for it.
    QUEUE.with_borrow_mut(|queue| queue.push_front(job));
    ask_for_time();
}

/// Lets the jobs work until one sends to `receiver`, for at most `timeout`.
pub fn wait<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let end = Instant::now() + timeout;
    loop {
        let now = Instant::now();
        match receiver.try_recv() {
            Ok(result) => return Ok(result),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            Err(TryRecvError::Empty) if now < end && run_one(end.min(now + SLICE)) => {}
            Err(TryRecvError::Empty) => return Err(RecvTimeoutError::Timeout),
        }
    }
}

/// Gives a slice to the next job that is not resting, and says whether there was one.
fn run_one(deadline: Instant) -> bool {
    let now = Instant::now();
    let next = QUEUE.with_borrow_mut(|queue| {
        let index = queue.iter().position(|job| job.due <= now)?;
        queue.remove(index)
    });
    let Some(mut job) = next else { return false };
    match (job.slice)(deadline) {
        Next::Done => return true,
        Next::Continue => {}
        Next::RestUntil(then) => job.due = then,
    }
    QUEUE.with_borrow_mut(|queue| queue.push_back(job));
    true
}

/// Asks the page to call back when the next job is due.
fn ask_for_time() {
    let soonest = QUEUE.with_borrow(|queue| queue.iter().map(|job| job.due).min());
    if let Some(due) = soonest {
        let delay = due.saturating_duration_since(Instant::now());
        work_after(delay.as_secs_f64() * 1000.0);
    }
}
