//! The run: whether it is going, how fast, and where it stops.
//!
//! A board that is cheap enough is stepped by its mode's own system, by as many generations as
//! [`Playback::generations_due`] says. Any other goes to a [`BackgroundRun`].

use std::{num::NonZeroU64, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    life::{Cache, EngineOptions, Error, Family, MAX_AGE, Rule},
    model::{Document, Mode, Speed},
};
use web_time::Instant;

use super::{
    Jobs, Kind, Notices, Outcome, Session,
    background_run::BackgroundRun,
    history::Gesture,
    outcome::Arrival,
    replay::{Replay, advance, striding},
};

/// A run stays in the frame while a generation, and a second of them, cost no more than this.
const INLINE_GENERATION: Duration = Duration::from_millis(1);
const INLINE_SECOND: Duration = Duration::from_millis(60);
/// Longer than the slowest speed takes between generations.
const SLOW_STRIDE: Duration = Duration::from_millis(1500);
/// The most cells of a tree whose ages are worth stepping for after a pause.
const MAX_AGED_TREE: u128 = 20_000;

#[derive(Resource, Default)]
pub struct Playback {
    speed: Speed,
    /// The generations in a step, if that is not 1.
    step: Option<NonZeroU64>,
    run: Option<Run>,
    /// A generation that the run pauses at, if it began before that.
    pause_at: Option<u64>,
    /// What HashLife has learnt about this board, for its next jump.
    cache: Cache,
}

struct Run {
    began_at: u64,
    /// The part of a generation that earlier ticks have earned.
    owed: f64,
    background: Option<BackgroundRun>,
    /// When the rate was last measured, and at which generation.
    measured: (Instant, u64),
    rate: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub enum PlaybackRequest {
    Start,
    /// Also stops the job that is being waited for.
    Pause,
    Toggle,
    PauseOrStep,
    Step,
    StepBack,
    /// Any later generation, or an earlier one since the last edit.
    GoTo(u64),
    SetSpeed(Speed),
    /// The generations that Step, Back and each beat of a run take.
    SetStep(NonZeroU64),
    /// Goes this many speeds faster.
    ShiftSpeed(isize),
}

impl Playback {
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The step size, which only Life has.
    pub fn step(&self, session: &Session) -> u64 {
        self.step.filter(|_| session.document().mode == Mode::Life).map_or(1, NonZeroU64::get)
    }

