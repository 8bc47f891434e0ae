//! Going to a particular generation: a step, a step back, the timeline, a jump.

use std::sync::Arc;

use super::{Severity, Simulation, history::Gesture, runner::keeping_ages};
use crate::life::{Engine, Error, MAX_AGE, Tuning};

impl Simulation {
    pub(super) fn step(&mut self) {
        self.pause();
        self.travel(1, keeping_ages(self.world(), self.tuning));
    }

    pub(super) fn step_back(&mut self) {
        self.pause();
        match self.world().generation().checked_sub(1) {
            Some(generation) => self.replay(generation, None),
            None => self.tell(Severity::Info, "This is the first generation"),
        }
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        if generation <= *self.session().timeline.span().end() {
            return self.replay(generation, Some(Gesture::Scrub));
        }
        let now = self.world().generation();
        self.travel(generation - now, self.tuning).span = Some((now, generation));
    }

    /// Advances in the background. When cancelled, the board stays as far as it got.
    fn travel(&mut self, generations: u64, tuning: Tuning) -> &mut super::Job {
        let world = self.board().world.clone();
        self.spawn(
            "Advancing",
            move |watch| {
                let mut world = Arc::unwrap_or_clone(world);
                let result = world.advance_counting(generations, tuning, watch);
                Ok((world, result))
            },
            |simulation, (world, result)| {
                simulation.notice = None;
                if world.generation() != simulation.world().generation() {
                    simulation.session_mut().reach(
                        Arc::new(world),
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
        let (timeline, now, tuning) = (&self.session().timeline, &self.board().world, self.tuning);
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
        // However the way there is covered, stepping the last stretch makes every age exact.
        let stepped = if timeline.had_ages(generation) { u64::from(MAX_AGE) + 1 } else { 0 };
        let work = move |watch: &_| {
            let mut world = Arc::unwrap_or_clone(start);
            let distance = generation - world.generation();
            let stepped = stepped.min(distance);
            let advance = |world: &mut super::World, n, tuning| {
                if n > 0 { world.advance_counting(n, tuning, watch) } else { Ok::<_, Error>(None) }
            };
            advance(&mut world, distance - stepped, tuning)?;
            let turnover = advance(&mut world, stepped, Tuning { engine: Engine::Step, ..tuning })?;
            Ok((world, turnover))
        };
        let job = self.spawn("Replaying", work, move |simulation, (world, turnover)| {
            simulation.session_mut().reach(Arc::new(world), turnover, gesture);
            simulation.session_mut().history.end(Gesture::Run);
            simulation.score();
        });
        // Steps back must each count, while a scrub only cares where the pointer ends up.
        job.span = gesture.map(|_| span);
    }
}
