//! The run: whether it is going, how fast, and where it stops.
//!
//! A board that is cheap enough is stepped by its mode's own system, by as many generations as
//! [`Playback::generations_due`] says. Any other goes to a [`BackgroundRun`].

use std::{num::NonZeroU64, time::Duration};

use bevy::prelude::Resource;
use lifelab_core::{
    errands::{Advance, Arrival, Pace, striding},
    life::{Cache, EngineOptions, Error, Family, MAX_AGE, Rule},
    model::{Mode, Speed},
};
use web_time::Instant;

use super::{
    JobKind, JobOutcome, Jobs, Notices, Session,
    background_run::BackgroundRun,
    history::Gesture,
    perform, replay,
    stops::{Asker, Stop, Stops},
};

/// A run stays in the frame while one step costs no more than this…
const MAX_COST_OF_A_STEP: Duration = Duration::from_millis(1);
/// …and the steps of one second together cost no more than this.
const MAX_COST_OF_A_SECOND: Duration = Duration::from_millis(60);
/// Even an empty board is taken to cost this much for each generation.
const MIN_COST_OF_A_GENERATION: Duration = Duration::from_micros(1);
/// A run that shows nothing for this long has stalled. Even the slowest speed is quicker.
const STALLED_AFTER: Duration = Duration::from_millis(1500);
/// After a pause, ages are counted again for a HashLife tree of up to this many cells.
const MAX_AGED_TREE: u128 = 20_000;
/// A run starts with this much of a step earned, so that it answers the key at once at any speed.
const HEAD_START: f64 = 0.9;
const TIME_BETWEEN_MEASUREMENTS: Duration = Duration::from_secs(1);

#[derive(Resource, Default)]
pub struct Playback {
    speed: Speed,
    /// The generations in a step, if the user has set that.
    step: Option<NonZeroU64>,
    /// The run that is going on, or `None` while paused.
    run: Option<Run>,
    stops: Stops,
    /// How often Back was pressed where only a search could go further.
    backs_at_start: u64,
    /// What HashLife has learnt about this board, for its next jump.
    cache: Cache,
}

struct Run {
    /// The generation that was on show when the run was started.
    began_at: u64,
    /// The fraction of a step that earlier ticks have earned.
    owed: f64,
    background: Option<BackgroundRun>,
    speedometer: Speedometer,
}

#[derive(Clone, Copy, Debug)]
pub enum PlaybackRequest {
    Start,
    /// Pauses the run, and also stops the job that is being waited for.
    Pause,
    Toggle,
    PauseOrStep,
    Step,
    StepBack,
    /// Goes to any later generation, or to an earlier one since the last edit.
    GoTo(u64),
    SetSpeed(Speed),
    /// Sets the generations that Step, Back and each beat of a run take.
    SetStep(NonZeroU64),
    /// Goes this many speeds faster, or slower if it is negative.
    ShiftSpeed(isize),
}

// What the panel reads, and what features set.
impl Playback {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    /// The generations in a step. Only in Life can that be more than one.
    pub fn step(&self, session: &Session) -> u64 {
        match self.step {
            Some(step) if session.document().mode == Mode::Life => step.get(),
            _ => 1,
        }
    }

    pub fn set_step(&mut self, step: NonZeroU64) {
        self.step = Some(step);
    }

    pub fn reset_step(&mut self) {
        self.step = None;
    }

    /// The generations a second that the run really reaches.
    pub fn rate(&self) -> Option<f64> {
        self.run.as_ref()?.speedometer.rate
    }

    /// How long the run has gone without showing a generation, if that is unusually long.
    pub fn stalled_for(&self) -> Option<Duration> {
        let background = self.run.as_ref()?.background.as_ref()?;
        let waited = background.waited();
        (waited > STALLED_AFTER).then_some(waited)
    }

    /// Whether `request` would start the run.
    pub fn is_started_by(&self, request: PlaybackRequest) -> bool {
        !self.is_running() && matches!(request, PlaybackRequest::Start | PlaybackRequest::Toggle)
    }

