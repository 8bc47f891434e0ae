//! The jobs that go to a particular generation: ahead, or back by way of a checkpoint.

use std::sync::Arc;

use lifelab_core::{
    life::{Cache, Engine, EngineOptions, Error, MAX_AGE, Progress, Turnover},
    model::Snapshot,
};

use super::{JobKind, JobOutcome, Jobs, Session, history::Gesture, outcome::Arrival};

/// A long replay leaves a checkpoint this many generations before its goal.
const STEPS_BACK: u64 = 128;
/// However the rest of the way is covered, stepping this last stretch makes every age exact.
const AGEING: u64 = MAX_AGE as u64 + 1;

/// The options for a short advance. They step, so that ages stay exact, unless the board is a tree,
/// which may be too large to step.
pub fn stepping(snapshot: &Snapshot) -> EngineOptions {
    let engine = if snapshot.is_hashed() { Engine::Auto } else { Engine::Step };
    EngineOptions { engine, ..EngineOptions::default() }
}

/// The options for advancing by `step` generations. A long step may need HashLife.
pub(super) fn striding(snapshot: &Snapshot, step: u64) -> EngineOptions {
    if step > AGEING { EngineOptions::default() } else { stepping(snapshot) }
}

/// Goes some generations ahead. If it is cancelled or reaches a limit, it arrives as far as it got.
pub async fn advance(
    from: Arc<Snapshot>,
    generations: u64,
    options: EngineOptions,
    cache: &Cache,
    progress: &Progress,
) -> Arrival {
    let mut snapshot = Arc::unwrap_or_clone(from);
    snapshot.track_ages();
    snapshot.use_cache(cache);
    let (turnover, error) = match snapshot.advance_counting(generations, options, progress).await {
        Ok(turnover) => (turnover, None),
        Err(Error::Cancelled) => (None, None),
        Err(error) => (None, Some(error)),
    };
    Arrival { snapshot: without_cache(&snapshot), turnover, checkpoint: None, gesture: None, error }
}

/// A copy to keep. A clone leaves HashLife's cache behind, for the next job to use.
fn without_cache(snapshot: &Snapshot) -> Arc<Snapshot> {
    Arc::new(snapshot.clone())
}

/// A return to a generation that the run has already been through.
pub struct Replay {
    from: Arc<Snapshot>,
    to: u64,
    /// Whether the ages must be exact on arrival.
    with_ages: bool,
}

impl Replay {
    /// Plans the way to `generation`, from the nearest snapshot before it.
    pub fn to(generation: u64, with_ages: bool, session: &Session) -> Self {
        // A start without ages must leave room to step them all.
        let can_start = |start: &Snapshot| {
            let has_ages = start.universe().is_none_or(|universe| universe.ages_known());
            let margin = if with_ages && !has_ages { AGEING } else { 0 };
            start.generation().saturating_add(margin) <= generation
        };
        let checkpoint = session.timeline().last_where(can_start);
        let shown = &session.document().current;
        let is_nearer = shown.generation() >= checkpoint.generation() && !shown.is_hashed();
        let from = if is_nearer && can_start(shown) { shown } else { checkpoint };
        Self { from: from.clone(), to: generation, with_ages }
    }

    pub fn kind(&self) -> JobKind {
        JobKind::Replay { from: self.from.generation(), to: self.to }
    }

    pub fn start(
        self,
        label: &'static str,
        kind: JobKind,
        gesture: Option<Gesture>,
        cache: Cache,
        jobs: &mut Jobs,
    ) {
        jobs.start(label, kind, async move |progress| {
            let mut snapshot = Snapshot::clone(&self.from);
            snapshot.track_ages();
            snapshot.use_cache(&cache);
            let mut checkpoint = None;
            // One step back is usually followed by another, which should not go all this way again.
            if self.to - snapshot.generation() > STEPS_BACK + AGEING {
                self.run(&mut snapshot, self.to - STEPS_BACK, progress).await?;
                checkpoint = Some(without_cache(&snapshot));
            }
            let turnover = self.run(&mut snapshot, self.to, progress).await?;
            let snapshot = without_cache(&snapshot);
            Ok(JobOutcome::Arrived(Arrival {
                snapshot,
                turnover,
                checkpoint,
                gesture,
                error: None,
            }))
        });
    }

    /// Advances to `goal` by the fastest way that leaves the ages exact, if they are wanted.
    async fn run(
        &self,
        snapshot: &mut Snapshot,
        goal: u64,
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
