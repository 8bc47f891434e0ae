//! Says what a pattern is, by running a copy of it. Every verdict is checked on cells.
//!
//! The run is cut into windows that grow by half. Three tests are made on the way:
//!
//! - `repeats` compares each generation with a few earlier ones, which finds any pattern that
//!   repeats as a whole.
//! - Between windows, `escape` looks for a pattern that would repeat but for the spaceships that
//!   leave it.
//! - If the population rises steadily, `growth` looks for the puffer or rake that is behind that.
//!
//! Bisection then finds the generation from which the verdict holds, so only a few generations are
//! ever kept. Every limit counts work, never time, so the verdict is the same on every machine.

mod boundaries;
mod cell_periods;
mod escape;
mod profile;
mod repeats;
mod ship;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

pub use cell_periods::CellPeriods;
pub use profile::Profile;
pub use verdict::Verdict;

use self::repeats::Landmarks;
use super::{
    Error, Point, Progress, Rule, Topology, Universe,
    job::Sliced,
    objects::{
        Catalogue, Class, LocalRule, Motion, apgcode, growth, is_local, probe::Probe,
        trend::Populations,
    },
};
use crate::platform::memory;

/// How many generations are examined unless the user says otherwise.
pub const DEFAULT_LOOKAHEAD: u64 = 100_000;
/// Larger patterns are not examined.
pub(super) const MAX_POPULATION: u128 = 1 << 21;
/// A step costs about what the pattern takes in memory. The search may cost as much as a pattern of
/// this many bytes would over the whole distance, or over [`DEFAULT_LOOKAHEAD`] if that is further.
/// That takes a few seconds, and is enough for a board of 1024x1024.
const MAX_MEAN_BYTES: u128 = 160 << 10;
/// The work of [`identify_briefly`], as the time that it would take on an ordinary machine.
const BRIEF_WORK: Duration = Duration::from_millis(1500);
/// Long enough for the common periods.
const FIRST_WINDOW: u64 = 64;

/// What a verdict under History or Super is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    /// A glider that leaves a trail is a spaceship.
    LiveCells,
    /// The pattern repeats only if its marks do too.
    EveryState,
}

/// What is asked of a pattern.
#[derive(Clone, Copy)]
struct Question {
    generations: u64,
    subject: Subject,
    /// A limit on the work, as estimated by `Universe::step_time`.
    most_work: Duration,
}

/// Looks up to `max_generations` ahead. If the search is cancelled, or the pattern is too large to
/// follow, the verdict is `Unknown`. Reaching the memory cap of the whole program is an error.
///
/// Under History and Super the verdict is about the live cells, whatever marks they leave.
pub fn identify<'a>(
    universe: &'a Universe,
    max_generations: u64,
    progress: &'a Progress,
) -> Sliced<'a, Result<Verdict, Error>> {
    Box::pin(Question::within(max_generations).ask(universe, progress))
}

/// Like [`identify`], for a verdict that nobody has asked for and that should cost little.
pub fn identify_briefly<'a>(
    universe: &'a Universe,
    progress: &'a Progress,
) -> Sliced<'a, Result<Verdict, Error>> {
    let question = Question { most_work: BRIEF_WORK, ..Question::within(DEFAULT_LOOKAHEAD) };
    Box::pin(question.ask(universe, progress))
}

/// Like [`identify`], but the marks of History and Super are part of the pattern.
pub fn identify_with_marks<'a>(
    universe: &'a Universe,
    max_generations: u64,
    progress: &'a Progress,
) -> Sliced<'a, Result<Verdict, Error>> {
    let question = Question { subject: Subject::EveryState, ..Question::within(max_generations) };
    Box::pin(question.ask(universe, progress))
}

impl Subject {
    /// The universe to examine in place of `universe`.
    fn of(self, universe: &Universe) -> Result<Universe, Error> {
        match self {
            Self::LiveCells => universe.without_trails(),
            Self::EveryState => Ok(universe.clone()),
        }
    }

    /// The rule, if objects can be told apart under it. They cannot among trails.
    fn local_rule(self, rule: &Rule) -> Option<LocalRule> {
        if self == Self::EveryState && rule.has_marks() {
            return None;
        }
        LocalRule::of(rule).ok()
    }
}

