//! A run on its own thread, for speeds and boards that do not fit in a frame.
//!
//! The thread advances its own copy and hands out snapshots. Stopping is therefore instant: the
//! runner is dropped, and the last snapshot, which is the one on show, stays.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::{Snapshot, Speed, Task};
use crate::life::{Engine, EngineOptions, Error, Progress, Turnover};

/// Snapshots come no faster than frames could show them.
const FRAME: Duration = Duration::from_millis(15);
/// Keeps an empty or settled board from running through all the generations there are.
const MAX_STRIDE: u64 = 1 << 20;

pub struct Snapshot {
    pub snapshot: Arc<Snapshot>,
    pub turnover: Option<Turnover>,
    /// Why the run ended, if it did.
    pub error: Option<Error>,
}

pub struct Runner {
    mailbox: Arc<Mailbox>,
    thread: Task<()>,
    pub last_taken: Instant,
}

#[derive(Default)]
struct Mailbox(Mutex<Option<Snapshot>>);

impl Mailbox {
    fn swap(&self, snapshot: Option<Snapshot>) -> Option<Snapshot> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), snapshot)
    }
}

impl Runner {
    pub fn start(snapshot: Arc<Snapshot>, speed: Speed, options: EngineOptions) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let outbox = mailbox.clone();
        let thread = Task::spawn(move |progress| {
            run(Arc::unwrap_or_clone(snapshot), speed, options, &outbox, progress)
        });
        Self { mailbox, thread, last_taken: Instant::now() }
    }

    /// The newest snapshot, once.
    pub fn take(&mut self) -> Option<Snapshot> {
        self.mailbox.swap(None).inspect(|_| self.last_taken = Instant::now())
    }

    pub fn progress(&self) -> &Progress {
        self.thread.progress()
    }
}

/// The most generations to take between looks at the clock, as a power of two.
#[derive(Default)]
pub struct Stride(u32);

impl Stride {
    pub fn length(&self) -> u64 {
        1 << self.0
    }

    /// Each stride goes over the whole board a few times however short it is, to copy what the last
    /// snapshot shares and to count. So a larger board gets a longer time.
    pub fn adjust(&mut self, generations: u64, took: Duration, board_bytes: usize) {
        let worthwhile = FRAME.max(16 * copy_time(board_bytes));
        if generations == self.length() && generations < MAX_STRIDE && took < worthwhile {
            self.0 += 1;
        } else if took > 3 * worthwhile {
            self.0 = self.0.saturating_sub(1);
        }
    }
}

/// About what a snapshot costs the generation after it: 0.6 ns a byte.
fn copy_time(bytes: usize) -> Duration {
    Duration::from_nanos(bytes as u64 * 6 / 10)
}

fn run(
    mut snapshot: Snapshot,
    speed: Speed,
    options: EngineOptions,
    outbox: &Mailbox,
    progress: &Progress,
) {
    let (mut stride, mut owed, mut last_began) = (Stride::default(), 0.0, Instant::now());
    while progress.check().is_ok() {
        let began = Instant::now();
        let (generations, options) = match speed {
            Speed::Leap(power) => (1 << power.min(62), options),
            Speed::Max => (stride.length(), keeping_ages(&snapshot, options)),
            Speed::Rate(rate) => {
                owed += f64::from(rate) * (began - last_began).as_secs_f64();
                let due = (owed as u64).min(stride.length());
                owed = owed.fract();
                (due, keeping_ages(&snapshot, options))
            }
        };
        last_began = began;

        let result = snapshot.advance_counting(generations, options, progress);
        stride.adjust(generations, began.elapsed(), snapshot.bytes());

        if result.is_err() || generations > 0 {
            let (turnover, error) = (result.clone().ok().flatten(), result.clone().err());
            outbox.swap(Some(Snapshot { snapshot: Arc::new(snapshot.clone()), turnover, error }));
        }
        let pace = match speed {
            _ if result.is_err() => return,
            Speed::Max if stride.length() < MAX_STRIDE => Duration::ZERO,
            Speed::Leap(_) => 4 * FRAME,
            _ => FRAME.max(3 * copy_time(snapshot.bytes())),
        };
        std::thread::sleep(pace.saturating_sub(began.elapsed()));
    }
}

/// Steps, so that ages stay exact, unless the board is a tree that may be too large to step.
pub fn keeping_ages(snapshot: &Snapshot, options: EngineOptions) -> EngineOptions {
    if snapshot.is_hashed() { options } else { EngineOptions { engine: Engine::Step, ..options } }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the stride ends up, when each takes `fixed` and `each` more for every generation.
    fn settled_length(fixed: Duration, each: Duration, board_bytes: usize) -> u64 {
        let mut stride = Stride::default();
        for _ in 0..40 {
            let length = stride.length();
            stride.adjust(length, fixed + each * length as u32, board_bytes);
        }
        stride.length()
    }

    #[test]
    fn a_stride_outgrows_the_fixed_cost_of_a_large_board() {
        let (fixed, each) = (Duration::from_millis(20), Duration::from_millis(1));
        assert_eq!(settled_length(fixed, each, 30 << 20), 512);
        assert_eq!(settled_length(Duration::ZERO, each, 1 << 10), 16);
        assert_eq!(settled_length(Duration::ZERO, Duration::ZERO, 1 << 10), MAX_STRIDE);
    }
}