    /// Replaces the stop that `asker` wants, or takes it away. A run pauses at the first stop that
    /// it comes to, whoever asked for it.
    pub fn set_stop(&mut self, asker: Asker, stop: Option<Stop>) {
        self.stops.set(asker, stop);
    }

    /// Frees what HashLife has learnt about a board that has gone.
    pub fn forget_board(&mut self) {
        self.cache = Cache::default();
    }
}

// Requests, and the jobs that they start.
impl Playback {
    pub fn apply(
        &mut self,
        request: PlaybackRequest,
        session: &mut Session,
        jobs: &mut Jobs,
        notices: &mut Notices,
    ) {
        use PlaybackRequest::*;
        match request {
            Pause | Toggle | PauseOrStep if self.is_running() => {
                self.pause(session);
                self.count_ages(session, jobs);
            }
            Pause => {}
            Start | Toggle => {
                if !self.is_running() {
                    self.run = Some(Run::new(generation_on_show(session)));
                }
                notices.clear();
            }
            Step | PauseOrStep if session.document().is_over() => {
                notices.info("The infection has stopped spreading");
            }
            Step | PauseOrStep => {
                self.pause(session);
                self.step_forward(session, jobs);
            }
            StepBack if session.could_look_further_back() => {
                self.pause(session);
                self.backs_at_start += 1;
            }
            StepBack => {
                self.pause(session);
                self.step_back(session, jobs, notices);
            }
            GoTo(generation) => {
                self.pause(session);
                if generation <= *session.timeline().span().end() {
                    self.replay(generation, Some(Gesture::Scrub), session, jobs, notices);
                } else {
                    self.jump(generation, session, jobs);
                }
            }
            SetStep(step) => self.step = Some(step),
            SetSpeed(speed) => self.speed = speed,
            ShiftSpeed(rungs) => {
                let ladder = session.document().current.speed_ladder();
                self.speed = self.speed.shifted(rungs, &ladder);
            }
        }
    }

    pub fn backs_at_start(&self) -> u64 {
        self.backs_at_start
    }

    pub fn pause(&mut self, session: &mut Session) {
        self.run = None;
        session.end_gesture(Gesture::Run);
    }

    /// Shows the generation that a job has arrived at.
    pub fn arrive(
        &mut self,
        arrival: Arrival,
        gesture: Option<Gesture>,
        session: &mut Session,
        notices: &mut Notices,
    ) {
        let Arrival { snapshot, turnover, checkpoint, error } = arrival;
        if let Some(checkpoint) = checkpoint {
            session.keep_checkpoint(checkpoint);
        }
        let has_moved = snapshot.generation() != generation_on_show(session);
        if has_moved || error.is_none() {
            session.reach(snapshot, turnover, gesture);
        }
        session.end_gesture(Gesture::Run);
        notices.clear();
        match error {
            Some(error) => self.fail(error, session, notices),
            None => self.explain_stop(session, notices),
        }
    }

    fn step_forward(&self, session: &Session, jobs: &mut Jobs) {
        let now = generation_on_show(session);
        let step = self.step(session);
        let generations = match now.checked_add(step) {
            Some(goal) => self.stops.end_of_jump(now, goal) - now,
            // The engine will refuse to count this far, and say so.
            None => step,
        };
        let options = striding(&session.document().current, generations);
        self.advance(generations, options, JobKind::Change, session, jobs);
    }

    fn step_back(&self, session: &Session, jobs: &mut Jobs, notices: &mut Notices) {
        let now = generation_on_show(session);
        // A long step stops where the timeline begins. From there, `replay` says why it cannot go on.
        let since_first = now - first_generation(session);
        let distance = self.step(session).min(since_first).max(1);
        match now.checked_sub(distance) {
            Some(generation) => self.replay(generation, None, session, jobs, notices),
            None => notices.info("This is the first generation"),
        }
    }

