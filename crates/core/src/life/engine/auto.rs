//! Choosing between stepping and hashing.
//!
//! The cost of stepping can be told from a few generations. That of hashing cannot: it starts
//! several times slower, and may at any moment become faster without limit. So hashing is given a
//! share of the time that stepping would take, and is reviewed when that is spent:
//!
//! ```text
//!              a share of the time pays for changing form
//!   stepping  -------------------------------------------->  hashing  --+  otherwise, twice
//!             <--------------------------------------------           <-+  as long again
//!              a sample of stepping is faster, and would soon be done
//! ```
//!
//! Each trial is at least twice as long as the last that failed, so together they waste a bounded
//! part of the whole. The times carry over from call to call, so many small advances are treated
//! much as one large one. The time between slices does not count. Only the speed depends on the
//! clock, never the cells.

use std::{mem, time::Duration};

use super::{Form, Universe, advance::Run, ledger::Ledger, stopwatch::Stopwatch};
use crate::life::Error;

// Times are in seconds.

/// An advance of no more generations than this is stepped if possible. The limit is higher where
/// there are ages, which hashing would lose.
const SHORT_ADVANCE: u64 = 2 * SAMPLE;
const SHORT_ADVANCE_WITH_AGES: u64 = 512;
/// Nor are ages given up to shorten an advance that takes less than this.
const QUICK_ADVANCE: f64 = 1e-3;
/// For a short advance a tree becomes tiles if that takes less than this.
const QUICK_CHANGE: f64 = 30e-3;
/// The part of stepping's time that hashing may take to prove itself. Soups step faster as they
/// settle, so this overestimates: with a third, a 4096x4096 soup took 1.8 times as long as
/// stepping.
const TRIAL_SHARE: f64 = 0.25;
/// A form is kept for at least this many times as long as it takes to change, and at least
/// long enough to fill a new cache.
const STAY: f64 = 3.0;
const SHORTEST_STAY: f64 = 1e-3;
/// The generations of a first sample of stepping.
const SAMPLE: u64 = 16;

/// Changing form takes about this long for each occupied square of 64x64, and for each cell:
/// 0.25 s was measured for a 4096x4096 soup, and 0.6 s for 85,000 sparse squares.
const CHANGE_PER_SQUARE: f64 = 6e-6;
const CHANGE_PER_CELL: f64 = 25e-9;
/// A generation of a square takes this long to step if only one in a hundred is awake.
const LEAST_STEP_PER_SQUARE: f64 = 0.3e-9;

impl Universe {
    /// Reaches the run's goal on a universe that can be hashed.
    pub(super) async fn advance_automatically(&mut self, run: Run<'_>) -> Result<(), Error> {
        // Most calls are single steps, with nothing to choose and too quick to be worth timing.
        if !self.is_hashed() && self.is_short(run) {
            match self.step(self.left(run), run).await {
                Err(Error::Memory { .. }) => {}
                outcome => return outcome,
            }
        }
        if let Some(ledger) = self.cache.0.ledger_at(self.generation) {
            self.ledger.0 = ledger;
        }
        let outcome = Box::pin(self.alternate(run)).await;
        self.cache.0.keep_ledger(self.generation, self.ledger.0);
        outcome
    }

    async fn alternate(&mut self, run: Run<'_>) -> Result<(), Error> {
        let mut hashing =
            self.is_hashed() && !(self.is_short(run) && self.change_time() < QUICK_CHANGE);
        while self.left(run) > 0 {
            let outcome =
                if hashing { self.hash_for_now(run).await } else { self.step_for_now(run).await };
            hashing = !hashing;
            // What is too large for one engine may suit the other.
            if let Err(Error::Memory { .. }) = outcome {
                self.cache.0.clear();
                let left = self.left(run);
                return if hashing {
                    self.hash(left, run, None).await
                } else {
                    self.step(left, run).await
                };
            }
            outcome?;
        }
        Ok(())
    }

