//! A run as a job, for speeds and boards that do not fit in a frame.
//!
//! The job advances its own copy of the board, a *stride* of generations at a time, and hands out a
//! snapshot after each stride. So pausing is instant: the job is dropped, and the last snapshot,
//! which is the one on show, stays.

use std::{sync::Arc, time::Duration};

use lifelab_core::{
    life::{Cache, EngineOptions, Error, MAX_AGE, Progress, Turnover},
    model::{Snapshot, Speed},
};
use parking_lot::Mutex;
use web_time::Instant;

use super::{Revision, Session, Task, history::Gesture, replay::striding};

/// Snapshots come no faster than frames could show them.
const FRAME: Duration = Duration::from_millis(15);
/// Leaps come slowly enough that the eye can follow each one.
const TIME_BETWEEN_LEAPS: Duration = Duration::from_millis(60);
/// At top speed a stride doubles while it is quicker than this, which shows at least ten a second.
const QUICK_STRIDE: Duration = Duration::from_millis(35);
/// This limit keeps an empty or settled board from running through all the generations there are.
const MAX_STRIDE: u64 = 1 << 20;
/// A leap is at most two to this power, so that it fits in a generation's number.
const MAX_LEAP_POWER: u8 = 62;
/// The engines try HashLife only for an advance of at least this many generations.
const MIN_HASHED_STRIDE: u64 = 64;
/// With more cells than this, turning tiles into a tree would hold up the pictures.
const MAX_HASHED_POPULATION: u128 = 100_000;
/// At a set rate, a stride may last as long as this many copies of the board. Each stride makes a
/// few copies however short it is, so a large board needs long strides.
const COPIES_IN_A_STRIDE: u32 = 16;
/// At a set rate, strides start at least this many copies of the board apart.
const COPIES_BETWEEN_STRIDES: u32 = 3;

/// The window's handle on the job.
pub struct BackgroundRun {
    mailbox: Mailbox,
    task: Task<Result<(), Error>>,
    pace: Pace,
    /// The session's revision after it last showed a snapshot of this run.
    shown_revision: Revision,
    shown_at: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pace {
    pub speed: Speed,
    /// The generations in a step. Every generation that is shown is a whole number of steps on.
    pub step: u64,
}

/// The job leaves its newest snapshot here, in place of one that the window was too slow to show.
type Mailbox = Arc<Mutex<Option<Reached>>>;

struct Reached {
    snapshot: Arc<Snapshot>,
    turnover: Option<Turnover>,
}

impl BackgroundRun {
    pub fn start(session: &Session, pace: Pace, cache: Cache) -> Self {
        let from = session.document().current.clone();
        let mailbox = Mailbox::default();
        let mailbox_of_job = mailbox.clone();
        let task = Task::spawn(async move |progress| {
            let mut snapshot = Arc::unwrap_or_clone(from);
            snapshot.track_ages();
            snapshot.use_cache(&cache);
            Runner::new(snapshot, pace).run(&mailbox_of_job, progress).await
        });
        Self { mailbox, task, pace, shown_revision: session.revision(), shown_at: Instant::now() }
    }

    /// Whether this run is still the future of what the session shows.
    pub fn continues(&self, session: &Session, pace: Pace) -> bool {
        self.shown_revision == session.revision() && self.pace == pace
    }

    /// The time since the last generation was shown.
    pub fn waited(&self) -> Duration {
        self.shown_at.elapsed()
    }

    /// Shows the newest snapshot, if there is one. The error says why the run has ended.
    pub fn show_latest(&mut self, session: &mut Session) -> Result<(), String> {
        // The task is asked before the mailbox, so that the snapshot it ended on is not missed.
        let ended = self.task.poll();
        let newest = self.mailbox.lock().take();
        if let Some(Reached { snapshot, turnover }) = newest {
            session.reach(snapshot, turnover, Some(Gesture::Run));
            self.shown_revision = session.revision();
            self.shown_at = Instant::now();
        }
        match ended {
            None => Ok(()),
            Some(Ok(result)) => result.map_err(|limit| limit.to_string()),
            Some(Err(bug)) => Err(format!("the run {bug}")),
        }
    }
}

/// The job's own state.
struct Runner {
    snapshot: Snapshot,
    pace: Pace,
    stride: Stride,
    /// At a set rate, the fraction of a step that earlier strides have earned.
    owed: f64,
    keeps_ages: bool,
}

impl Runner {
    fn new(snapshot: Snapshot, pace: Pace) -> Self {
        Self { snapshot, pace, stride: Stride::default(), owed: 0.0, keeps_ages: true }
    }

    /// Goes on until it is cancelled, or reaches a limit.
    async fn run(mut self, mailbox: &Mailbox, progress: &Progress) -> Result<(), Error> {
        let mut last_began = Instant::now();
        loop {
            let began = Instant::now();
            let generations = self.steps_due(began - last_began) * self.pace.step;
            last_began = began;

            let result = self.advance(generations, progress).await;
            // A stride that a limit cuts short still ends on a generation that can be shown.
            if generations > 0 {
                let snapshot = Arc::new(self.snapshot.clone());
                let turnover = result.clone().unwrap_or(None);
                // The old snapshot is freed after the lock is let go, since that may take a while.
                let unshown = mailbox.lock().replace(Reached { snapshot, turnover });
                drop(unshown);
            }
            result?;

            self.learn_from_stride(generations, began.elapsed());
            progress.rest_until(began + self.time_between_strides()).await?;
        }
    }