    /// Goes to a generation that the run has not reached yet.
    fn jump(&self, goal: u64, session: &Session, jobs: &mut Jobs) {
        let now = generation_on_show(session);
        let to = self.stops.end_of_jump(now, goal);
        let kind = JobKind::Jump { from: now, to };
        self.advance(to - now, EngineOptions::default(), kind, session, jobs);
    }

    fn advance(
        &self,
        generations: u64,
        options: EngineOptions,
        kind: JobKind,
        session: &Session,
        jobs: &mut Jobs,
    ) {
        let from = session.document().current.clone();
        let advance = Advance { from, generations, options, cache: self.cache.clone() };
        jobs.start("Advancing", kind, async move |progress| {
            Ok(JobOutcome::Arrived(perform(advance, progress).await?, None))
        });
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
        let first = first_generation(session);
        if generation < first {
            notices.info(format!(
                "The timeline starts at the last edit, in generation {first}. Undo goes further back"
            ));
        } else if generation != generation_on_show(session) {
            let with_ages = session.timeline().had_ages(generation);
            let replay = replay::plan(generation, with_ages, session, self.cache.clone());
            // Steps back must each count, while a scrub only cares where the pointer ends up.
            let kind = if gesture.is_some() { replay::stoppable(&replay) } else { JobKind::Change };
            replay::start(replay, "Replaying", kind, gesture, jobs);
        }
    }

    /// A run at top speed may have left the cells' ages out. Replaying its end brings them back.
    fn count_ages(&self, session: &Session, jobs: &mut Jobs) {
        let shown = &session.document().current;
        let first = first_generation(session);
        let lacks_ages = shown.universe().is_some_and(|universe| !universe.ages_known());
        let is_affordable = !shown.is_hashed() || shown.population() <= MAX_AGED_TREE;
        let has_run_long = shown.generation() - first > u64::from(MAX_AGE);
        let can_count = has_run_long || session.timeline().had_ages(first);
        if self.speed == Speed::Max && lacks_ages && is_affordable && can_count {
            let replay = replay::plan(shown.generation(), true, session, self.cache.clone());
            let kind = replay::stoppable(&replay);
            replay::start(replay, "Counting ages", kind, None, jobs);
        }
    }
}

// Each tick of a run.
impl Playback {
    /// The generations that a tick of `timestep` has earned, for the caller to step at once.
    ///
    /// `cost` is the time that one generation takes. If that is too long for a frame, the run goes
    /// on in the background, and no generations are due.
    pub fn generations_due(
        &mut self,
        timestep: Duration,
        cost: Duration,
        session: &Session,
    ) -> u64 {
        let pace = self.pace(session);
        let last = self.last_generation(session).unwrap_or(u64::MAX);
        let Some(run) = &mut self.run else { return 0 };

        // What was computed ahead is worthless after an edit, or at another speed.
        run.background.take_if(|background| !background.continues(session, pace));
        if run.background.is_some() {
            return 0;
        }
        let Some(rate) = rate_within_frames(pace, cost) else {
            run.background = Some(BackgroundRun::start(session, pace, self.cache.clone()));
            return 0;
        };
        run.owed += f64::from(rate) * timestep.as_secs_f64();
        let whole_steps = run.owed as u64;
        run.owed = run.owed.fract();
        let left = last.saturating_sub(generation_on_show(session));
        (whole_steps * pace.step).min(left)
    }

    /// Ends a tick: shows what the background has reached, and pauses where the run should end.
    pub fn supervise(&mut self, session: &mut Session, jobs: &mut Jobs, notices: &mut Notices) {
        let last = self.last_generation(session);
        let Some(run) = &mut self.run else { return };
        if let Some(background) = &mut run.background
            && let Err(cause) = background.show_latest(session)
        {
            self.fail(cause, session, notices);
            return;
        }
        let generation = generation_on_show(session);
        run.speedometer.measure(generation);

        if let Some(last) = last
            && generation > last
        {
            // The background overshoots, and a stop may be asked for after the run has passed it.
            self.pause(session);
            self.replay(last, Some(Gesture::Run), session, jobs, notices);
        } else if has_died_out(session) {
            self.pause(session);
            notices.info("Everything has died out. Reset brings it back");
            self.explain_stop(session, notices);
        } else if last == Some(generation) {
            self.pause(session);
            self.explain_stop(session, notices);
        } else if generation == u64::MAX {
            self.fail(Error::Generations, session, notices);
        }
    }