    pub fn reset_step(&mut self) {
        self.step = None;
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The generations a second that the run really reaches.
    pub fn rate(&self) -> Option<f64> {
        self.run.as_ref()?.rate
    }

    /// How long the run has gone without showing a generation, if that is unusually long.
    pub fn stalled_for(&self) -> Option<Duration> {
        let waited = self.run.as_ref()?.background.as_ref()?.waited();
        (waited > SLOW_STRIDE).then_some(waited)
    }

    /// Whether `request` would start the run.
    pub fn is_started_by(&self, request: PlaybackRequest) -> bool {
        !self.is_running() && matches!(request, PlaybackRequest::Start | PlaybackRequest::Toggle)
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    pub fn set_pause_at(&mut self, generation: Option<u64>) {
        self.pause_at = generation;
    }

    /// Frees what was learnt about a board that has gone.
    pub fn forget_board(&mut self) {
        self.cache = Cache::default();
    }

    pub fn apply(
        &mut self,
        request: PlaybackRequest,
        session: &mut Session,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) {
        use PlaybackRequest::*;
        let (now, step) = (session.document().current.generation(), self.step(session));
        match request {
            Pause | Toggle | PauseOrStep if self.is_running() => {
                self.pause(session);
                self.count_ages(session, jobs);
            }
            Pause => {}
            Start | Toggle => {
                self.run.get_or_insert_with(|| Run::from(now));
                notices.clear();
            }
            Step | PauseOrStep if session.document().is_over() => {
                notices.info("The infection has stopped spreading");
            }
            Step | PauseOrStep => {
                self.pause(session);
                let (from, cache) = (session.document().current.clone(), self.cache.clone());
                jobs.start("Advancing", Kind::Change, async move |progress| {
                    let options = striding(&from, step);
                    Ok(Outcome::Arrived(advance(from, step, options, &cache, progress).await))
                });
            }
            StepBack => {
                self.pause(session);
                // A long step stops where the timeline begins.
                let first = *session.timeline().span().start();
                match now.checked_sub(step.min(now - first).max(1)) {
                    Some(generation) => self.replay(generation, None, session, jobs, notices),
                    None => notices.info("This is the first generation"),
                }
            }
            GoTo(to) if to <= *session.timeline().span().end() => {
                self.pause(session);
                self.replay(to, Some(Gesture::Scrub), session, jobs, notices);
            }
            GoTo(to) => {
                self.pause(session);
                let (from, cache) = (session.document().current.clone(), self.cache.clone());
                jobs.start("Advancing", Kind::Jump { from: now, to }, async move |progress| {
                    let options = EngineOptions::default();
                    Ok(Outcome::Arrived(advance(from, to - now, options, &cache, progress).await))
                });
            }
            SetStep(step) => self.step = Some(step),
            SetSpeed(speed) => self.speed = speed,
            ShiftSpeed(rungs) => {
                let ladder = Speed::ladder(session.document().current.can_hash());
                self.speed = self.speed.shifted(rungs, &ladder);
            }
        }
    }

    pub fn pause(&mut self, session: &mut Session) {
        self.run = None;
        session.end_gesture(Gesture::Run);
    }

    /// Shows the generation that a job has arrived at.
    pub fn arrive(&mut self, arrival: Arrival, session: &mut Session, notices: &mut Notices) {
        let Arrival { snapshot, turnover, checkpoint, gesture, error } = arrival;
        checkpoint.into_iter().for_each(|checkpoint| session.keep_checkpoint(checkpoint));
        if error.is_none() || snapshot.generation() != session.document().current.generation() {
            session.reach(snapshot, turnover, gesture);
        }
        session.end_gesture(Gesture::Run);
        notices.clear();
        error.into_iter().for_each(|error| self.fail(error, session, notices));
    }

    /// The generations that a tick of `timestep` has earned, for the caller to step at once. There
    /// are none if generations that take `cost` each are too slow for that: the run then goes on
    /// in the background.
    pub fn generations_due(
        &mut self,
        timestep: Duration,
        cost: Duration,
        session: &Session,
    ) -> u64 {
        let (snapshot, last) = (&session.document().current, self.last_generation(session));
        let speed = if snapshot.can_hash() { self.speed } else { self.speed.min(Speed::Max) };
        let step = self.step(session);
        let cost = cost
            .saturating_mul(step.try_into().unwrap_or(u32::MAX))
            .max(Duration::from_micros(step));
        let Some(run) = &mut self.run else { return 0 };
        // What was computed ahead is worthless after an edit, or at another speed.
        run.background.take_if(|background| !background.continues(session, (speed, step)));
        match speed {
            _ if run.background.is_some() => 0,
            Speed::Rate(rate) if cost <= INLINE_GENERATION && cost * rate <= INLINE_SECOND => {
                run.owed += f64::from(rate) * timestep.as_secs_f64();
                let left = last.unwrap_or(u64::MAX).saturating_sub(snapshot.generation());
                let due = (run.owed as u64 * step).min(left);
                run.owed = run.owed.fract();
                due
            }
            _ => {
                run.background =
                    Some(BackgroundRun::start(session, (speed, step), self.cache.clone()));
                0
            }
        }
    }

    /// Ends a tick: shows what the background has reached, and pauses where the run should end.
    pub fn supervise(&mut self, session: &mut Session, jobs: &mut Jobs, notices: &mut Notices) {
        let last = self.last_generation(session);
        let Some(run) = &mut self.run else { return };
        let shown = run.background.as_mut().map_or(Ok(()), |run| run.show_latest(session));
        let generation = session.document().current.generation();
        run.measure(generation);
        match (shown, last) {
            (Err(cause), _) => self.fail(cause, session, notices),
            (_, Some(last))
                if generation > last || (generation == last && !has_died_out(session)) =>
            {
                self.pause(session);
                // The background overshoots, and a verdict may come after the run has passed it.
                self.replay(last, Some(Gesture::Run), session, jobs, notices);
            }
            _ if has_died_out(session) => {
                self.pause(session);
                notices.info("Everything has died out. Reset brings it back");
            }
            _ if generation == u64::MAX => self.fail(Error::Generations, session, notices),
            _ => {}
        }
    }

    /// Ends a run that has reached a limit.
    pub fn fail(&mut self, cause: impl ToString, session: &mut Session, notices: &mut Notices) {
        self.pause(session);
        let generation = session.document().current.generation();
        notices.error(format!("Stopped at generation {generation}: {}", cause.to_string()));
    }

    /// The generation at which the run should pause by itself.
    fn last_generation(&self, session: &Session) -> Option<u64> {
        let last = session.document().last_generation().or(self.pause_at)?;
        let is_ahead = self.run.as_ref()?.began_at < last;
        (is_ahead && *session.timeline().span().start() <= last).then_some(last)
    }

    /// Returns to a generation on the timeline.
    fn replay(
        &self,
        generation: u64,
        gesture: Option<Gesture>,
        session: &Session,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) {
        let first = *session.timeline().span().start();
        if generation < first {
            notices.info(format!(
                "The timeline starts at the last edit, in generation {first}. Undo goes further back"
            ));
        } else if generation != session.document().current.generation() {
            let replay = Replay::to(generation, session.timeline().had_ages(generation), session);
            // Steps back must each count, while a scrub only cares where the pointer ends up.
            let kind = if gesture.is_some() { replay.kind() } else { Kind::Change };
            replay.start("Replaying", kind, gesture, self.cache.clone(), jobs);
        }
    }

    /// A run at top speed may have left the ages out. Replaying its end brings them back.
    fn count_ages(&self, session: &Session, jobs: &mut Jobs) {
        let (shown, timeline) = (&session.document().current, session.timeline());
        let lacks_ages = shown.universe().is_some_and(|universe| !universe.ages_known());
        let is_affordable = !shown.is_hashed() || shown.population() <= MAX_AGED_TREE;
        let has_past = shown.generation() - timeline.span().start() > MAX_AGE.into()
            || timeline.had_ages(*timeline.span().start());
        if self.speed == Speed::Max && lacks_ages && is_affordable && has_past {
            let replay = Replay::to(shown.generation(), true, session);
            let kind = replay.kind();
            replay.start("Counting ages", kind, None, self.cache.clone(), jobs);
        }
    }
}

/// Under a rule whose background lives, no cells is not the same as nothing alive. A challenge
/// has its own ending.
fn has_died_out(session: &Session) -> bool {
    let Document { current, origin, challenge, .. } = session.document();
    let is_empty =
        |rule: Rule| !matches!(rule.family(), Family::Inverting(_)) && !rule.alternates();
    challenge.is_none()
        && current.population() == 0
        && origin.population() > 0
        && current.rule().is_some_and(is_empty)
}

impl Run {
    fn from(generation: u64) -> Self {
        let measured = (Instant::now(), generation);
        // Starting just short of a generation answers the key at once, even at 1 a second.
        Self { began_at: generation, owed: 0.9, background: None, measured, rate: None }
    }

    fn measure(&mut self, generation: u64) {
        let (then, earlier) = self.measured;
        if then.elapsed() >= Duration::from_secs(1) && generation != earlier {
            self.rate =
                Some(generation.saturating_sub(earlier) as f64 / then.elapsed().as_secs_f64());
            self.measured = (Instant::now(), generation);
        }
    }
}
