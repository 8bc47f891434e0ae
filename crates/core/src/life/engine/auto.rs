//! Choosing between stepping and hashing.
//!
//! A few generations tell how fast stepping is. Nothing tells how fast hashing will be: it starts
//! several times slower, and may at any moment become faster without limit. So hashing gets a
//! *trial*, which lasts a share of the time that stepping would take. Then comes a *review*, which
//! steps a copy of the pattern for a few generations and compares the two speeds.
//!
//! ```text
//!                the run is long enough to pay for a trial
//!   stepping  ---------------------------------------------->  hashing  --+  it wins the review,
//!             <----------------------------------------------           <-+  and gets more time
//!                stepping wins the review
//! ```
//!
//! Each trial is at least twice as long as the last one that hashing lost, so together they waste
//! only a bounded part of the run. The times are kept from call to call, so many small advances are
//! treated like one large one. The time between slices does not count.
//!
//! The clock decides only which engine runs. The cells are the same either way.

use std::{mem, time::Duration};

use super::{
    Form, Universe,
    advance::{BYTEWISE_SQUARE_BYTES, Run},
    hashlife::TimeLimit,
    ledger::Ledger,
    stopwatch::Stopwatch,
};
use crate::life::{Error, bytes_in};

// Times are in seconds. A *pace* is the time for one generation.

/// The generations in a first sample of stepping.
const SAMPLE: u64 = 16;
/// An advance of at most this many generations is stepped, if that is possible.
const SHORT_ADVANCE: u64 = 2 * SAMPLE;
/// The same limit where ages are kept. It is higher because hashing would lose them.
const SHORT_ADVANCE_WITH_AGES: u64 = 512;
/// Ages are not given up to shorten an advance that takes less time than this.
const QUICK_ADVANCE: f64 = 1e-3;
/// For a short advance, a tree is turned into tiles if that takes less time than this.
const QUICK_CHANGE: f64 = 30e-3;
/// The share of stepping's time that a trial of hashing may take. Soups step faster as they settle,
/// so the real share is larger: with a third, a 4096x4096 soup took 1.8 times as long as stepping.
const TRIAL_SHARE: f64 = 0.25;
/// A review counts the time spent hashing as this many times longer, so that a trial which has
/// nearly had its share does not get another.
const TRIAL_MARGIN: f64 = 1.5;
/// A form is kept for at least this many times as long as it takes to change form.
const STAY: f64 = 3.0;
/// A form is also kept for at least this long, which is enough to fill a new cache.
const SHORTEST_STAY: f64 = 1e-3;

/// Changing form takes about this long for each occupied square of 64x64, and for each cell:
/// 0.25 s was measured for a 4096x4096 soup, and 0.6 s for 85,000 sparse squares.
const CHANGE_PER_SQUARE: f64 = 6e-6;
const CHANGE_PER_CELL: f64 = 25e-9;
/// The time to step one square for one generation, if only one square in a hundred is awake.
const LEAST_STEP_PER_SQUARE: f64 = 0.3e-9;
/// Stepping takes up to about this much memory for each occupied square, with its scratch space.
const STEPPING_BYTES_PER_SQUARE: f64 = 2.0 * BYTEWISE_SQUARE_BYTES as f64;

/// A copy of a universe that has been stepped a little way.
struct SteppedCopy {
    universe: Universe,
    pace: f64,
}

impl Universe {
    /// Reaches the run's goal on a universe that can be hashed.
    pub(super) async fn advance_automatically(&mut self, run: Run<'_>) -> Result<(), Error> {
        // Most calls are single steps, which leave nothing to choose and are too quick to time.
        if !self.is_hashed() && self.is_short(run) {
            match self.step(self.remaining(run), run).await {
                // A tree may fit where tiles do not.
                Err(Error::Memory { .. }) => {}
                result => return result,
            }
        }
        if let Some(ledger) = self.cache.0.ledger_at(self.generation) {
            self.ledger.0 = ledger;
        }
        let result = Box::pin(self.alternate(run)).await;
        self.cache.0.keep_ledger(self.generation, self.ledger.0);
        result
    }

    /// Lets stepping and hashing take turns until the goal is reached.
    async fn alternate(&mut self, run: Run<'_>) -> Result<(), Error> {
        let is_quicker_to_step = || self.is_short(run) && self.change_time() < QUICK_CHANGE;
        let mut hashing = self.is_hashed() && !is_quicker_to_step();
        while self.remaining(run) > 0 {
            let result =
                if hashing { self.hash_for_now(run).await } else { self.step_for_now(run).await };
            hashing = !hashing;
            // What is too large for one engine may suit the other, which then finishes the run.
            if let Err(Error::Memory { .. }) = result {
                self.cache.0.clear();
                let remaining = self.remaining(run);
                return if hashing {
                    self.hash(remaining, run, None).await
                } else {
                    self.step(remaining, run).await
                };
            }
            result?;
        }
        Ok(())
    }

    /// Steps to the goal, or until hashing is due a trial.
    async fn step_for_now(&mut self, run: Run<'_>) -> Result<(), Error> {
        let mut generations = SAMPLE;
        let mut last_pace = 0.0;
        while !self.is_short(run) {
            let time = self.timed_step(generations, run).await?;
            self.ledger.0.stepping += time;
            let has_settled = self.step_work(false) == 0;
            if has_settled {
                break;
            }

            // One slow sample may only mean cold caches or a busy machine, so the faster of the
            // last two is used.
            let pace = time / generations as f64;
            let time_ahead = pace.min(last_pace) * self.remaining(run) as f64;
            last_pace = pace;

            let trial = TRIAL_SHARE * (self.ledger.0.stepping + time_ahead);
            let is_worth_the_ages = !self.keeps_ages || time_ahead >= QUICK_ADVANCE;
            if is_worth_the_ages
                && trial >= 2.0 * self.ledger.0.lost_trial
                && trial >= self.least_stay()
            {
                self.ledger.0 = Ledger { review_at: trial, ..Ledger::default() };
                return Ok(());
            }
            generations = generations.saturating_mul(2).min(self.remaining(run));
        }
        self.ledger.0.stepping += self.timed_step(self.remaining(run), run).await?;
        Ok(())
    }

