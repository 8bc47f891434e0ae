//! Going to a particular generation: a step, a step back, the timeline, a jump.

use std::sync::Arc;

use super::{Severity, Simulation, Snapshot, history::Gesture, runner::keeping_ages};
use crate::life::{Engine, EngineOptions, Error, MAX_AGE, Progress, Turnover};

/// A long replay leaves a checkpoint this many generations before its goal.
const STEPS_BACK: u64 = 128;

impl Simulation {
    pub(super) fn step(&mut self) {
        self.pause();
        if self.attempt().is_some_and(|attempt| attempt.is_over(self.snapshot())) {
            return self.tell(Severity::Info, "The infection has stopped spreading");
        }
        self.travel(1, keeping_ages(self.snapshot(), self.options));
    }

    pub(super) fn step_back(&mut self) {
        self.pause();
        match self.snapshot().generation().checked_sub(1) {
            Some(generation) => self.replay(generation, None),
            None => self.tell(Severity::Info, "This is the first generation"),
        }
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        if generation <= *self.session().timeline.span().end() {
            return self.replay(generation, Some(Gesture::Scrub));
        }
        let now = self.snapshot().generation();
        self.travel(generation - now, self.options).span = Some((now, generation));
    }

    /// Advances in the background. When cancelled, the board stays as far as it got.
    fn travel(&mut self, generations: u64, options: EngineOptions) -> &mut super::Job {
        let snapshot = self.board().snapshot.clone();
        self.spawn(
            "Advancing",
            move |progress| {
                let mut snapshot = Arc::unwrap_or_clone(snapshot);
                let result = snapshot.advance_counting(generations, options, progress);
                Ok((snapshot, result))
            },
            |simulation, (snapshot, result)| {
                simulation.notice = None;
                if snapshot.generation() != simulation.snapshot().generation() {
                    simulation.session_mut().reach(
                        Arc::new(snapshot),
                        result.clone().ok().flatten(),
                        None,
                    );
                }
                simulation.score();
                result.map_or_else(|error| simulation.report_stop(error), drop);
            },
        )
    }

    /// Returns to a generation on the timeline by running to it from the checkpoint before it.
    pub(super) fn replay(&mut self, generation: u64, gesture: Option<Gesture>) {
        let (timeline, now, options) =
            (&self.session().timeline, &self.board().snapshot, self.options);
        let first = *timeline.span().start();
        if generation < first {
            let message = format!(
                "The timeline starts at the last edit, in generation {first}. Undo goes further back"
            );
            return self.tell(Severity::Info, message);
        }
        if generation == now.generation() {
            return self.score();
        }
        let checkpoint = timeline.before(generation);
        let on_the_way =
            (checkpoint.generation()..generation).contains(&now.generation()) && !now.is_hashed();
        let start = if on_the_way { now } else { checkpoint }.clone();
        let span = (start.generation(), generation);
        let with_ages = timeline.had_ages(generation);
        let work = move |progress: &_| {
            let mut snapshot = Arc::unwrap_or_clone(start);
            // One step back is usually followed by another, which should not go all this way again.
            let mut checkpoint = None;
            if generation - snapshot.generation() > 2 * STEPS_BACK {
                run_to(&mut snapshot, generation - STEPS_BACK, with_ages, options, progress)?;
                checkpoint = Some(Arc::new(snapshot.clone()));
            }
            let turnover = run_to(&mut snapshot, generation, with_ages, options, progress)?;
            Ok((snapshot, turnover, checkpoint))
        };
        let job =
            self.spawn("Replaying", work, move |simulation, (snapshot, turnover, checkpoint)| {
                let session = simulation.session_mut();
                checkpoint.into_iter().for_each(|checkpoint| session.timeline.keep(checkpoint));
                session.reach(Arc::new(snapshot), turnover, gesture);
                session.history.end(Gesture::Run);
                simulation.score();
            });
        // Steps back must each count, while a scrub only cares where the pointer ends up.
        job.span = gesture.map(|_| span);
    }
}

/// However the rest of the way is covered, stepping the last stretch makes every age exact.
fn run_to(
    snapshot: &mut Snapshot,
    generation: u64,
    with_ages: bool,
    options: EngineOptions,
    progress: &Progress,
) -> Result<Option<Turnover>, Error> {
    let distance = generation - snapshot.generation();
    let stepped = if with_ages { distance.min(u64::from(MAX_AGE) + 1) } else { 0 };
    if distance > stepped {
        snapshot.advance(distance - stepped, options, progress)?;
    }
    if stepped == 0 {
        return Ok(None);
    }
    snapshot.advance_counting(stepped, EngineOptions { engine: Engine::Step, ..options }, progress)
}
