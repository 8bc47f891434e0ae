//! Start, Pause and the fixed tick.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    Edit, Severity, Simulation, Snapshot, Speed, Work,
    history::Gesture,
    puzzle::Attempt,
    runner::{Runner, keeping_ages},
};
use crate::life::{Error, Progress, Verdict};

/// A run stays on the main thread while a generation, and a second of them, cost no more than this.
const INLINE_GENERATION: Duration = Duration::from_millis(1);
const INLINE_SECOND: Duration = Duration::from_millis(60);

/// Longer than the slowest speed takes between generations.
const SLOW_STRIDE: Duration = Duration::from_millis(1500);

pub(super) struct Run {
    began_at: u64,
    /// The part of a generation that earlier ticks have earned.
    owed: f64,
    runner: Option<Runner>,
    /// When the rate was last measured, and at which generation.
    measured: (Instant, u64),
    rate: Option<f64>,
}

impl Simulation {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The generations a second that the run really reaches.
    pub fn rate(&self) -> Option<f64> {
        self.run.as_ref()?.rate
    }

    /// The stride that the run is working on, if it is taking long.
    pub(super) fn slow_stride(&self) -> Option<Work> {
        let runner = self.run.as_ref()?.runner.as_ref()?;
        let from = self.snapshot().generation();
        let span = if let Speed::Leap(power) = self.speed {
            Some((from, from.saturating_add(1 << power.min(62))))
        } else {
            None
        };
        let waited = runner.last_taken.elapsed();
        (waited > SLOW_STRIDE).then(|| Work::new("Advancing", waited, span, runner.progress()))
    }

    /// The speeds that make sense for this board.
    pub fn speeds(&self) -> Vec<Speed> {
        Speed::ladder(self.snapshot().can_hash())
    }

    pub(super) fn start(&mut self) {
        if self.attempt().is_some_and(|attempt| attempt.is_over(self.snapshot())) {
            self.edit(Edit::Reset);
            self.queue.push_front(super::Command::Start);
        } else if !self.is_running() {
            let began_at = self.snapshot().generation();
            // Starting just short of a generation answers the key at once, even at 1 a second.
            self.run = Some(Run {
                began_at,
                owed: 0.9,
                runner: None,
                measured: (Instant::now(), began_at),
                rate: None,
            });
            self.notice = None;
        }
    }

    pub(super) fn pause(&mut self) {
        self.run = None;
        self.session_mut().history.end(Gesture::Run);
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.hold();
    }

    /// Drops what has been computed ahead, so that the run goes on from the board on show.
    pub(super) fn hold(&mut self) {
        if let Some(run) = &mut self.run {
            run.runner = None;
        }
    }

    /// Advances by the generations that `timestep` has earned. With `overdue` set, the frame has
    /// spent its budget, and they are dropped.
    pub fn tick(&mut self, timestep: Duration, overdue: bool) {
        let ladder = self.speeds();
        let (speed, stop) = (self.speed.min(ladder[ladder.len() - 1]), self.stop());
        let Some(run) = &mut self.run else { return };
        if self.stroke.is_some() || self.job.is_some() {
            return;
        }
        let session = &mut self.sessions[self.mode as usize];
        let mut error = None;
        match (&mut run.runner, speed) {
            (Some(runner), _) => {
                if let Some(snapshot) = runner.take() {
                    session.reach(snapshot.snapshot, snapshot.turnover, Some(Gesture::Run));
                    error = snapshot.error;
                }
            }
            (None, Speed::Rate(rate)) if fits_a_frame(&session.board.snapshot, rate) => {
                run.owed += f64::from(rate) * timestep.as_secs_f64();
                let allowed = stop.map_or(u64::MAX, |stop| {
                    stop.saturating_sub(session.board.snapshot.generation())
                });
                let due = (run.owed as u64).min(allowed);
                run.owed = run.owed.fract();
                if due > 0 && !overdue {
                    session.history.record(&session.board, Some(Gesture::Run));
                    let snapshot = Arc::make_mut(&mut session.board.snapshot);
                    let result = snapshot.advance_counting(
                        due,
                        keeping_ages(snapshot, self.options),
                        &Progress::default(),
                    );
                    session.observe(result.clone().ok().flatten());
                    error = result.err();
                }
            }
            (None, _) => {
                run.runner =
                    Some(Runner::start(session.board.snapshot.clone(), speed, self.options))
            }
        }
        let generation = session.board.snapshot.generation();
        run.measure(generation);

        if let Some(error) = error {
            self.report_stop(error);
        } else if let Some(stop) = stop.filter(|&stop| generation >= stop) {
            self.pause();
            // A runner overshoots, and a verdict may come after the run has passed it.
            self.replay(stop, Some(Gesture::Run));
        }
    }

    /// The generation at which the run should pause by itself.
    fn stop(&self) -> Option<u64> {
        let settled = self
            .session()
            .lookout
            .verdict()
            .filter(|_| self.pause_when_settled)
            .and_then(Verdict::since);
        let stop = self.attempt().as_ref().map(Attempt::end).or(settled)?;
        (self.run.as_ref()?.began_at < stop && self.session().timeline.span().start() <= &stop)
            .then_some(stop)
    }

    pub(super) fn report_stop(&mut self, error: Error) {
        self.pause();
        if error != Error::Cancelled {
            self.tell(
                Severity::Error,
                format!("Stopped at generation {}: {error}", self.snapshot().generation()),
            );
        }
    }
}

impl Run {
    fn measure(&mut self, generation: u64) {
        let (then, earlier) = self.measured;
        if then.elapsed() >= Duration::from_secs(1) && generation != earlier {
            self.rate =
                Some(generation.saturating_sub(earlier) as f64 / then.elapsed().as_secs_f64());
            self.measured = (Instant::now(), generation);
        }
    }
}

/// Judged by size, not by the clock, so that the same commands always take the same path.
fn fits_a_frame(snapshot: &Snapshot, rate: u32) -> bool {
    // Generous estimates; the frame budget catches whatever they miss.
    let nanos =
        if snapshot.swarm().is_some() { 8 * snapshot.bytes() } else { snapshot.bytes() / 2 };
    let generation = Duration::from_nanos(nanos as u64);
    !snapshot.is_hashed() && generation <= INLINE_GENERATION && generation * rate <= INLINE_SECOND
}