impl Question {
    fn within(generations: u64) -> Self {
        Self { generations, subject: Subject::LiveCells, most_work: Duration::MAX }
    }

    async fn ask(self, universe: &Universe, progress: &Progress) -> Result<Verdict, Error> {
        let generations = self.generations.min(u64::MAX - universe.generation());
        let mut examined = 0;
        match (Self { generations, ..self }).search(universe, progress, &mut examined).await {
            Ok(Some(verdict)) => Ok(verdict),
            Err(Error::Memory { mib }) if mib == memory::cap_mib() => Err(Error::Memory { mib }),
            Ok(None) | Err(Error::Cancelled | Error::Memory { .. } | Error::TooManyCells) => {
                Ok(Verdict::Unknown { after: examined })
            }
            Err(error) => Err(error),
        }
    }

    /// Keeps `examined` up to date, so that it is right however the search ends.
    async fn search(
        self,
        universe: &Universe,
        progress: &Progress,
        examined: &mut u64,
    ) -> Result<Option<Verdict>, Error> {
        let universe = self.subject.of(universe)?;
        if universe.population() > MAX_POPULATION {
            return Ok(None);
        }
        let mut search = Search::new(self, &universe, progress)?;
        let outcome = search.run().await;
        *examined = search.examined;
        let has_boundaries = self.subject == Subject::LiveCells && universe.rule().has_marks();
        match outcome? {
            Some(verdict) if has_boundaries => {
                Box::pin(boundaries::leave_out(verdict, &search)).await.map(Some)
            }
            verdict => Ok(verdict),
        }
    }
}

/// A question that is being answered.
struct Search<'a> {
    question: Question,
    /// The universe's generation at the start. The probes count from 0.
    origin: u64,
    start: Probe<'a>,
    now: Probe<'a>,
    /// How many generations have been run.
    examined: u64,
    populations: Populations,
    bytes_left: u128,
    work_left: Duration,
}

impl<'a> Search<'a> {
    fn new(question: Question, universe: &Universe, progress: &'a Progress) -> Result<Self, Error> {
        let start = Probe::copy_of(universe, progress)?;
        let mut populations = Populations::default();
        populations.record(0, start.population());
        Ok(Self {
            question,
            origin: universe.generation(),
            now: start.clone(),
            start,
            examined: 0,
            populations,
            bytes_left: u128::from(question.generations.max(DEFAULT_LOOKAHEAD)) * MAX_MEAN_BYTES,
            work_left: question.most_work,
        })
    }

    async fn run(&mut self) -> Result<Option<Verdict>, Error> {
        if self.start.population() == 0 {
            return Ok(Some(Verdict::Dies { since: self.origin }));
        }
        let last = self.question.generations;
        let mut landmarks = Landmarks::for_run_of(last);
        loop {
            if let Some(verdict) = self.look_between_windows().await? {
                return Ok(Some(verdict));
            }
            if self.examined == last {
                return Ok(None);
            }
            landmarks.start_window(&self.now)?;
            let end = window_end(self.examined, last);
            while self.examined < end {
                self.step().await?;
                if self.now.population() == 0 {
                    return Ok(Some(Verdict::Dies { since: self.origin + self.examined }));
                }
                if let Some(motion) = landmarks.visit(&self.now).await? {
                    let motion = self.flight_round_torus().await?.unwrap_or(motion);
                    return self.verdict_on_repeat(motion).await.map(Some);
                }
                if self.has_reached_a_limit() {
                    return Ok(None);
                }
            }
        }
    }

    async fn step(&mut self) -> Result<(), Error> {
        self.now.advance(1).await?;
        self.examined += 1;
        self.populations.record(self.examined, self.now.population());
        self.bytes_left = self.bytes_left.saturating_sub(self.now.bytes() as u128);
        self.work_left = self.work_left.saturating_sub(self.now.universe().step_time());
        Ok(())
    }

    fn has_reached_a_limit(&self) -> bool {
        self.now.population() > MAX_POPULATION || self.bytes_left == 0 || self.work_left.is_zero()
    }