    /// Steps to the goal, or until hashing is due a trial.
    async fn step_for_now(&mut self, run: Run<'_>) -> Result<(), Error> {
        let (mut generations, mut last_pace) = (SAMPLE, 0.0);
        while !self.is_short(run) {
            let time = self.timed_step(generations, run).await?;
            // One slow sample may only mean cold caches or a busy machine.
            let pace = time / generations as f64;
            let ahead = pace.min(mem::replace(&mut last_pace, pace)) * self.left(run) as f64;
            let ledger = &mut self.ledger.0;
            ledger.stepping += time;
            let trial = TRIAL_SHARE * (ledger.stepping + ahead);
            let is_due = trial >= 2.0 * ledger.lost && (ahead >= QUICK_ADVANCE || !self.keeps_ages);
            if self.step_work(false) == 0 {
                break;
            } else if is_due && trial >= self.least_stay() {
                self.ledger.0 = Ledger { review_at: trial, ..Ledger::default() };
                return Ok(());
            }
            generations = generations.saturating_mul(2).min(self.left(run));
        }
        self.ledger.0.stepping += self.timed_step(self.left(run), run).await?;
        Ok(())
    }

    /// Hashes to the goal, or until stepping wins a review.
    async fn hash_for_now(&mut self, run: Run<'_>) -> Result<(), Error> {
        while self.left(run) > 0 {
            let Ledger { hashing, review_at, .. } = self.ledger.0;
            if hashing >= review_at && self.review(run).await? {
                return Ok(());
            }
            let (stopwatch, first) = (Stopwatch::default(), self.generation);
            let allowed = Duration::try_from_secs_f64(self.ledger.0.review_at - hashing);
            let time = allowed.ok().map(|allowed| (&stopwatch, allowed));
            match stopwatch.time(self.hash(self.left(run), run, time)).await {
                Err(Error::Cancelled) => run.monitor.check()?,
                outcome => outcome?,
            }
            let (ledger, time) = (&mut self.ledger.0, stopwatch.elapsed().as_secs_f64());
            ledger.hashing += time;
            ledger.lately.0 += time;
            ledger.lately.1 += (self.generation - first) as f64;
        }
        Ok(())
    }

    /// Says whether stepping should take over, and if not, sets the time of the next review.
    async fn review(&mut self, run: Run<'_>) -> Result<bool, Error> {
        let Ledger { hashing, lately: (time, generations), .. } = self.ledger.0;
        let stay = self.least_stay();
        // Hashing has had its share, with some margin, if a generation steps faster than this.
        let affordable = 1.5 * hashing / TRIAL_SHARE / self.left(run) as f64;
        let to_beat = affordable.min(time / generations);
        if hashing >= stay
            && self.squares() * LEAST_STEP_PER_SQUARE < to_beat
            && let Some((sample, pace)) = self.sample_stepping(run).await?
            && pace < to_beat
        {
            // Tiles need the memory more.
            self.cache.0.clear();
            *self = Self { cache: mem::take(&mut self.cache), ..sample };
            run.monitor.report(self.generation);
            self.ledger.0.lost = hashing;
            return Ok(true);
        }
        self.ledger.0 = Ledger { hashing, review_at: stay.max(2.0 * hashing), ..Ledger::default() };
        Ok(false)
    }

    /// A copy stepped a little way, and its time for a generation. `None` if it does not fit.
    async fn sample_stepping(&self, run: Run<'_>) -> Result<Option<(Self, f64)>, Error> {
        let mut copy = self.clone();
        let generations = (self.left(run) / 2).min(SAMPLE);
        // New tiles are all awake, so the first generations are not typical.
        let run = Run { monitor: run.monitor.without_reports(), ..run };
        let time = match copy.step(generations, run).await {
            Ok(()) => copy.timed_step(generations, run).await,
            Err(error) => Err(error),
        };
        run.monitor.check()?;
        let time = time.ok().filter(|_| generations > 0);
        Ok(time.map(|time| (copy, time / generations as f64)))
    }

    async fn timed_step(&mut self, generations: u64, run: Run<'_>) -> Result<f64, Error> {
        let stopwatch = Stopwatch::default();
        stopwatch.time(self.step(generations, run)).await?;
        Ok(stopwatch.elapsed().as_secs_f64())
    }

    fn least_stay(&self) -> f64 {
        (STAY * self.change_time()).max(SHORTEST_STAY)
    }

    /// Roughly how long it takes to turn tiles into a tree, or a tree into tiles.
    fn change_time(&self) -> f64 {
        self.squares() * CHANGE_PER_SQUARE + self.population() as f64 * CHANGE_PER_CELL
    }

