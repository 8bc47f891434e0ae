//! Going to a particular generation: ahead, or back by way of a checkpoint.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Errand, Updates};
use crate::{
    life::{Cache, Engine, EngineOptions, Error, MAX_AGE, Progress, Turnover},
    model::Snapshot,
    wire,
};

/// An advance that is likely to take no longer than this is quick.
const QUICK: Duration = Duration::from_millis(4);
/// A long replay leaves a checkpoint this many generations before its goal.
const STEPS_BACK: u64 = 128;
/// However the rest of the way is covered, stepping this last stretch makes every age exact.
pub const AGEING: u64 = MAX_AGE as u64 + 1;

/// The options for a short advance. They step, so that ages stay exact, unless the board is a tree,
/// which may be too large to step.
pub fn stepping(snapshot: &Snapshot) -> EngineOptions {
    let engine = if snapshot.is_hashed() { Engine::Auto } else { Engine::Step };
    EngineOptions { engine, ..EngineOptions::default() }
}

/// The options for advancing by `step` generations. A long step may need HashLife.
pub fn striding(snapshot: &Snapshot, step: u64) -> EngineOptions {
    if is_repetitive_tree(snapshot) {
        EngineOptions { engine: Engine::HashLife, ..EngineOptions::default() }
    } else if step > AGEING {
        EngineOptions::default()
    } else {
        stepping(snapshot)
    }
}

/// Whether a tree holds more cells than bytes, as Life in Life does. Unfolding such a tree, only to
/// see how fast it would step, holds a run up for seconds.
fn is_repetitive_tree(snapshot: &Snapshot) -> bool {
    snapshot.is_hashed() && snapshot.population() > snapshot.bytes() as u128
}

/// Where an advance or a replay got to.
#[derive(Serialize, Deserialize)]
pub struct Arrival {
    #[serde(with = "wire::shared")]
    pub snapshot: Arc<Snapshot>,
    /// The births and deaths of the last generation, where they are known.
    pub turnover: Option<Turnover>,
    /// A generation on the way, for the timeline to keep.
    #[serde(with = "wire::shared::optional")]
    pub checkpoint: Option<Arc<Snapshot>>,
    /// The limit that stopped it short.
    pub error: Option<Error>,
}

/// Goes some generations ahead. If it is cancelled or reaches a limit, it arrives as far as it got.
#[derive(Serialize, Deserialize)]
pub struct Advance {
    #[serde(with = "wire::shared")]
    pub from: Arc<Snapshot>,
    pub generations: u64,
    pub options: EngineOptions,
    pub cache: Cache,
}

impl Errand for Advance {
    type Answer = Arrival;
    type Update = ();
    const USES_CACHE: bool = true;

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Arrival {
        let mut snapshot = working_copy(&self.from, &self.cache);
        let result = snapshot.advance_counting(self.generations, self.options, progress).await;
        let (turnover, error) = match result {
            Ok(turnover) => (turnover, None),
            Err(Error::Cancelled) => (None, None),
            Err(error) => (None, Some(error)),
        };
        Arrival { snapshot: without_cache(&snapshot), turnover, checkpoint: None, error }
    }

    fn is_quick(&self) -> bool {
        is_quick(&self.from, self.generations)
    }
}

/// Returns to a generation that the run has already been through.
#[derive(Serialize, Deserialize)]
pub struct Replay {
    #[serde(with = "wire::shared")]
    pub from: Arc<Snapshot>,
    pub to: u64,
    /// Whether the ages must be exact on arrival.
    pub with_ages: bool,
    pub cache: Cache,
}

impl Errand for Replay {
    type Answer = Result<Arrival, Error>;
    type Update = ();
    const USES_CACHE: bool = true;

    async fn run(self, _: Updates<'_, ()>, progress: &Progress) -> Self::Answer {
        let mut snapshot = working_copy(&self.from, &self.cache);
        let mut checkpoint = None;
        // One step back is usually followed by another, which should not go all this way again.
        if self.to - snapshot.generation() > STEPS_BACK + AGEING {
            self.go_to(self.to - STEPS_BACK, &mut snapshot, progress).await?;
            checkpoint = Some(without_cache(&snapshot));
        }
        let turnover = self.go_to(self.to, &mut snapshot, progress).await?;
        Ok(Arrival { snapshot: without_cache(&snapshot), turnover, checkpoint, error: None })
    }

    fn is_quick(&self) -> bool {
        is_quick(&self.from, self.to - self.from.generation())
    }
}

impl Replay {
    /// Advances to `goal` by the fastest way that leaves the ages exact, if they are wanted.
    async fn go_to(
        &self,
        goal: u64,
        snapshot: &mut Snapshot,
        progress: &Progress,
    ) -> Result<Option<Turnover>, Error> {
        let options = EngineOptions::default();
        let distance = goal - snapshot.generation();
        let stepped = if self.with_ages { distance.min(AGEING) } else { 0 };
        if distance > stepped {
            snapshot.advance(distance - stepped, options, progress).await?;
        }
        if stepped == 0 {
            return Ok(None);
        }
        let stepping = EngineOptions { engine: Engine::Step, ..options };
        snapshot.advance_counting(stepped, stepping, progress).await
    }
}

/// A copy to advance, which counts ages and has HashLife's cache.
pub(super) fn working_copy(from: &Snapshot, cache: &Cache) -> Snapshot {
    let mut snapshot = from.clone();
    snapshot.track_ages();
    snapshot.use_cache(cache);
    snapshot
}

/// A copy to keep. A clone leaves HashLife's cache behind, for the next job to use.
fn without_cache(snapshot: &Snapshot) -> Arc<Snapshot> {
    Arc::new(snapshot.clone())
}

fn is_quick(from: &Snapshot, generations: u64) -> bool {
    // In a long advance, a small pattern may grow into a large one.
    generations <= STEPS_BACK + AGEING && from.step_time() * generations as u32 <= QUICK
}
