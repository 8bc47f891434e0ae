//! A run on its own thread, for speeds and boards that do not fit in a frame.
//!
//! The thread advances its own copy and hands out snapshots. Stopping is therefore instant: the
//! runner is dropped, and the last snapshot, which is the one on show, stays.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use super::{Speed, Task, World};
use crate::life::{Engine, Error, Tuning, Turnover, Watch};

/// A stride aims to take this long, so that the picture stays lively.
const SLICE: Duration = Duration::from_millis(30);
/// Keeps an empty or settled board from running through all the generations there are.
const MAX_STRIDE: u64 = 1 << 20;

pub struct Snapshot {
    pub world: Arc<World>,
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
    pub fn start(world: Arc<World>, speed: Speed, tuning: Tuning) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let outbox = mailbox.clone();
        let thread = Task::spawn(move |watch| {
            run(Arc::unwrap_or_clone(world), speed, tuning, &outbox, watch)
        });
        Self { mailbox, thread, last_taken: Instant::now() }
    }

    /// The newest snapshot, once.
    pub fn take(&mut self) -> Option<Snapshot> {
        self.mailbox.swap(None).inspect(|_| self.last_taken = Instant::now())
    }

    pub fn watch(&self) -> &Watch {
        self.thread.watch()
    }
}

/// The most generations to take between looks at the clock, as a power of two.
#[derive(Default)]
pub struct Stride(u32);

impl Stride {
    pub fn length(&self) -> u64 {
        1 << self.0
    }

    pub fn adjust(&mut self, generations: u64, took: Duration) {
        if generations == self.length() && generations < MAX_STRIDE && took < SLICE / 2 {
            self.0 += 1;
        } else if took > 2 * SLICE {
            self.0 = self.0.saturating_sub(1);
        }
    }
}

fn run(mut world: World, speed: Speed, tuning: Tuning, outbox: &Mailbox, watch: &Watch) {
    let (mut stride, mut owed) = (Stride::default(), 0.0);
    let (mut last_slice, mut next_snapshot) = (Instant::now(), Instant::now());
    while watch.check().is_ok() {
        let began = Instant::now();
        let (generations, tuning) = match speed {
            Speed::Leap(power) => (1 << power.min(62), tuning),
            Speed::Max => (stride.length(), keeping_ages(&world, tuning)),
            Speed::Rate(rate) => {
                owed += f64::from(rate) * (began - last_slice).as_secs_f64();
                let due = (owed as u64).min(stride.length());
                owed = owed.fract();
                (due, keeping_ages(&world, tuning))
            }
        };
        last_slice = began;

        let result = world.advance_counting(generations, tuning, watch);
        stride.adjust(generations, began.elapsed());

        if result.is_err() || (generations > 0 && Instant::now() >= next_snapshot) {
            let (turnover, error) = (result.clone().ok().flatten(), result.clone().err());
            outbox.swap(Some(Snapshot { world: Arc::new(world.clone()), turnover, error }));
            // The next generation copies what a snapshot shares, at about 0.6 ns a byte. At top speed
            // that gets a twentieth of the time.
            let nanos_a_byte = if speed == Speed::Max { 12 } else { 2 };
            next_snapshot =
                Instant::now() + Duration::from_nanos(nanos_a_byte * world.bytes() as u64);
        }
        match speed {
            _ if result.is_err() => return,
            Speed::Max if stride.length() < MAX_STRIDE => {}
            Speed::Leap(_) => std::thread::sleep((2 * SLICE).saturating_sub(began.elapsed())),
            _ => std::thread::sleep((SLICE / 2).saturating_sub(began.elapsed())),
        }
    }
}

/// Steps, so that ages stay exact, unless the board is a tree that may be too large to step.
pub fn keeping_ages(world: &World, tuning: Tuning) -> Tuning {
    if world.is_hashed() { tuning } else { Tuning { engine: Engine::Step, ..tuning } }
}