    /// Hashes to the goal, or until stepping wins a review.
    async fn hash_for_now(&mut self, run: Run<'_>) -> Result<(), Error> {
        while self.remaining(run) > 0 {
            let is_review_due = self.ledger.0.hashing >= self.ledger.0.review_at;
            if is_review_due && self.stepping_wins_review(run).await? {
                return Ok(());
            }

            let start = self.generation;
            let stopwatch = Stopwatch::default();
            let until_review = self.ledger.0.review_at - self.ledger.0.hashing;
            // A time too long for a `Duration` is no limit.
            let allowed = Duration::try_from_secs_f64(until_review).ok();
            let time_limit = allowed.map(|allowed| TimeLimit { stopwatch: &stopwatch, allowed });
            match stopwatch.time(self.hash(self.remaining(run), run, time_limit)).await {
                // Reaching the time limit is no error, but a real cancellation is.
                Err(Error::Cancelled) => run.monitor.check()?,
                result => result?,
            }

            let time = stopwatch.elapsed().as_secs_f64();
            let ledger = &mut self.ledger.0;
            ledger.hashing += time;
            ledger.time_since_review += time;
            ledger.generations_since_review += (self.generation - start) as f64;
        }
        Ok(())
    }

    /// Compares hashing with stepping. If stepping wins, the universe changes to tiles. If not, the
    /// time of the next review is set.
    async fn stepping_wins_review(&mut self, run: Run<'_>) -> Result<bool, Error> {
        let Ledger { hashing, time_since_review, generations_since_review, .. } = self.ledger.0;
        let stay = self.least_stay();
        // Stepping must be faster than hashing is now, and so fast that hashing has had its share.
        let hashing_pace = time_since_review / generations_since_review;
        let pace_for_share = TRIAL_MARGIN * hashing / TRIAL_SHARE / self.remaining(run) as f64;
        let pace_to_beat = pace_for_share.min(hashing_pace);
        if hashing >= stay
            && self.squares() * LEAST_STEP_PER_SQUARE < pace_to_beat
            && let Some(copy) = self.stepped_copy(run).await?
            && copy.pace < pace_to_beat
        {
            // The tiles need the memory more than the cache does.
            self.cache.0.clear();
            let cache = mem::take(&mut self.cache);
            *self = Self { cache, ..copy.universe };
            run.monitor.report(self.generation);
            self.ledger.0.lost_trial = hashing;
            return Ok(true);
        }
        self.ledger.0 = Ledger { hashing, review_at: stay.max(2.0 * hashing), ..Ledger::default() };
        Ok(false)
    }

    /// Steps a copy for a few generations, to time it. `None` if the copy does not fit in memory,
    /// or the goal is too near.
    async fn stepped_copy(&self, run: Run<'_>) -> Result<Option<SteppedCopy>, Error> {
        let generations = (self.remaining(run) / 2).min(SAMPLE);
        if generations == 0 {
            return Ok(None);
        }
        let bytes = (self.squares() * STEPPING_BYTES_PER_SQUARE) as usize;
        if bytes <= bytes_in(run.options.max_memory_mib) {
            self.cache.0.make_room_for(bytes);
        }

        let mut universe = self.clone();
        let run = Run { monitor: run.monitor.without_reports(), ..run };
        // New tiles are all awake, so the first generations are not typical and are not timed.
        let time = match universe.step(generations, run).await {
            Ok(()) => universe.timed_step(generations, run).await,
            Err(error) => Err(error),
        };
        run.monitor.check()?;
        let Ok(time) = time else { return Ok(None) };
        Ok(Some(SteppedCopy { universe, pace: time / generations as f64 }))
    }

    /// Steps, and says how long that took.
    async fn timed_step(&mut self, generations: u64, run: Run<'_>) -> Result<f64, Error> {
        let stopwatch = Stopwatch::default();
        stopwatch.time(self.step(generations, run)).await?;
        Ok(stopwatch.elapsed().as_secs_f64())
    }

    /// The shortest time for which a change of form is worth making.
    fn least_stay(&self) -> f64 {
        (STAY * self.change_time()).max(SHORTEST_STAY)
    }

    /// Roughly how long it takes to turn tiles into a tree, or a tree into tiles.
    fn change_time(&self) -> f64 {
        self.squares() * CHANGE_PER_SQUARE + self.population() as f64 * CHANGE_PER_CELL
    }

    /// Roughly how many squares of 64x64 have cells in them.
    fn squares(&self) -> f64 {
        match &self.form {
            Form::Tree(tree) => tree.occupied_squares(),
            Form::Tiled(tiles) => (tiles.bytes() / tiles.tile_bytes()) as f64,
            Form::Bytewise(tiles) => (tiles.bytes() / BYTEWISE_SQUARE_BYTES) as f64,
            Form::Dense(_) => unreachable!("a board cannot be hashed"),
        }
    }

    /// Whether the goal is too near to be worth hashing to.
    fn is_short(&self, run: Run) -> bool {
        let limit = if self.keeps_ages { SHORT_ADVANCE_WITH_AGES } else { SHORT_ADVANCE };
        self.remaining(run) <= limit
    }

    /// The generations from here to the run's goal.
    fn remaining(&self, run: Run) -> u64 {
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
            let mut forced = automatic.clone();
            let mut roomy = automatic.clone();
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