    /// Ends a run that has reached a limit.
    pub fn fail(&mut self, cause: impl ToString, session: &mut Session, notices: &mut Notices) {
        self.pause(session);
        let generation = generation_on_show(session);
        notices.error(format!("Stopped at generation {generation}: {}", cause.to_string()));
    }

    fn pace(&self, session: &Session) -> Pace {
        let can_leap = session.document().current.can_hash();
        let speed = if can_leap { self.speed } else { self.speed.min(Speed::Max) };
        Pace { speed, step: self.step(session) }
    }

    /// The generation at which the run should pause by itself.
    fn last_generation(&self, session: &Session) -> Option<u64> {
        let began_at = self.run.as_ref()?.began_at;
        let end_of_puzzle = session.document().last_generation();
        let stops = self.stops.generations().chain(end_of_puzzle);
        // An edit during the run starts the timeline afresh, and nothing before it can be shown.
        stops.filter(|&stop| stop > began_at && stop >= first_generation(session)).min()
    }

    /// Shows the notice of a stop at the generation on show, if there is one.
    fn explain_stop(&self, session: &Session, notices: &mut Notices) {
        if let Some(notice) = self.stops.notice_at(generation_on_show(session)) {
            notices.show(notice.clone());
        }
    }
}

fn generation_on_show(session: &Session) -> u64 {
    session.document().current.generation()
}

/// The earliest generation that the timeline can go back to.
fn first_generation(session: &Session) -> u64 {
    *session.timeline().span().start()
}

/// The steps a second, if the frames have time to take them. One generation takes `cost`.
fn rate_within_frames(pace: Pace, cost: Duration) -> Option<u32> {
    let Speed::Rate(rate) = pace.speed else { return None };
    let generations = u32::try_from(pace.step).unwrap_or(u32::MAX);
    let cost_of_a_step = cost.max(MIN_COST_OF_A_GENERATION).saturating_mul(generations);
    let is_cheap =
        cost_of_a_step <= MAX_COST_OF_A_STEP && cost_of_a_step * rate <= MAX_COST_OF_A_SECOND;
    is_cheap.then_some(rate)
}

/// Whether the board had cells and has none now. A challenge has its own ending for that.
fn has_died_out(session: &Session) -> bool {
    let document = session.document();
    document.challenge.is_none()
        && document.current.population() == 0
        && document.origin.population() > 0
        && document.current.rule().is_some_and(|rule| has_dead_background(&rule))
}

/// Under some rules empty space lives or flashes, and a board with no cells is not dead.
fn has_dead_background(rule: &Rule) -> bool {
    !matches!(rule.family(), Family::Inverting(_)) && !rule.alternates()
}

impl Run {
    fn new(generation: u64) -> Self {
        let speedometer = Speedometer { since: Instant::now(), generation, rate: None };
        Self { began_at: generation, owed: HEAD_START, background: None, speedometer }
    }
}

/// Measures the generations a second that a run really reaches.
struct Speedometer {
    /// When the measurement under way began.
    since: Instant,
    /// The generation that was on show then.
    generation: u64,
    rate: Option<f64>,
}

impl Speedometer {
    fn measure(&mut self, generation: u64) {
        let time = self.since.elapsed();
        if time >= TIME_BETWEEN_MEASUREMENTS && generation != self.generation {
            let distance = generation.saturating_sub(self.generation);
            let rate = Some(distance as f64 / time.as_secs_f64());
            *self = Self { since: Instant::now(), generation, rate };
        }
    }
}