    fn squares(&self) -> f64 {
        match &self.form {
            Form::Tree(tree) => tree.occupied_squares(),
            Form::Tiled(tiles) => (tiles.bytes() / tiles.tile_bytes()) as f64,
            Form::Bytewise(tiles) => (tiles.bytes() / (64 * 64)) as f64,
            Form::Dense(_) => unreachable!("a board cannot be hashed"),
        }
    }

    fn is_short(&self, run: Run) -> bool {
        self.left(run) <= if self.keeps_ages { SHORT_ADVANCE_WITH_AGES } else { SHORT_ADVANCE }
    }

    fn left(&self, run: Run) -> u64 {
        run.goal - self.generation
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::life::{
        Cells, Coverage, Engine, EngineOptions, Error, Point, Progress, Rect, Rule, Shape,
        Topology, Tree, Universe, soup,
    };

    fn universe(rule: Rule, cells: &Cells, as_tree: bool) -> Universe {
        let tree = || Shape::Tree(Arc::new(Tree::from_cells(cells).unwrap()));
        let shape = if as_tree { tree() } else { Shape::Cells(cells.clone()) };
        Universe::with_shape(rule, Topology::Open, &shape).unwrap()
    }

    fn advance(universe: &mut Universe, generations: u64, engine: Engine) -> Cells {
        let options = EngineOptions { engine, ..EngineOptions::default() };
        universe.advance(generations, options, &Progress::default()).unwrap();
        universe.cells(Rect::PLANE).unwrap()
    }

    fn square_soup(side: i64) -> Cells {
        soup(Rect::new(-20, -9, side, side), Coverage::new(0.5), 1, 3).collect()
    }

    #[test]
    fn every_mix_of_engines_gives_the_same_cells() {
        let maze: Rule = "B3/S12345".parse().unwrap();
        for (rule, as_tree) in
            [(Rule::LIFE, false), (Rule::LIFE, true), (maze.clone(), false), (maze, true)]
        {
            let mut automatic = universe(rule, &square_soup(200), as_tree);
            let mut stepped = automatic.clone();
            for generations in [600, 1, 3001, 513, 40] {
                assert_eq!(
                    advance(&mut automatic, generations, Engine::Auto),
                    advance(&mut stepped, generations, Engine::Step)
                );
                assert_eq!(automatic.generation(), stepped.generation());
            }
        }
    }

    #[test]
    fn a_jump_is_hashed_and_short_advances_bring_ages_back() {
        let glider = Cells::drawn(".o./..o/ooo");
        let mut universe = universe(Rule::LIFE, &glider, false);
        universe.track_ages();
        advance(&mut universe, 400, Engine::Auto);
        assert!(!universe.is_hashed() && universe.ages_known());

        let far = Point::new((1 << 48) + 100, (1 << 48) + 100);
        assert_eq!(advance(&mut universe, 1 << 50, Engine::Auto), glider.translated(far));
        assert!(universe.is_hashed() && !universe.ages_known());

        advance(&mut universe, 1, Engine::Auto);
        assert!(!universe.is_hashed());
        advance(&mut universe, 254, Engine::Auto);
        assert!(universe.ages_known());
    }

    #[test]
    fn what_one_engine_cannot_fit_goes_to_the_other() {
        let tight = EngineOptions { max_memory_mib: 2, ..EngineOptions::default() };
        let blinkers = (0..3 * 4000).map(|i| Point::new(i / 3 * 128 + i % 3, 0)).collect();
        for (cells, engine) in [(blinkers, Engine::Step), (square_soup(1000), Engine::HashLife)] {
            let mut automatic = universe(Rule::LIFE, &cells, true);
            let (mut forced, mut roomy) = (automatic.clone(), automatic.clone());
            let refusal =
                forced.advance(600, EngineOptions { engine, ..tight }, &Progress::default());
            assert_eq!(refusal, Err(Error::Memory { mib: 2 }));
            for generations in [600, 1] {
                automatic.advance(generations, tight, &Progress::default()).unwrap();
            }
            assert_eq!(
                automatic.cells(Rect::PLANE).unwrap(),
                advance(&mut roomy, 601, Engine::Step)
            );
        }
    }
}
