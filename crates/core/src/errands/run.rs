//! A run, for speeds and boards that do not fit in a frame.
//!
//! It advances its own copy of the board, a *stride* of generations at a time, and hands out a
//! snapshot after each stride. So pausing is instant: the run is dropped, and the last snapshot,
//! which is the one on show, stays.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{
    Errand, Updates,
    advance::{striding, working_copy},
};
use crate::{
    life::{Cache, EngineOptions, Error, MAX_AGE, Progress, Turnover},
    model::{Snapshot, Speed},
    wire,
};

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

/// Goes on until it is cancelled, or reaches a limit.
#[derive(Serialize, Deserialize)]
pub struct Run {
    #[serde(with = "wire::shared")]
    pub from: Arc<Snapshot>,
    pub pace: Pace,
    pub cache: Cache,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    pub speed: Speed,
    /// The generations in a step. Every generation that is shown is a whole number of steps on.
    pub step: u64,
}

/// The end of a stride.
#[derive(Serialize, Deserialize)]
pub struct Reached {
    pub snapshot: Arc<Snapshot>,
    pub turnover: Option<Turnover>,
}

impl Errand for Run {
    type Answer = Result<(), Error>;
    type Update = Reached;
    const USES_CACHE: bool = true;

    async fn run(self, updates: Updates<'_, Reached>, progress: &Progress) -> Self::Answer {
        let snapshot = working_copy(&self.from, &self.cache);
        Runner::new(snapshot, self.pace).run(updates, progress).await
    }
}

/// The state of a run that is under way.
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

    async fn run(
        mut self,
        updates: Updates<'_, Reached>,
        progress: &Progress,
    ) -> Result<(), Error> {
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
                updates(Reached { snapshot, turnover });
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