    /// The steps to take in the next stride. The last one began `elapsed` ago.
    fn steps_due(&mut self, elapsed: Duration) -> u64 {
        let most_steps = self.stride.length().div_ceil(self.pace.step);
        match self.pace.speed {
            Speed::Leap(power) => (1u64 << power.min(MAX_LEAP_POWER)).div_ceil(self.pace.step),
            Speed::Max => most_steps,
            Speed::Rate(rate) => {
                self.owed += f64::from(rate) * elapsed.as_secs_f64();
                let whole_steps = self.owed as u64;
                self.owed = self.owed.fract();
                whole_steps.min(most_steps)
            }
        }
    }

    /// Takes one stride, and gives the births and deaths of its last generation if they are known.
    async fn advance(
        &mut self,
        generations: u64,
        progress: &Progress,
    ) -> Result<Option<Turnover>, Error> {
        let snapshot = &mut self.snapshot;
        let any_engine = EngineOptions::default();
        let is_sparse = snapshot.is_hashed() || snapshot.population() <= MAX_HASHED_POPULATION;
        match self.pace.speed {
            Speed::Leap(_) => snapshot.advance_counting(generations, any_engine, progress).await,
            Speed::Max if !self.keeps_ages && is_sparse && snapshot.can_hash() => {
                // Counting births and deaths would turn a tree back into tiles in every stride.
                let distance = generations.max(MIN_HASHED_STRIDE).next_multiple_of(self.pace.step);
                snapshot.advance(distance, any_engine, progress).await?;
                Ok(None)
            }
            Speed::Max | Speed::Rate(_) => {
                let options = striding(snapshot, self.pace.step);
                snapshot.advance_counting(generations, options, progress).await
            }
        }
    }

    /// Fits the next stride to the time that this one took.
    fn learn_from_stride(&mut self, generations: u64, took: Duration) {
        if self.pace.speed != Speed::Max {
            let aim = FRAME.max(COPIES_IN_A_STRIDE * self.copy_time());
            self.stride.adjust(generations, took, aim);
            return;
        }
        // Ages are stepped only at the end of a stride. Once that end is all there is time for,
        // they cost most of the speed. They also rule out HashLife, without which a gun gets
        // slower as it grows.
        let is_mostly_ageing = self.stride.length() <= 2 * u64::from(MAX_AGE);
        if self.keeps_ages && is_mostly_ageing && took > QUICK_STRIDE {
            self.snapshot.forget_ages();
            self.keeps_ages = false;
        }
        self.stride.adjust(generations, took, QUICK_STRIDE);
    }

    /// The least time from the start of one stride to the start of the next.
    fn time_between_strides(&self) -> Duration {
        match self.pace.speed {
            Speed::Max if self.stride.length() < MAX_STRIDE => Duration::ZERO,
            Speed::Leap(_) => TIME_BETWEEN_LEAPS,
            Speed::Max | Speed::Rate(_) => FRAME.max(COPIES_BETWEEN_STRIDES * self.copy_time()),
        }
    }

    /// About how long it takes to copy the board, at 0.6 ns a byte. The stride after a snapshot has
    /// to do that, because the two share their memory until then.
    fn copy_time(&self) -> Duration {
        Duration::from_nanos(self.snapshot.bytes() as u64 * 6 / 10)
    }
}

/// The most generations to take between snapshots.
#[derive(Default)]
struct Stride {
    power_of_two: u32,
}

impl Stride {
    fn length(&self) -> u64 {
        1 << self.power_of_two
    }

    /// Doubles or halves the stride, to keep its time between `aim` and two and a half times that.
    fn adjust(&mut self, generations: u64, took: Duration, aim: Duration) {
        let was_full = generations >= self.length();
        if was_full && took < aim && self.length() < MAX_STRIDE {
            self.power_of_two += 1;
        } else if took > aim * 5 / 2 {
            self.power_of_two = self.power_of_two.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length that strides settle at, if each takes `fixed` and `each` for every generation.
    fn settled_length(fixed: Duration, each: Duration) -> u64 {
        let mut stride = Stride::default();
        for _ in 0..40 {
            let length = stride.length();
            stride.adjust(length, fixed + each * length as u32, QUICK_STRIDE);
        }
        stride.length()
    }

    #[test]
    fn a_stride_settles_where_it_shows_ten_pictures_a_second() {
        let fixed = Duration::from_millis(20);
        let each = Duration::from_millis(1);
        assert_eq!(settled_length(fixed, each), 16);
        assert_eq!(settled_length(Duration::ZERO, each), 64);
        assert_eq!(settled_length(Duration::ZERO, Duration::ZERO), MAX_STRIDE);
    }
}