    /// The longest period that is looked for between windows. It is kept to a small share of the
    /// run, except at the end, where it has to cover all that could have repeated twice.
    fn longest_period(&self) -> u64 {
        let is_last_look = self.examined == self.question.generations;
        let share = if is_last_look { self.examined / 2 } else { self.examined / 8 };
        share.max(FIRST_WINDOW)
    }

    /// Looks for spaceships, guns, puffers and rakes.
    async fn look_between_windows(&self) -> Result<Option<Verdict>, Error> {
        if let Some(motion) = self.flight_round_torus().await? {
            return self.verdict_on_repeat(motion).await.map(Some);
        }
        let is_open = self.now.universe().topology() == Topology::Open;
        if !is_open || self.examined == 0 || !is_local(&self.now.rule()) {
            return Ok(None);
        }
        if let Some(escape) = escape::find(&self.now, self.longest_period()).await? {
            return escape.verdict(&self.start, self.origin).await.map(Some);
        }
        Box::pin(self.verdict_on_growth()).await
    }

    async fn flight_round_torus(&self) -> Result<Option<Motion>, Error> {
        let is_torus = matches!(self.now.universe().topology(), Topology::Torus(_));
        if !is_torus || !is_local(&self.now.rule()) {
            return Ok(None);
        }
        ship::flight_round_torus(&self.now, self.longest_period()).await
    }

    /// The verdict on a pattern that is known to repeat with `motion` from now on.
    async fn verdict_on_repeat(&self, motion: Motion) -> Result<Verdict, Error> {
        let repeats = async |probe: &Probe<'_>| probe.repeats(motion).await;
        let first = self.start.first_where(self.examined, repeats).await?;
        let since = self.origin + first.elapsed();
        let apgcode = self.apgcode(motion).await?;
        Ok(match motion {
            Motion { period: 1, shift: Point::ZERO } => Verdict::StillLife { since, apgcode },
            Motion { period, shift: Point::ZERO } => Verdict::Oscillator { since, period, apgcode },
            Motion { period, shift } => {
                Verdict::Spaceship { since, period, dx: shift.x, dy: shift.y, apgcode }
            }
        })
    }

    /// The code of the pattern, which repeats with `motion`. One that depends on its board's edges
    /// has none.
    async fn apgcode(&self, motion: Motion) -> Result<Option<String>, Error> {
        let Some(rule) = self.question.subject.local_rule(&self.now.rule()) else {
            return Ok(None);
        };
        let most_cells = apgcode::MAX_SIDE.pow(2) as u128;
        if motion.period > apgcode::MAX_PERIOD || self.now.population() > most_cells {
            return Ok(None);
        }
        let object = self.now.alone(self.now.unrolled()?)?;
        if object.motion(motion.period).await? != Some(motion) {
            return Ok(None);
        }
        Ok(apgcode::of(&object.phases(motion.period).await?, motion, &rule))
    }

    /// The verdict on a pattern whose population rises steadily because of a puffer or a rake.
    async fn verdict_on_growth(&self) -> Result<Option<Verdict>, Error> {
        let Some(trend) = self.populations.growth() else { return Ok(None) };
        let rule = self.now.rule();
        if self.question.subject.local_rule(&rule).is_none() {
            return Ok(None);
        }
        let growth = growth::find(&self.now, trend, &mut Catalogue::new(&rule)?).await?;
        let Some(growth) = growth else { return Ok(None) };
        let engines: Vec<Class> = growth.engines.iter().filter_map(growth::Engine::class).collect();
        // Guns alone are left to `escape`, which dates them by their cells.
        if engines.iter().all(|engine| matches!(engine, Class::Gun { .. })) {
            return Ok(None);
        }
        let since = self.origin + trend.since;
        Ok(Some(match engines[..] {
            [Class::Puffer(Motion { period, shift })] => {
                Verdict::Puffer { since, period, dx: shift.x, dy: shift.y }
            }
            [Class::Rake(Motion { period, shift })] => {
                Verdict::Rake { since, period, dx: shift.x, dy: shift.y }
            }
            _ => Verdict::Grows { since, period: trend.period, engines: engines.len() },
        }))
    }
}

/// The end of the window that starts at `from`, in a run that ends at `last`.
fn window_end(from: u64, last: u64) -> u64 {
    from.saturating_add((from / 2).max(FIRST_WINDOW)).min(last)
}
