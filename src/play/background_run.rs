//! A run as a job, for speeds and boards that do not fit in a frame.
//!
//! The job advances its own copy and hands out snapshots. Pausing is therefore instant: the job is
//! dropped, and the last snapshot, which is the one on show, stays.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use lifelab_core::{
    life::{Cache, EngineOptions, Error, MAX_AGE, Progress, Turnover},
    model::{Snapshot, Speed},
};
use web_time::Instant;

use super::{Session, Task, history::Gesture, replay::striding};

/// Snapshots come no faster than frames could show them.
const FRAME: Duration = Duration::from_millis(15);
/// A stride doubles while it is quicker than this, which shows at least ten a second.
const QUICK_STRIDE: Duration = Duration::from_millis(35);
/// Keeps an empty or settled board from running through all the generations there are.
const MAX_STRIDE: u64 = 1 << 20;
/// The engines step a shorter advance than this without a thought of hashing.
const MIN_HASHED_STRIDE: u64 = 64;
/// With more cells than this, turning tiles into a tree would hold up the pictures.
const MAX_HASHED_POPULATION: u128 = 100_000;

pub struct BackgroundRun {
    latest: Arc<Mailbox>,
    task: Task<Result<(), Error>>,
    pace: Pace,
    /// The session's revision when it last showed this run, and when that was.
    shown: (u64, Instant),
}

/// The speed, and the step size. Every generation shown is a whole number of steps on.
type Pace = (Speed, u64);

#[derive(Default)]
struct Mailbox(Mutex<Option<Reached>>);

type Reached = (Arc<Snapshot>, Option<Turnover>);

impl Mailbox {
    fn swap(&self, reached: Option<Reached>) -> Option<Reached> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), reached)
    }
}

impl BackgroundRun {
    pub fn start(session: &Session, pace: Pace, cache: Cache) -> Self {
        let (from, latest) = (session.document().current.clone(), Arc::<Mailbox>::default());
        let mailbox = latest.clone();
        let task = Task::spawn(async move |progress| {
            let mut snapshot = Arc::unwrap_or_clone(from);
            snapshot.track_ages();
            snapshot.use_cache(&cache);
            run(snapshot, pace, &mailbox, progress).await
        });
        Self { latest, task, pace, shown: (session.revision(), Instant::now()) }
    }

    /// Whether this is still the future of what the session shows.
    pub fn continues(&self, session: &Session, pace: Pace) -> bool {
        (self.shown.0, self.pace) == (session.revision(), pace)
    }

    /// The time since the last generation was shown.
    pub fn waited(&self) -> Duration {
        self.shown.1.elapsed()
    }

    /// Shows the newest snapshot, if there is one, and says why the run ended, if it has.
    pub fn show_latest(&mut self, session: &mut Session) -> Result<(), String> {
        // Asked first, so that the snapshot it ended on is not missed.
        let ended = self.task.poll();
        if let Some((snapshot, turnover)) = self.latest.swap(None) {
            session.reach(snapshot, turnover, Some(Gesture::Run));
            self.shown = (session.revision(), Instant::now());
        }
        match ended {
            None => Ok(()),
            Some(Ok(result)) => result.map_err(|limit| limit.to_string()),
            Some(Err(bug)) => Err(format!("the run {bug}")),
        }
    }
}

async fn run(
    mut snapshot: Snapshot,
    (speed, step): Pace,
    mailbox: &Mailbox,
    progress: &Progress,
) -> Result<(), Error> {
    let (mut stride, mut owed, mut last_began) = (Stride::default(), 0.0, Instant::now());
    let mut keeps_ages = true;
    loop {
        let began = Instant::now();
        let most_steps = stride.length().div_ceil(step);
        let steps = match speed {
            Speed::Leap(power) => (1u64 << power.min(62)).div_ceil(step),
            Speed::Max => most_steps,
            Speed::Rate(rate) => {
                owed += f64::from(rate) * (began - last_began).as_secs_f64();
                let due = (owed as u64).min(most_steps);
                owed = owed.fract();
                due
            }
        };
        let generations = steps * step;
        last_began = began;

        let is_sparse = snapshot.is_hashed() || snapshot.population() <= MAX_HASHED_POPULATION;
        let (auto, usual) = (EngineOptions::default(), striding(&snapshot, step));
        let result = match speed {
            Speed::Leap(_) => snapshot.advance_counting(generations, auto, progress).await,
            // Counting the last generation's births would turn a tree back into tiles every time.
            Speed::Max if !keeps_ages && is_sparse && snapshot.can_hash() => snapshot
                .advance(generations.max(MIN_HASHED_STRIDE).next_multiple_of(step), auto, progress)
                .await
                .map(|()| None),
            _ => snapshot.advance_counting(generations, usual, progress).await,
        };
        if generations > 0 {
            mailbox.swap(Some((Arc::new(snapshot.clone()), result.clone().ok().flatten())));
        }
        result?;

        let (took, copy) = (began.elapsed(), copy_time(snapshot.bytes()));
        // Ages are stepped only at the end of a stride. Once that end is all there is time for,
        // they cost most of the speed, and rule out hashing, without which a gun slows as it grows.
        let ages_dominate = stride.length() <= 2 * u64::from(MAX_AGE) && took > QUICK_STRIDE;
        if speed == Speed::Max && keeps_ages && ages_dominate {
            snapshot.forget_ages();
            keeps_ages = false;
        }
        // Each stride goes over the whole board a few times however short it is, to copy what the
        // last snapshot shares. So at a set rate a larger board gets a longer time.
        let time = if speed == Speed::Max { QUICK_STRIDE } else { FRAME.max(16 * copy) };
        stride.adjust(generations, took, time);

        let pace = match speed {
            Speed::Max if stride.length() < MAX_STRIDE => Duration::ZERO,
            Speed::Leap(_) => 4 * FRAME,
            _ => FRAME.max(3 * copy),
        };
        progress.rest_until(began + pace).await?;
    }
}

/// The most generations to take between snapshots, as a power of two.
#[derive(Default)]
struct Stride(u32);

impl Stride {
    fn length(&self) -> u64 {
        1 << self.0
    }

    /// Keeps a stride's time between `time` and two and a half times that.
    fn adjust(&mut self, generations: u64, took: Duration, time: Duration) {
        if generations >= self.length() && self.length() < MAX_STRIDE && took < time {
            self.0 += 1;
        } else if took > time * 5 / 2 {
            self.0 = self.0.saturating_sub(1);
        }
    }
}

/// About what a snapshot costs the generation after it: 0.6 ns a byte.
fn copy_time(bytes: usize) -> Duration {
    Duration::from_nanos(bytes as u64 * 6 / 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the stride ends up, when each takes `fixed` and `each` more for every generation.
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
        let (fixed, each) = (Duration::from_millis(20), Duration::from_millis(1));
        assert_eq!(settled_length(fixed, each), 16);
        assert_eq!(settled_length(Duration::ZERO, each), 64);
        assert_eq!(settled_length(Duration::ZERO, Duration::ZERO), MAX_STRIDE);
    }
}
